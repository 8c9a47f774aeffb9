import type { Tracks } from "@animgraph/runtime/debug";
import { drawRow } from "./draw-rows.ts";
import { type Row, ROW_HEIGHT, RULER_HEIGHT } from "./rows.ts";
import type { Sheet } from "./sheet.ts";

const TICK_SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300];
const LEAST_TICK_GAP = 56;
const MINOR_TICKS = 5;

interface Contents {
  readonly tracks: Tracks;
  readonly rows: readonly Row[];
  readonly scrollTop: number;
  readonly frame: number | undefined;
  readonly inPast: boolean;
  /** Where a test first differs. */
  readonly failedFrame: number | undefined;
}

function ticksOf({ window, width }: Sheet) {
  const major = TICK_SECONDS.find((step) => (step / window.seconds) * width >= LEAST_TICK_GAP) ?? window.seconds;
  const step = major / MINOR_TICKS;
  const first = Math.max(0, Math.floor(window.start / major) * MINOR_TICKS);
  const length = Math.ceil(window.timeAt(1) / step) - first;
  return Array.from({ length }, (_, index) => ({ time: (first + index) * step, isMajor: index % MINOR_TICKS === 0 }));
}

function drawRuler(sheet: Sheet, ticks: ReturnType<typeof ticksOf>) {
  sheet.ink("color-panel").fillRect(0, 0, sheet.width, RULER_HEIGHT);
  for (const { time, isMajor } of ticks) {
    const [x, length] = [Math.round(sheet.xOf(time)), isMajor ? 16 : 4];
    sheet.ink("color-border-strong").fillRect(x, RULER_HEIGHT - length, 1, length);
    if (isMajor) sheet.ink("color-text-faint").fillText(`${Number(time.toFixed(2))} s`, x + 4, 10);
  }
  sheet.ink("color-border-strong").fillRect(0, RULER_HEIGHT - 1, sheet.width, 1);
}

function drawPlayhead(sheet: Sheet, frame: number, color: string) {
  const x = Math.round(sheet.right(frame));
  sheet.ink(color).fillRect(x - 1, RULER_HEIGHT - 4, 2, sheet.height);
  sheet.pen.fill(new Path2D(`M${x - 5} ${RULER_HEIGHT - 12}h10v6l-5 6l-5-6z`));
}

export function drawTimeline(sheet: Sheet, { tracks, rows, scrollTop, frame, inPast, failedFrame }: Contents): void {
  const { pen, width, height } = sheet;
  const ticks = ticksOf(sheet);
  sheet.ink("color-canvas").fillRect(0, 0, width, height);
  for (const { time, isMajor } of ticks)
    if (isMajor) sheet.ink("color-border", 0.7).fillRect(Math.round(sheet.xOf(time)), 0, 1, height);
  for (const [index, row] of rows.entries()) {
    const top = RULER_HEIGHT + index * ROW_HEIGHT - scrollTop;
    if (top < RULER_HEIGHT - ROW_HEIGHT || top > height) continue;
    pen.translate(0, top);
    drawRow(sheet, row, tracks);
    pen.translate(0, -top);
  }
  drawRuler(sheet, ticks);
  if (failedFrame !== undefined) {
    const left = sheet.left(failedFrame);
    sheet.ink("color-error", 0.1).fillRect(left, 0, sheet.right(sheet.recording.lastFrame) - left, height);
    sheet.ink("color-error").fillRect(left - 1, 0, 2, height);
  }
  if (frame !== undefined) drawPlayhead(sheet, frame, inPast ? "color-warning" : "color-accent");
}
