import type { Recording } from "@animgraph/runtime/debug";

const USUAL_SECONDS = 8;
const FEWEST_SECONDS = 0.25;
/** The share of the width that stays free at each end, so that the playhead is never cut off. */
const MARGIN = 0.02;

/** The stretch of time that the timeline shows. */
export class TimeWindow {
  start = 0;
  seconds = USUAL_SECONDS;
  #first = 0;
  #last = 0;

  /** Keeps within a recording, which must hold a frame. */
  cover(recording: Recording): void {
    const { firstFrame, lastFrame } = recording;
    this.#first = recording.timeOf(firstFrame) - recording.stepOf(firstFrame);
    this.#last = recording.timeOf(lastFrame);
    this.pan(0);
  }

  timeAt(share: number): number {
    return this.start + share * this.seconds;
  }

  pan(share: number): void {
    const latest = this.#last - this.seconds * (1 - MARGIN);
    this.start = Math.max(this.#first - this.seconds * MARGIN, Math.min(this.timeAt(share), latest));
  }

  /** Moves as little as it takes to show a time. */
  reveal(time: number): void {
    const share = (time - this.start) / this.seconds;
    this.pan(Math.min(0, share - MARGIN) + Math.max(0, share - (1 - MARGIN)));
  }

  /** The time `about` stays where it is on screen. */
  zoom(factor: number, about: number): void {
    const seconds = Math.max(FEWEST_SECONDS, Math.min(this.seconds / factor, Math.max(this.#whole(), USUAL_SECONDS)));
    this.start = about - ((about - this.start) * seconds) / this.seconds;
    this.seconds = seconds;
    this.pan(0);
  }

  fit(): void {
    this.seconds = Math.max(FEWEST_SECONDS, this.#whole());
    this.pan(0);
  }

  #whole() {
    return (this.#last - this.#first) / (1 - 2 * MARGIN);
  }
}
