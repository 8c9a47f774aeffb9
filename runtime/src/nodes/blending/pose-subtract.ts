import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { ONE, ZERO } from "../../graph/state/state.ts";
import type { Address } from "../../pose/heap.ts";
import { eventFilterMode, syncMode } from "../../format/fields/sync-fields.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { PosePair } from "../../graph/blending/pose-pair.ts";

export const poseSubtract = defineNode({
  type: "pose-subtract",
  name: "Pose Subtract",
  tab: "Blending",
  keywords: ["make dynamic additive", "difference", "delta"],
  help: "Makes an additive pose: the difference between two poses.",
  canDisable: true,
  bypass: "pose1",
  attributes: { syncMode, eventFilterMode },
  ports: {
    inputs: {
      pose1: poseInput("Pose 1", "The full pose. Timing and root motion come from it."),
      pose2: poseInput("Pose 2", "The reference to take away, such as an idle's first frame."),
    },
    outputs: poseOutput("Pose 1 − Pose 2, for Blend Two Additive."),
  },
  build(node) {
    const a = node.poseInput("pose1");
    const b = node.poseInput("pose2");
    if (!a || !b) return passThrough(node, a);
    // One additive pose can be taken from another. Any other difference is between two full poses.
    if (!a.delta || !(b.delta || b.isStandIn)) for (const input of ["pose1", "pose2"]) node.expectPose(input, "full");
    const pair = new PosePair(node, { ...node.attributes, balance: ZERO, leaderShare: ONE, followerShare: ONE }, a);
    if (pair.isSynced) for (const input of ["pose1", "pose2"]) node.syncs(input);
    const { poses } = node;
    // Pose 2's buffer is soon used again, so a copy is kept if a model-space blend asks for the reference.
    let kept: Address | undefined;
    const delta = { reference: () => (kept ??= poses.privatePose()) };
    const out = node.poseOutput({ timing: pair.timing, travel: a.travel, delta, over: a });
    return {
      measure: (state) => pair.measure(state, a, b),
      advance: (state) => pair.advance(state, out, a, b),
      pose() {
        if (kept !== undefined) poses.copy(kept, b.buffer);
        poses.subtract(out.buffer, a.buffer, b.buffer);
      },
    };
  },
});
