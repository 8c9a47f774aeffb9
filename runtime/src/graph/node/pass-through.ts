import { isValueType, valueSizes } from "../../format/ports.ts";
import type { Behaviour, NodeBuilder } from "./definition.ts";
import { forwardRequest, type PoseLink, timingOf } from "../playback/pose-link.ts";
import { copySlots } from "../state/state.ts";

/** Makes an input the node's output, unchanged: its pose, timing, events and root motion. */
export function passThrough(node: NodeBuilder, input: PoseLink | undefined): Behaviour {
  if (!input || input.isStandIn) return {};
  const out = node.poseOutput({
    timing: timingOf(input),
    travel: input.travel,
    buffer: input.buffer,
    delta: input.delta,
  });
  return { advance: (state) => forwardRequest(state, input, out) };
}

/** What a disabled node does: it passes one input on to its first output, or else nothing. */
export function bypass(node: NodeBuilder, input: string | undefined): Behaviour {
  if (node.ports.outputs.pose?.type === "pose")
    return passThrough(node, input === undefined ? undefined : node.poseInput(input));
  const [id, port] = Object.entries(node.ports.outputs)[0] ?? [];
  if (input === undefined || id === undefined || !port || !isValueType(port.type)) return {};
  const [from, to, size] = [node.input(input), node.output(id), valueSizes[port.type]];
  return { measure: (state) => copySlots(state, to, from, size) };
}
