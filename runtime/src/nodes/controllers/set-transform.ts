import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { jointIn, transformSpaceField, wiredChannels } from "./kit/channels.ts";
import { controller, fullPoseInput, requiredJoint } from "./kit/controller.ts";
import { Quat, Vec, WHOLE } from "./kit/geometry.ts";

const vector = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();

export const setTransform = defineNode({
  type: "set-transform",
  name: "Set Transform",
  tab: "Controllers",
  help: "Replaces one joint's position, rotation or scale. Unwired parts are kept, and its children follow.",
  subtitle: "{node}",
  canDisable: true,
  bypass: "pose",
  attributes: {
    node: field.reference("Node", "The joint to set.", "joint"),
    transformSpace: transformSpaceField("world"),
  },
  ports: ({ attributes }) => ({
    inputs: {
      pose: poseInput("Input Pose", "The pose to change."),
      translation: {
        type: "vector3",
        label: "Translation",
        help: "The joint's new position.",
        inPose: true,
        worldPosition: attributes.transformSpace === "world",
      },
      rotation: { type: "rotation", label: "Rotation", help: "Its new rotation.", inPose: true },
      scale: { type: "vector3", label: "Scale", help: "Its new scale.", default: [1, 1, 1], inPose: true },
    },
    outputs: poseOutput("The changed pose."),
  }),
  build(node) {
    const { transformSpace } = node.attributes;
    const input = node.poseInput("pose") ?? node.bindPose();
    const joint = requiredJoint(node, "node");
    const isNowhere = transformSpace !== "local" && input.delta !== undefined && !fullPoseInput(node);
    if (joint === undefined || isNowhere) return passThrough(node, input);
    const { frame, shear, read } = jointIn(node, joint, transformSpace);
    const { translation, rotation, scale } = wiredChannels(node);
    return controller(node, input, {
      solve(state, pose) {
        read(state, pose);
        if (translation !== undefined) {
          vector.load(state, translation);
          frame.setPosition(shear?.fromDrawn(vector) ?? vector);
          frame.writePosition(pose, WHOLE);
        }
        shear?.toDrawn(frame.position);
        if (rotation !== undefined) {
          frame.setRotation(turn.load(state, rotation).normalize());
          frame.writeRotation(pose, WHOLE);
        }
        if (scale !== undefined) {
          frame.setScale(vector.load(state, scale));
          frame.writeScale(pose, WHOLE);
        }
      },
      guides: () => (transformSpace === "world" ? [{ kind: "point", at: frame.position.toArray() }] : []),
    });
  },
});
