import { field } from "../../../format/fields/fields.ts";
import type { NodePorts } from "../../../format/node-type.ts";
import type { InputPort } from "../../../format/ports.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Slot } from "../../../graph/state/state.ts";
import { poseInput, poseOutput } from "../../shared/ports.ts";
import { Frame, JointFrame } from "./frame.ts";
import type { TransformSpace } from "./joint-access.ts";

type Channel = "translation" | "rotation" | "scale";

/** The slots of the channels that are wired. The others are left alone. */
export function wiredChannels(node: NodeBuilder): Record<Channel, Slot | undefined> {
  const slotOf = (channel: Channel) => (node.isWired(channel) ? node.input(channel) : undefined);
  return { translation: slotOf("translation"), rotation: slotOf("rotation"), scale: slotOf("scale") };
}

/** The ports of Transform and AccumTransform: a number for each channel. */
export function amountPorts(help: string, more: Partial<InputPort>): NodePorts {
  return {
    inputs: {
      pose: poseInput("Input Pose", "The pose to change."),
      translation: { type: "float", label: "Translation", help, ...more },
      rotation: { type: "float", label: "Rotation", help, ...more },
      scale: { type: "float", label: "Scale", help, ...more },
    },
    outputs: poseOutput("The changed pose."),
  };
}

/** A joint whose local transform alone is used. */
export function localFrame({ poses }: NodeBuilder, joint: number): JointFrame {
  return new JointFrame(poses.heap, joint, new Frame());
}

export function transformSpaceField(initial: TransformSpace) {
  return field.choice("Transform Space", "Relative to the joint's parent, the character or the world.", initial, {
    local: "Local",
    model: "Model",
    world: "World",
  });
}
