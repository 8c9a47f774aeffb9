import { orElse, type Rule, readField } from "../xml/read-fields.ts";
import type { NodeClass } from "./node-class.ts";
import { ragdollClasses } from "./ragdoll-classes.ts";

const reaching = {
  endNode: "endNodeName",
  endEffector: "endEffectorNodeName",
  alignTo: "alignToNode",
  bendDirNode: "bendDirNodeName",
  enableRotationGoal: "rotationEnabled",
};

/** For what O3DE never does, and our default would. */
const off: Rule = () => false;

const simulatedChains: Rule = (source, tell) => {
  const objects = source.texts("simulatedObjectNames").join(", ") || "all its objects";
  tell(`O3DE keeps the chains and colliders with the actor, and not in this file. Add those of ${objects}.`);
  return undefined;
};

const keptAxes = () =>
  "Its values are in the joint's own axes, and were kept. Check them: exports may turn those axes.";

const enableLimits: Rule = (source, tell, field) => {
  const isOn = readField(source, "limitsEnabled", field, tell);
  if (isOn)
    tell("Its limits now count from the bind pose, about the direction of sight, and have no Roll axis. Check them.");
  return isOn;
};

/** The Controllers and Physics tabs, by what stands between `BlendTree` and `Node`. */
export const controllerClasses: Readonly<Record<string, NodeClass>> = {
  AccumTransform: {
    type: "accum-transform",
    attributes: { node: "targetNodeName", translationAxis: "translateAxis", scalingAxis: "scaleAxis" },
    advice: keptAxes,
  },
  Fabrik: { type: "fabrik", attributes: { ...reaching, rootNode: "rootNodeName", closeGap: off } },
  FootIK: {
    type: "footplant-ik",
    attributes: {
      leftFoot: "leftFootJointName",
      leftToe: "leftToeJointName",
      rightFoot: "rightFootJointName",
      rightToe: "rightToeJointName",
      hip: "hipJointName",
      footplantMethod: "footPlantMethod",
      heightOffset: "feetHeightOffset",
      legBlendSpeed: "blendSpeed",
      hipAdjustment: "adjustHip",
      locking: "footLock",
      skipTwistJoints: off,
    },
  },
  GetTransform: { type: "get-transform", attributes: { node: "actorNode" } },
  LookAt: {
    type: "look-at",
    attributes: {
      node: "targetNodeName",
      postRotation: orElse("postRotation", [0, 0, 0, 1]),
      enableLimits,
      yawPitchMin: "limitMin",
      yawPitchMax: "limitMax",
      enableSmoothing: "smoothing",
    },
    ignored: ["twistAxis"],
    advice: () =>
      "Its Post Rotation is in the joint's own axes, and was kept. If the joint faces the wrong way, remove it.",
  },
  SetTransform: {
    type: "set-transform",
    attributes: { node: "nodeName" },
    advice: () =>
      "Vectors and rotations are now in our axes, which suits model and world space. Check a scale or a local value.",
  },
  Transform: { type: "transform", attributes: { node: "targetNodeName" }, advice: keptAxes },
  TwoLinkIK: { type: "two-link-ik", attributes: { ...reaching, skipTwistJoints: off, hinge: off } },

  SimulatedObject: {
    type: "simulated-object",
    attributes: { chains: simulatedChains, iterations: "numIterations", collisions: "collisionDetection" },
    ignored: ["simulationRate"],
  },
  ...ragdollClasses,
};
