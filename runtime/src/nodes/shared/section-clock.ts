import type { NodeBuilder } from "../../graph/node/definition.ts";
import type { PhaseRange } from "../../graph/playback/pose-link.ts";
import { type Slot, type State, type Step, ZERO } from "../../graph/state/state.ts";
import { END, type Section } from "./clip-sections.ts";

/** In place of a link: the section goes on as the document says. */
const UNLINKED = -2;
/** Sums of steps miss a section's end by a rounding error. */
const TOLERANCE = 1e-10;
/** Bounds the cost of a huge step through a loop. The rest of that step is dropped. */
const MOST_JUMPS = 128;

/** Moves a phase through a clip's sections, along their links. */
export class SectionClock {
  readonly phase: Slot;
  /** The part of the clip that `play` is passing through. */
  readonly range: PhaseRange;
  /** Set it before `advance`: how much of the clip's length this step plays. */
  readonly step: Slot;
  /** After `advance`: how much is left to play, which is infinite in a loop, and 0 at the end. */
  readonly left: Slot;
  /** After `advance`: 1 if a link led somewhere else in the clip. */
  readonly hasJumped: Slot;
  private readonly before: Slot;
  /** What code has linked each section to. */
  private readonly links: Slot;
  private readonly mostSections: number;

  constructor(node: NodeBuilder, mostSections: number) {
    this.mostSections = mostSections;
    this.phase = node.memory("phase", [0]);
    this.links = node.memory("links", new Float64Array(mostSections).fill(UNLINKED));
    for (let at = 0; at < mostSections; at++) node.save("links", this.links + at, "number");
    this.range = { from: node.slot(0), to: node.slot(0), wraps: ZERO };
    this.step = node.slot(0);
    this.left = node.slot(0);
    this.hasJumped = node.slot(0);
    this.before = node.slot(0);
  }

  link(state: State, from: number, to: number): void {
    state[this.links + from] = to;
  }

  clearLinks(state: State): void {
    state.fill(UNLINKED, this.links, this.links + this.mostSections);
  }

  /** The index of the section that the phase is in. */
  sectionAt(state: State, sections: readonly Section[]): number {
    let index = sections.length - 1;
    while (index > 0 && sections[index]!.start > state[this.phase] + TOLERANCE) index--;
    return index;
  }

  advance(state: State, sections: readonly Section[], loops: boolean): void {
    const { left, phase } = this;
    state[this.before] = state[phase];
    let index = this.play(state, sections, loops, undefined);
    state[left] = index === END ? 0 : sections[index]!.start - state[phase];
    for (let count = 0; index !== END && count < sections.length; count++) {
      state[left] += sections[index]!.end - sections[index]!.start;
      index = this.after(state, sections, index, loops);
    }
    if (index !== END) state[left] = Infinity;
  }

  /**
   * Goes through the step that `advance` began. With `onRange`, it calls that for each unbroken range, and announces
   * each section that it enters. Returns the index of the section that it stops in, or `END`.
   */
  play(state: State, sections: readonly Section[], loops: boolean, onRange: Step | undefined): number {
    const { phase, range } = this;
    state[phase] = state[this.before];
    state[this.hasJumped] = 0;
    let index = this.sectionAt(state, sections);
    let rest = state[this.step];
    for (let jumps = 0; index !== END && jumps <= MOST_JUMPS; ) {
      const { end } = sections[index]!;
      const to = state[phase] + rest;
      const arrives = to > end - TOLERANCE;
      state[range.from] = state[phase];
      state[range.to] = state[phase] = arrives ? end : to;
      onRange?.(state);
      if (!arrives) break;
      rest = Math.max(0, to - end);
      const next = this.after(state, sections, index, loops);
      if (next !== END) {
        state[phase] = sections[next]!.start;
        if (onRange) sections[next]!.announce?.(state);
        if (next !== index + 1) jumps++;
        // A whole clip is taken to loop seamlessly, as in a Motion node.
        if (next !== index + 1 && !(end === 1 && next === 0)) state[this.hasJumped] = 1;
      }
      index = next;
    }
    return index;
  }

  private after(state: State, sections: readonly Section[], index: number, loops: boolean): number {
    const link = state[this.links + index]! | 0;
    if (link >= END && link < sections.length) return link;
    const { next } = sections[index]!;
    return next === END && loops ? 0 : next;
  }
}
