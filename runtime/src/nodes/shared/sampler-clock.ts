import { field, type Values } from "../../format/fields.ts";
import type { InputPort, OutputPort } from "../../format/ports.ts";
import type { NodeBuilder } from "../../graph/definition.ts";
import { advanceClock, type PoseLink, type Timing } from "../../graph/pose-link.ts";
import { DT, EPSILON, type Slot, type State, TICK } from "../../graph/state.ts";

export const samplerAttributes = {
  loop: field.boolean("Loop", "Starts again at the end. Otherwise the last frame is held.", true),
  playbackSpeed: field.number("Playback Speed", "Scales time. 0 freezes it.", 1, { min: 0, step: 0.05 }),
  rootMotionAmount: field.number("Root Motion Amount", "Scales the root motion. 0 turns it off.", 1, {
    min: 0,
    max: 100,
    step: 0.05,
  }),
};

export type SamplerAttributes = Values<typeof samplerAttributes>;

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

/** The clock behind the Start, Loop and Speed pins and the On Started and On Finished triggers. */
export class SamplerClock {
  readonly timing: Timing;
  private readonly start: Slot;
  private readonly speed: Slot;
  private readonly begun: Slot;
  private readonly onStarted: Slot;
  private readonly onFinished: Slot;
  private readonly waitsForStart: boolean;

  /** `mix` holds the cycle's length and speed before the Speed pin is applied. */
  constructor(node: NodeBuilder, mix: Timing) {
    this.start = node.input("start");
    this.speed = node.input("speed");
    this.waitsForStart = node.isWired("start");
    this.begun = node.state("begun", 0);
    this.onStarted = node.output("onStarted");
    this.onFinished = node.output("onFinished");
    this.timing = { ...mix, loops: node.input("loop"), follows: node.slot(0) };
  }

  /** Call it after the mix has been measured. */
  measure(state: State): void {
    const { timing } = this;
    if (state[this.start] !== 0) state[timing.phase] = 0;
    if (state[this.start] !== 0 || !this.waitsForStart) state[this.begun] = 1;
    state[timing.speed] = state[this.begun] === 0 ? 0 : Math.max(0, state[timing.speed] * state[this.speed]);
    state[timing.follows] = state[this.begun];
  }

  advance(state: State, out: PoseLink): void {
    const before = state[out.phase];
    advanceClock(state, out);
    // A still pose has nothing to play, so a one-shot of it is over at once.
    const isStill = state[out.duration] <= EPSILON && state[this.begun] !== 0 && state[DT] > 0;
    if (isStill && state[out.wraps] === 0) state[out.phase] = 1;
    const wrapped = state[out.to] >= 1 && state[out.wraps] !== 0;
    if (wrapped || state[this.start] !== 0) state[this.onStarted] = state[TICK] + 1;
    if (state[out.phase] === 1 && before < 1 && state[out.loops] === 0) state[this.onFinished] = state[TICK] + 1;
  }
}
