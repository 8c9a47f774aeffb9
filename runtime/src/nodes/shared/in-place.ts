import { field } from "../../format/fields/fields.ts";
import type { InputPort } from "../../format/ports.ts";
import type { NodeBuilder } from "../../graph/node/definition.ts";
import type { PoseLink } from "../../graph/playback/pose-link.ts";
import type { Step } from "../../graph/state/state.ts";

export const inPlace = field.boolean(
  "In Place",
  "Holds the root-motion joint at its bind transform, with no root motion.",
  false,
);

export const inPlaceInput: InputPort = {
  type: "bool",
  label: "In Place",
  help: "Replaces the attribute.",
  attribute: "inPlace",
};

/** Wraps a node's pose step, so that the root-motion joint is held while the `inPlace` input is on. */
export function holdingRoot(node: NodeBuilder, out: PoseLink, pose: Step): Step {
  const { rootJoint, poses } = node;
  const isOn = node.input("inPlace");
  if (rootJoint === undefined || !(node.isWired("inPlace") || node.attributes.inPlace)) return pose;
  return (state) => {
    pose(state);
    if (state[isOn] !== 0) poses.resetJoint(out.buffer, rootJoint, out.delta !== undefined);
  };
}
