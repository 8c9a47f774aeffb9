import type { MaskData } from "../../format/fields/fields.ts";
import type { Behaviour, NodeBuilder } from "../../graph/node/definition.ts";
import type { Mask } from "../../graph/poses/joint-names.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { deltaOfMix, type PoseLink } from "../../graph/playback/pose-link.ts";
import { EPSILON, ONE, type Slot, type Step, ZERO } from "../../graph/state/state.ts";
import { addRootMotion, mixRootMotion, NO_ROOT_MOTION } from "../../graph/playback/root-motion.ts";
import type { EventFilterMode, ExtractionMode, SyncMode } from "../../format/fields/sync-fields.ts";
import { PosePair } from "../../graph/blending/pose-pair.ts";

export interface BlendAttributes {
  readonly syncMode: SyncMode;
  readonly eventFilterMode: EventFilterMode;
  readonly extractionMode: ExtractionMode;
  readonly mask: MaskData | string | undefined;
  readonly rotationSpace?: "local" | "model";
}

/** How Pose 2 is laid on Pose 1: mixed with it, added as a delta, or added less the bind pose. */
export type Layering = "mix" | "add" | "add-from-bind";

interface Blend {
  readonly a: PoseLink;
  readonly b: PoseLink;
  readonly weight: Slot;
  readonly mask: Mask | undefined;
  readonly layering: Layering;
}

/** The share of a masked blend that the root joint takes. With no such joint, root motion belongs to the base. */
export function rootShareOf(node: NodeBuilder, mask: Mask | undefined): number {
  if (!mask) return 1;
  return node.rootJoint === undefined ? 0 : mask.weights[node.rootJoint]!;
}

/** Where the node's root motion is, and the step that puts it there if it is not simply one input's. */
function planRootMotion(
  node: NodeBuilder,
  { a, b, weight, mask, layering }: Blend,
  mode: ExtractionMode,
): [Slot, Step?] {
  const rootShare = rootShareOf(node, mask);
  if (mode === "target" && rootShare > 0) return [b.travel];
  if (mode === "target" && layering === "mix") return [node.noTravel];
  const addsNothing = b.travel === node.noTravel && (layering !== "mix" || a.travel === node.noTravel);
  if (mode !== "blend" || rootShare === 0 || addsNothing) return [a.travel];
  const [travel, share] = [node.slot(...NO_ROOT_MOTION), node.slot(0)];
  const combine = layering === "mix" ? mixRootMotion : addRootMotion;
  const collect: Step = (state) => {
    state[share] = state[weight] * rootShare;
    combine(state, travel, a.travel, b.travel, share);
  };
  return [travel, collect];
}

function planPose(
  node: NodeBuilder,
  { a, b, weight, mask, layering }: Blend,
  out: PoseLink,
  inModelSpace: boolean,
): Step {
  const { poses } = node;
  const delta = layering === "add-from-bind" ? node.scratchPose() : b.buffer;
  const reference = inModelSpace && layering !== "mix" ? (b.delta?.reference() ?? poses.bind) : 0;
  // Both inputs are asked whenever the node is, so their weights alone tell whether they were sampled.
  return (state) => {
    if (!(state[b.weight] > 0)) return poses.copy(out.buffer, state[a.weight] > 0 ? a.buffer : poses.bind);
    if (!(state[a.weight] > 0)) return poses.copy(out.buffer, b.buffer);
    if (layering === "add-from-bind") poses.subtract(delta, b.buffer, poses.bind);
    if (layering === "mix") poses.blend(state, out.buffer, a.buffer, b.buffer, weight, mask);
    else poses.add(state, out.buffer, a.buffer, delta, weight, mask);
    if (inModelSpace) poses.turnInModelSpace(state, out.buffer, a.buffer, b.buffer, weight, mask, reference);
  };
}

/** The behaviour that the Blend Two nodes share. Their inputs are `pose1`, `pose2` and `weight`. */
export function buildTwoPoseBlend(node: NodeBuilder, attributes: BlendAttributes, layering: Layering): Behaviour {
  const mask = node.mask(attributes.mask, ["mask"]);
  const second = node.poseInput("pose2");
  // Adding the bind pose in place of a missing delta would double every bone.
  const b = layering === "add" && second?.isStandIn ? undefined : second;
  // A delta shown by itself would be a collapsed skeleton.
  const a = node.poseInput("pose1") ?? (b && layering === "add" ? node.bindPose() : undefined);
  if (a && layering !== "mix") node.expectPose("pose2", layering === "add" ? "additive" : "full");
  if (!a || !b) return passThrough(node, a ?? b);

  const additive = layering !== "mix";
  const given = node.input("weight");
  const [weight, rest, followerShare] = [node.slot(0), node.slot(0), node.slot(0)];
  const strongest = node.slot(mask?.strongest ?? 1);
  // Under a layer, additive or masked, Pose 1 shows in full somewhere, so it keeps its weight and its events.
  const isLayer = additive || mask !== undefined;
  const filter = attributes.eventFilterMode;
  const settings = {
    syncMode: attributes.syncMode,
    eventFilterMode: isLayer && filter === "most-active" ? "both-nodes" : filter,
    balance: additive ? ZERO : weight,
    leaderShare: isLayer ? ONE : rest,
    followerShare,
    isLayer,
  };
  const pair = new PosePair(node, settings, a);
  if (pair.isSynced) for (const input of ["pose1", "pose2"]) node.syncs(input);

  const blend = { a, b, weight, mask, layering };
  const inModelSpace = attributes.rotationSpace === "model";
  const [travel, collect] = planRootMotion(node, blend, attributes.extractionMode);
  const delta = additive ? a.delta : deltaOfMix([a, b]);
  const out = node.poseOutput({ timing: pair.timing, travel, delta, over: inModelSpace ? undefined : a });
  return {
    measure(state) {
      const asked = state[given];
      const take = asked < EPSILON ? 0 : asked > 1 - EPSILON ? 1 : asked;
      state[weight] = take;
      state[rest] = 1 - take;
      state[followerShare] = take * state[strongest];
      if (pair.isSynced) pair.measure(state, a, b);
    },
    advance: (state) => pair.advance(state, out, a, b),
    collect,
    pose: planPose(node, blend, out, inModelSpace),
  };
}
