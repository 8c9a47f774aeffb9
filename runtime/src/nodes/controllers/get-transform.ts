import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { TICK } from "../../graph/state/state.ts";
import { poseInput } from "../shared/ports.ts";
import { transformSpaceField } from "./kit/channels.ts";
import { fullPoseInput, requiredJoint } from "./kit/controller.ts";
import { JointAccess } from "./kit/joint-access.ts";

/** Enough for a pose to be sampled, and nothing beside its share of the character. */
const ONLOOKER_WEIGHT = 1e-30;
const IDENTITY = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
const ROTATION = 3;
const SCALE = 7;

export const getTransform = defineNode({
  type: "get-transform",
  name: "Get Transform",
  tab: "Controllers",
  keywords: ["socket", "bone position", "read joint"],
  help: "Reads one joint of a pose. Controllers get this update's values, and logic those of the update before.",
  subtitle: "{node}",
  attributes: {
    node: field.reference("Node", "The joint to read.", "joint"),
    transformSpace: transformSpaceField("local"),
  },
  ports: {
    inputs: { pose: poseInput("Input Pose", "The pose to read. It plays whenever this tree does.") },
    outputs: {
      outputTranslation: { type: "vector3", label: "Output Translation", help: "The joint's position." },
      outputRotation: { type: "rotation", label: "Output Rotation", help: "Its rotation." },
      outputScale: { type: "vector3", label: "Output Scale", help: "Its scale." },
    },
  },
  build(node) {
    const { transformSpace } = node.attributes;
    const input = transformSpace === "local" ? node.poseInput("pose") : fullPoseInput(node);
    const joint = requiredJoint(node, "node");
    const out = input && joint !== undefined ? node.memory("transform", IDENTITY) : node.slot(...IDENTITY);
    node.outputSlot("outputTranslation", out);
    node.outputSlot("outputRotation", out + ROTATION);
    node.outputSlot("outputScale", out + SCALE);
    if (!input || joint === undefined) return {};

    const access = new JointAccess(node, joint, transformSpace);
    return {
      advance(state) {
        state[input.tick] = state[TICK];
        state[input.weight] = ONLOOKER_WEIGHT;
      },
      pose(state) {
        access.read(state, input.buffer);
        access.getPosition(state, out);
        access.getRotation(state, out + ROTATION);
        access.getScale(state, out + SCALE);
      },
      guides: () => (transformSpace === "world" ? [{ kind: "point", at: access.position().toArray() }] : []),
    };
  },
});
