// A recording is a list of segments. Each is a copy of the state, and then entries: a kind, a size, and so many numbers.
import type { Literal } from "../../format/ports.ts";
import type { Endings } from "../../graph/instance/hand-over.ts";
import type { Texts } from "../../graph/instance/snapshot.ts";
import type { Graph } from "../../graph/instance/instance.ts";
import type { Call } from "../../graph/instance/observer.ts";

/** The step, and the time after it. */
export const UPDATE = 0;
/** Pose work was done. */
export const POSE = 1;
/** A state that no update had filled in was looked at, which runs the graph on a copy. */
export const SETTLE = 2;
/** A parameter's slot, then its numbers. */
export const SET = 3;
export const PLACE = 4;
/** A place in the segment's `calls`. */
export const CALL = 5;
/** A whole state. */
export const RESTORE = 6;
/** A query made during the entry before: from, to, point, normal, and 1 for a hit. */
export const GROUND = 7;
/** The place of a feed among the graph's, then the numbers that it was given. */
export const FEED = 8;

export const HEADER = 2;
export const GROUND_SIZE = 13;
/** This bounds the work of going to a frame. */
export const FRAMES_PER_SEGMENT = 120;

/** An input that names something in a graph. An opening one only repeats a value or a state that was there already. */
export type NamedInput = { readonly graph: Graph; readonly isOpening?: boolean } & (
  | { readonly kind: "set"; readonly name: string; readonly value: Literal }
  | { readonly kind: "call"; readonly call: Call }
);

const FIRST_ROOM = 1024;

/** It is used again once it has been dropped, so hold its `id` and not the object. */
export class Segment {
  /** Later segments have greater ones. */
  id = 0;
  graph!: Graph;
  revision = 0;
  /** Whether its state comes from somewhere other than the entries before it, such as a swap. */
  isBreak = false;
  /** The string parameters at its start. The state knows only the texts that its graph mentions. */
  texts: Texts = [];
  /** What a swap just before it left for its first update to report. */
  endings: Endings | undefined = undefined;
  firstFrame = 1;
  startTime = 0;
  frames = 0;
  stateSize = 0;
  length = 0;
  numbers = new Float64Array(0);
  readonly calls: Call[] = [];
  /** Where each frame's update is in `numbers`. */
  readonly updates = new Int32Array(FRAMES_PER_SEGMENT);

  get lastFrame(): number {
    return this.firstFrame + this.frames - 1;
  }

  begin(state: Float64Array): void {
    this.frames = this.length = 0;
    if (this.calls.length > 0) this.calls.length = 0;
    if (this.numbers.length < state.length) this.numbers = new Float64Array(state.length + FIRST_ROOM);
    this.numbers.set(state);
    this.stateSize = this.length = state.length;
  }

  /** Adds an entry, and returns where its numbers go. */
  add(kind: number, size: number): number {
    const at = this.length;
    if (at + HEADER + size > this.numbers.length) this.grow(at + HEADER + size);
    this.numbers[at] = kind;
    this.numbers[at + 1] = size;
    this.length = at + HEADER + size;
    if (kind === UPDATE) this.updates[this.frames++] = at;
    return at + HEADER;
  }

  /** Where the entry after this one is. */
  after(at: number): number {
    return at + HEADER + this.numbers[at + 1]!;
  }

  /** The numbers of an entry, as a view. */
  numbersOf(at: number): Float64Array {
    return this.numbers.subarray(at + HEADER, this.after(at));
  }

  /** Where a frame ends: after its first pose, or after its update if it was never posed. */
  endOf(frame: number): number {
    const update = this.updates[frame - this.firstFrame]!;
    let at = this.after(update);
    while (at < this.length && this.numbers[at] !== POSE && this.numbers[at] !== UPDATE) at = this.after(at);
    return this.afterAnswers(at < this.length && this.numbers[at] === POSE ? at : update);
  }

  /** Where the entry after this one and its ground queries is. */
  afterAnswers(entry: number): number {
    let at = this.after(entry);
    while (at < this.length && this.numbers[at] === GROUND) at = this.after(at);
    return at;
  }

  private grow(least: number): void {
    const larger = new Float64Array(least + Math.max(FIRST_ROOM, (least - this.stateSize) >> 1));
    larger.set(this.numbers);
    this.numbers = larger;
  }
}
