import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import type { Guide } from "../../graph/node/guides.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { PoseMemory } from "../../graph/node/pose-memory.ts";
import { NO_ROTATION } from "../../rig/math.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { controller, fullPoseInput, readWeight, requiredJoint, weightInput } from "./kit/controller.ts";
import { Ease } from "./kit/ease.ts";
import { FORWARD, Quat, Real, UP, Vec } from "./kit/geometry.ts";
import { JointSpace } from "./kit/joint-space.ts";
import { ShearCorrection } from "./kit/shear-correction.ts";

const ABOUT_TURN = /* @__PURE__ */ new Quat([0, 1, 0, 0]);

const sight = /* @__PURE__ */ new Vec();
const level = /* @__PURE__ */ new Vec();
const aim = /* @__PURE__ */ new Quat();
const pitch = /* @__PURE__ */ new Quat();
const neutral = /* @__PURE__ */ new Quat();
const weight = /* @__PURE__ */ new Real();

/** The shortest turn from +Z to a unit direction. Straight behind, it is a yaw. */
function swingTo(out: Quat, direction: Vec): Quat {
  return direction.z < -1 + 1e-12 ? out.copy(ABOUT_TURN) : out.arc(FORWARD, direction);
}

/** Faces +Z along a unit direction, with +Y leaning upward. Returns false straight up or down, where there is no yaw. */
function aimAlong(out: Quat, direction: Vec): boolean {
  level.reject(direction, UP);
  if (!level.normalize()) return false;
  out.multiply(pitch.arc(level, direction), swingTo(out, level));
  return true;
}

/** Each angle bounds one component of the swing: yaw its y, and pitch its x. */
function swingBound([yaw = 0, tilt = 0]: readonly number[]): Vec {
  return new Vec([tilt, yaw].map((degrees) => Math.sin((Math.max(-90, Math.min(90, degrees)) * Math.PI) / 360)));
}

/** Faces +Z as near to a unit direction as the bounds allow, with no twist. */
function swingWithin(out: Quat, direction: Vec, least: Vec, most: Vec): Quat {
  swingTo(out, direction);
  out.x = Math.min(most.x, Math.max(least.x, out.x));
  out.y = Math.min(most.y, Math.max(least.y, out.y));
  out.w = Math.sqrt(Math.max(0, 1 - out.x * out.x - out.y * out.y));
  return out;
}

export const lookAt = defineNode({
  type: "look-at",
  name: "LookAt",
  tab: "Controllers",
  keywords: ["aim", "aim constraint", "multi-aim", "head tracking", "gaze"],
  help: "Turns a joint, such as the head, to face a goal.",
  subtitle: "{node}",
  canDisable: true,
  bypass: "pose",
  attributes: {
    node: field.reference("Node", "The joint to turn.", "joint"),
    postRotation: field.either(
      "Post Rotation",
      "With none, the side that is in front in the bind pose faces the goal, whatever the joint's axes.",
      [field.vector("Quaternion", "The joint's +Z faces the goal, and is then turned by this.", NO_ROTATION)],
    ),
    enableLimits: field.boolean("Enable Limits", "Keeps the turn from the bind pose within the angles below.", false),
    yawPitchMin: field.vector("Yaw/Pitch Min", "The furthest right, and up. From −90.", [-90, -50], "°"),
    yawPitchMax: field.vector("Yaw/Pitch Max", "The furthest left, and down. Up to 90.", [90, 30], "°"),
    constraintRotation: field.vector("Constraint Rotation", "A quaternion that turns the limits.", NO_ROTATION),
    enableSmoothing: field.boolean("Enable Smoothing", "Follows the goal gradually.", true),
    followSpeed: field.number("Follow Speed", "How fast it follows.", 0.75, { min: 0.05, max: 1, step: 0.05 }),
  },
  ports: {
    inputs: {
      pose: poseInput("Pose", "The pose to turn the joint in."),
      goalPos: {
        type: "vector3",
        label: "Goal Pos",
        help: "What to look at, in world space.",
        inPose: true,
        worldPosition: true,
      },
      weight: weightInput,
    },
    outputs: poseOutput("The pose, looking at the goal."),
  },
  build(node) {
    const input = fullPoseInput(node);
    const joint = requiredJoint(node, "node");
    if (!input || joint === undefined) return passThrough(node, node.poseInput("pose"));

    const { postRotation, enableLimits, enableSmoothing, ...attributes } = node.attributes;
    const space = new JointSpace(node);
    const frame = space.frame(joint);
    const shear = new ShearCorrection(node, space, frame);
    const post = new Quat().copy(postRotation ? new Quat(postRotation) : frame.rotation).normalize();
    const bindLocal = new Quat().copy(frame.localRotation);
    const toLimits = new Quat().relative(post, new Quat(attributes.constraintRotation).normalize());
    const [least, most] = [swingBound(attributes.yawPitchMin), swingBound(attributes.yawPitchMax)];
    const ease = new Ease();
    ease.rate.value = 10 * attributes.followSpeed;

    const [goalInput, weightSlot] = [node.input("goalPos"), node.input("weight")];
    const memory = new PoseMemory(node, attributes.node);
    const lastTarget = node.state("target", ...NO_ROTATION);
    const followed = node.state("followed", ...NO_ROTATION);

    /** Leaves the joint's wanted rotation in `aim`, if the goal gives one. */
    function findTarget(): boolean {
      if (!sight.normalize()) return false;
      if (enableLimits) {
        frame.parent.rotationToOuter(neutral, bindLocal).multiply(neutral, toLimits);
        aim.multiply(neutral, swingWithin(aim, sight.unrotate(neutral, sight), least, most));
      } else if (!aimAlong(aim, sight)) return false;
      aim.multiply(aim, post);
      return true;
    }

    return controller(node, input, {
      solve(state, pose) {
        if (!readWeight(weight, state, weightSlot)) return memory.forget(state);
        space.read(state, pose);
        if (shear.read(pose)) shear.evenOut();
        const visit = memory.visit(state);
        if (visit !== "again") {
          shear.fromDrawn(sight.load(state, goalInput)).subtract(sight, frame.position);
          if (findTarget()) aim.store(state, lastTarget);
          else if (visit === "afresh") frame.rotation.store(state, lastTarget);
          aim.load(state, lastTarget);
          ease.seconds.value = state[memory.elapsed];
          if (enableSmoothing && visit === "next") aim.slerp(neutral.load(state, followed), aim, ease.share());
          aim.store(state, followed);
        }
        frame.setRotation(aim.load(state, followed));
        frame.writeRotation(pose, weight);
      },
      guides(state): Guide[] {
        const at = sight.load(state, goalInput).toArray();
        const goal = { kind: "point", at } as const;
        return readWeight(weight, state, weightSlot)
          ? [goal, { kind: "ray", from: shear.toDrawn(sight.copy(frame.position)).toArray(), to: at }]
          : [goal];
      },
    });
  },
});
