import { field } from "../../format/fields/fields.ts";
import { finishRange, settleRange } from "../../graph/playback/clock.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { ask, copyTiming, dictateRange } from "../../graph/playback/pose-link.ts";
import { DT, EPSILON, type State } from "../../graph/state/state.ts";
import { clearRootMotion, fadeRootMotion, NO_ROOT_MOTION } from "../../graph/playback/root-motion.ts";
import { valuePort } from "../shared/calculation.ts";
import { poseOutput } from "../shared/ports.ts";
import { poseSeries } from "../shared/pose-series.ts";

const posePorts = Object.keys(poseSeries);

export const poseSwitch = defineNode({
  type: "pose-switch",
  name: "Pose Switch",
  tab: "Logic",
  keywords: ["blend poses by int", "blend poses by bool", "blend poses by enum", "select"],
  help: "Plays one of up to ten poses. The others pause where they are.",
  attributes: {
    crossFade: field.number("Cross Fade", "How long a change takes. At 0 it is a cut.", 0, {
      min: 0,
      step: 0.05,
      unit: "s",
    }),
  },
  ports: {
    inputs: {
      ...poseSeries,
      ...valuePort("float", "Decision Value", "Which pose, from 0 to 9. A fraction is dropped."),
    },
    outputs: poseOutput("The chosen pose, or the bind pose if that is unwired."),
  },
  build(node) {
    if (!node.isWired("decisionValue")) return {};
    const { poses, attributes } = node;
    const inputs = posePorts.map((port) => node.poseInput(port) ?? node.bindPose());
    const decision = node.input("decisionValue");
    const chosen = (s: State) => Math.max(0, Math.min(9, s[decision])) | 0;
    // With a weight for each pose, a change in the middle of a fade goes on from the present mix.
    const weights = node.state("weights", ...inputs.map(() => 0));
    for (let index = 0; index < 10; index++) node.save("weights", weights + index, "share");
    // Each pose's share of itself and those before it, so that they can be mixed in one by one.
    const shares = node.slot(...inputs.map(() => 0));
    const slot = () => node.slot(0);
    const out = node.poseOutput({
      timing: { duration: slot(), speed: slot(), phase: slot(), loops: slot(), follows: slot(), markers: slot() },
      travel: node.slot(...NO_ROOT_MOTION),
      delta: inputs.find((input) => input.delta)?.delta,
    });
    return {
      measure: (s) => copyTiming(s, out, inputs[chosen(s)]!),
      advance(s) {
        const current = chosen(s);
        let others = 0;
        for (let index = 0; index < 10; index++) if (index !== current) others += s[weights + index]!;
        const left = attributes.crossFade > 0 ? Math.min(1, others) - s[DT] / attributes.crossFade : 0;
        const kept = left > EPSILON ? left / others : 0;
        let sum = 0;
        for (let index = 0; index < 10; index++) {
          const weight = (s[weights + index] = index === current ? 1 - others * kept : s[weights + index]! * kept);
          sum += weight;
          s[shares + index] = weight > 0 ? weight / sum : 0;
          if (weight > 0 || index === current) ask(s, inputs[index]!, out, weights + index, index === current);
        }
        settleRange(s, out);
        finishRange(s, out);
        if (s[out.synced] && s[out.follows]) dictateRange(s, inputs[current]!, out);
      },
      collect(s) {
        clearRootMotion(s, out.travel);
        for (let index = 0; index < 10; index++) {
          const share = shares + index;
          if (s[share]! > 0) fadeRootMotion(s, out.travel, inputs[index]!.travel, share, share, true);
        }
      },
      pose(s) {
        for (let index = 0; index < 10; index++) {
          const { buffer } = inputs[index]!;
          if (s[shares + index] === 1) poses.copy(out.buffer, buffer);
          else if (s[shares + index]! > 0) poses.blend(s, out.buffer, out.buffer, buffer, shares + index);
        }
      },
    };
  },
});
