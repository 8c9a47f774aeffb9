import type { FrameSpan, Recording } from "@animgraph/runtime/debug";
import type { TimeWindow } from "./time-window.ts";

/** Less room than this shows no text at all. */
const LEAST_TEXT_WIDTH = 22;

/** One drawing of the timeline: its canvas, its colours, and where frames lie on it. */
export class Sheet {
  readonly pen: CanvasRenderingContext2D;
  readonly recording: Recording;
  readonly window: TimeWindow;
  readonly width: number;
  readonly height: number;
  readonly #style: CSSStyleDeclaration;
  readonly #tokens = new Map<string, string>();
  readonly #shown: FrameSpan;

  constructor(pen: CanvasRenderingContext2D, recording: Recording, window: TimeWindow, size: DOMRectReadOnly) {
    this.pen = pen;
    this.recording = recording;
    this.window = window;
    this.width = size.width;
    this.height = size.height;
    this.#style = getComputedStyle(pen.canvas);
    this.#shown = { from: recording.frameAt(window.timeAt(0)), to: recording.frameAt(window.timeAt(1)) };
    const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.font = `500 10.5px ${this.token("font-sans")}`;
    pen.textBaseline = "middle";
  }

  token(name: string): string {
    const value = this.#tokens.get(name) ?? this.#style.getPropertyValue(`--${name}`);
    this.#tokens.set(name, value);
    return value;
  }

  /** Takes up a colour by its token's name. */
  ink(token: string, opacity = 1): CanvasRenderingContext2D {
    this.pen.fillStyle = this.pen.strokeStyle = this.token(token);
    this.pen.globalAlpha = opacity;
    return this.pen;
  }

  xOf(time: number): number {
    return ((time - this.window.start) / this.window.seconds) * this.width;
  }

  /** A frame lies across its step. The playhead stands at its right. */
  left(frame: number): number {
    return this.xOf(this.recording.timeOf(frame) - this.recording.stepOf(frame));
  }

  right(frame: number): number {
    return this.xOf(this.recording.timeOf(frame));
  }

  readonly shows = ({ from, to }: FrameSpan): boolean => to >= this.#shown.from && from <= this.#shown.to;

  /** Writes between two places, cut short where it must be, and kept in view. */
  write(text: string, left: number, right: number, y: number, token = "color-text"): void {
    const x = Math.max(left, 0) + 4;
    const room = right - x - 3;
    if (room < LEAST_TEXT_WIDTH) return;
    const { width } = this.pen.measureText(text);
    const kept = Math.floor((text.length * (room - 9)) / width);
    if (width <= room || kept > 2)
      this.ink(token).fillText(width <= room ? text : `${text.slice(0, kept)}…`, x, y + 0.5);
  }
}
