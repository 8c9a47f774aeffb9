import { field } from "../../format/fields/fields.ts";
import type { InputPort, OutputPort } from "../../format/ports.ts";
import type { Behaviour, NodeBuilder } from "../../graph/node/definition.ts";
import { DT, EPSILON, type Step, TICK } from "../../graph/state/state.ts";
import { scaleRootMotion } from "../../graph/playback/root-motion.ts";
import type { ClipMix } from "./clip-mix.ts";

export const samplerAttributes = {
  loop: field.boolean("Loop", "Starts again at the end. Otherwise the last frame is held.", true),
  playbackSpeed: field.number("Playback Speed", "Scales time. 0 freezes it.", 1, { min: 0, step: 0.05 }),
  rootMotionAmount: field.number("Root Motion Amount", "Scales the root motion. 0 turns it off.", 1, {
    min: 0,
    max: 100,
    step: 0.05,
  }),
};

export const samplerInputs = {
  start: { type: "trigger", label: "Start", help: "Plays from the beginning. While wired, playback waits for it." },
  loop: { type: "bool", label: "Loop", help: "Replaces the Loop attribute.", attribute: "loop" },
  speed: { type: "float", label: "Speed", help: "Replaces Playback Speed.", attribute: "playbackSpeed" },
} satisfies Record<string, InputPort>;

export const samplerTriggers = {
  onStarted: {
    type: "trigger",
    label: "On Started",
    help: "Raised by Start, and each time a loop wraps.",
    delayed: true,
  },
  onFinished: {
    type: "trigger",
    label: "On Finished",
    help: "Raised on reaching the end with Loop off.",
    delayed: true,
  },
} satisfies Record<string, OutputPort>;

/**
 * The behaviour behind the Start, Loop and Speed pins and the On Started and On Finished triggers.
 * `pick` chooses the mix's clips and their weights.
 */
export function buildSampler(node: NodeBuilder, mix: ClipMix, rootMotionAmount: number, pick?: Step): Behaviour {
  const { clock } = mix;
  const [start, loop, speed] = [node.input("start"), node.input("loop"), node.input("speed")];
  const [onStarted, onFinished] = [node.output("onStarted"), node.output("onFinished")];
  const waitsForStart = node.isWired("start");
  const begun = node.save("begun", node.state("begun", 0), "flag");
  const amount = node.slot(rootMotionAmount);
  const out = mix.poseOutput(node);
  return {
    measure(state) {
      if (state[start] !== 0) clock.rewind(state);
      if (state[start] !== 0 || !waitsForStart) state[begun] = 1;
      state[out.loops] = state[loop];
      state[out.follows] = state[begun];
      state[clock.scale] = state[begun] === 0 ? 0 : state[speed];
      pick?.(state);
      clock.measure(state);
    },
    advance(state) {
      const before = state[out.phase];
      clock.advance(state, out);
      // A still pose has nothing to play, so a one-shot of it is over at once.
      const isStill = state[out.duration] <= EPSILON && state[begun] !== 0 && state[DT] > 0;
      if (isStill && state[out.wraps] === 0) state[out.phase] = 1;
      const wrapped = state[out.to] >= 1 && state[out.wraps] !== 0;
      if (wrapped || state[start] !== 0) state[onStarted] = state[TICK] + 1;
      if (state[out.phase] === 1 && before < 1 && state[out.loops] === 0) state[onFinished] = state[TICK] + 1;
    },
    collect(state) {
      if (mix.hasRootMotion) mix.collectRootMotion(state, out);
      if (mix.hasRootMotion && state[amount] !== 1) scaleRootMotion(state, out.travel, amount);
      mix.fireEvents(state, out, "most-active-motion-only");
    },
    pose: (state) => mix.pose(state, out.buffer),
    curves: (state, curves) => mix.addCurves(state, curves),
    clips: (state) => mix.clipWeights(state),
    travelSpeed: (state) => mix.travelSpeed(state) * rootMotionAmount,
  };
}
