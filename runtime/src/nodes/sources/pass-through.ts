import { defineNode } from "../../graph/node/definition.ts";
import { advanceClock } from "../../graph/playback/clock.ts";
import { copyRange, timingOf } from "../../graph/playback/pose-link.ts";
import { poseOutput } from "../shared/ports.ts";

export const passThrough = defineNode({
  type: "pass-through",
  name: "Pass Through",
  tab: "Sources",
  keywords: ["input pose", "base pose", "empty state", "layer", "upper body", "use cached pose"],
  help: "Shows the pose that is wired into its State Machine.",
  canBeState: true,
  showsInput: true,
  attributes: {},
  ports: { inputs: {}, outputs: poseOutput("The pose that is wired into the machine.") },
  build(node) {
    const input = node.poseInput("pose");
    if (!input) {
      const fix = "Put the State Machine in a blend tree, and wire a pose to its Input Pose.";
      node.warn("unwired-input", [], `No pose is wired into this machine, so Pass Through gives the bind pose. ${fix}`);
    }
    if (!input || input.isStandIn) return {};
    const { poses } = node;
    const { travel, delta } = input;
    const out = node.poseOutput({ timing: { ...timingOf(input), phase: node.slot(0) }, travel, delta });
    const empty = node.bindPose(delta).buffer;
    return {
      measure(state) {
        state[out.phase] = state[input.phase];
      },
      advance(state) {
        // The first state to show the input sets its time, so a later one cannot make it jump.
        if (state[input.weight] === 0) {
          copyRange(state, input, out);
          state[input.synced] = state[out.follows] === 0 ? 0 : state[out.synced];
        }
        state[input.weight] += state[out.weight];
        state[input.share] = Math.max(state[input.share], state[out.share]);
        if (state[out.weight] > 0 && state[out.emits] !== 0) state[input.emits] = 1;
        // The input advances after its machine, which needs to know now where that will take it.
        advanceClock(state, out);
      },
      collect(state) {
        state[out.phase] = state[input.phase];
      },
      // The input is left unsampled only if a ring of instant transitions has used up the update's steps.
      pose: (state) => poses.copy(out.buffer, state[input.weight] > 0 ? input.buffer : empty),
    };
  },
});
