import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { transformSpaceField, wiredChannels } from "./kit/channels.ts";
import { controller, fullPoseInput, requiredJoint } from "./kit/controller.ts";
import { JointAccess } from "./kit/joint-access.ts";

export const setTransform = defineNode({
  type: "set-transform",
  name: "Set Transform",
  tab: "Controllers",
  keywords: ["modify bone", "override transform", "write joint"],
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
    const access = new JointAccess(node, joint, transformSpace);
    const { translation, rotation, scale } = wiredChannels(node);
    return controller(node, input, {
      solve(state, pose) {
        access.read(state, pose);
        if (translation !== undefined) access.setPosition(state, pose, translation);
        if (rotation !== undefined) access.setRotation(state, pose, rotation);
        if (scale !== undefined) access.setScale(state, pose, scale);
      },
      guides: () => (transformSpace === "world" ? [{ kind: "point", at: access.position().toArray() }] : []),
    });
  },
});
