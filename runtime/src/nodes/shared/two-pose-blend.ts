import type { MaskData } from "../../format/fields.ts";
import type { Behaviour, NodeBuilder } from "../../graph/definition.ts";
import { passThrough } from "../../graph/pass-through.ts";
import { isShown, type PoseLink } from "../../graph/pose-link.ts";
import { EPSILON, ONE, type Slot, type State, ZERO } from "../../graph/state.ts";
import { addTravel, mixTravel, NO_TRAVEL } from "../../graph/travel.ts";
import type { EventFilterMode, ExtractionMode, SyncMode } from "./blend-fields.ts";
import { PosePair } from "./pose-pair.ts";

export interface BlendAttributes {
  readonly syncMode: SyncMode;
  readonly eventFilterMode: EventFilterMode;
  readonly extractionMode: ExtractionMode;
  readonly mask: MaskData | string | undefined;
}

/** How Pose 2 is laid on Pose 1: mixed with it, or added as a delta. */
export type Layering = "mix" | "add";

/** Where the node's root motion is, when that is simply one input's or none; undefined when it has to be combined. */
function chosenTravel(
  node: NodeBuilder,
  a: PoseLink,
  b: PoseLink,
  mode: ExtractionMode,
  layering: Layering,
  rootWeight: number,
) {
  if (node.rootJoint === undefined || mode === "source") return a.travel;
  if (rootWeight > 0) return mode === "target" ? b.travel : undefined;
  return mode === "target" && layering === "mix" ? node.slot(...NO_TRAVEL) : a.travel;
}

/** The behaviour that the Blend Two nodes share. Their inputs are `pose1`, `pose2` and `weight`. */
export function buildTwoPoseBlend(node: NodeBuilder, attributes: BlendAttributes, layering: Layering): Behaviour {
  const mask = node.mask(attributes.mask, ["mask"]);
  const b = node.poseInput("pose2");
  // A delta shown by itself would be a collapsed skeleton.
  const a = node.poseInput("pose1") ?? (b && layering === "add" ? node.bindPose() : undefined);
  if (!a || !b) return passThrough(node, a ?? b);

  const { syncMode, extractionMode } = attributes;
  const additive = layering !== "mix";
  const given = node.input("weight");
  const [weight, rest, followerShare, rootShare]: [Slot, Slot, Slot, Slot] = [
    node.slot(0),
    node.slot(0),
    node.slot(0),
    node.slot(0),
  ];
  const strongest = node.slot(mask ? Math.max(0, ...mask.weights) : 1);
  const rootWeight = mask && node.rootJoint !== undefined ? mask.weights[node.rootJoint]! : 1;
  const pair = new PosePair(node, a, {
    syncMode,
    eventFilterMode:
      additive && attributes.eventFilterMode === "most-active" ? "both-nodes" : attributes.eventFilterMode,
    balance: additive ? ZERO : weight,
    // Under a layer, additive or masked, Pose 1 shows in full somewhere.
    leaderShare: additive || mask ? ONE : rest,
    followerShare,
  });
  if (pair.isSynced) for (const input of ["pose1", "pose2"]) node.syncs(input);

  const chosen = chosenTravel(node, a, b, extractionMode, layering, rootWeight);
  const out = node.poseOutput({ timing: pair.timing, travel: chosen ?? node.slot(...NO_TRAVEL), over: a });
  const combineTravel = additive ? addTravel : mixTravel;
  const collect = (state: State) => {
    state[rootShare] = state[weight] * rootWeight;
    combineTravel(state, out.travel, a.travel, b.travel, rootShare);
  };
  const { poses } = node;
  return {
    measure(state) {
      state[weight] = state[given] < EPSILON ? 0 : state[given] > 1 - EPSILON ? 1 : state[given];
      state[rest] = 1 - state[weight];
      state[followerShare] = state[weight] * state[strongest];
      pair.measure(state, a, b);
    },
    advance: (state) => pair.advance(state, out, a, b),
    collect: chosen === undefined ? collect : undefined,
    pose(state) {
      if (!isShown(state, b)) poses.copy(out.buffer, isShown(state, a) ? a.buffer : poses.bind);
      else if (!isShown(state, a)) poses.copy(out.buffer, b.buffer);
      else if (additive) poses.add(state, out.buffer, a.buffer, b.buffer, weight, mask);
      else poses.blend(state, out.buffer, a.buffer, b.buffer, weight, mask);
    },
  };
}
