import type { Literal } from "@animgraph/runtime";
import type { Tracks, ValueSpan } from "@animgraph/runtime/debug";
import { perProject } from "../../state/workspace.ts";
import { describeRun, type Row, ROW_HEIGHT } from "./rows.ts";
import type { Sheet } from "./sheet.ts";

const STATE_COLORS = ["sources", "blending", "controllers", "math", "physics", "logic"].map((tab) => `tab-${tab}`);
const [TOP, MIDDLE, BOTTOM] = [2, (ROW_HEIGHT - 1) / 2, ROW_HEIGHT - 3];

/** By row and name, so that a state keeps its colour while older ones leave the recording. */
const stateOrder = perProject(() => new Map<string, string[]>());

function colorOfState(row: string, name: string): string {
  const names = stateOrder().get(row) ?? [];
  if (!names.includes(name)) stateOrder().set(row, names.concat(name));
  const place = (stateOrder().get(row)?.indexOf(name) ?? 0) + [...stateOrder().keys()].indexOf(row) * 3;
  return STATE_COLORS[place % STATE_COLORS.length] ?? "tab-misc";
}

/** Bars. One that begins while another lasts rises over it, as a cross-fade does. */
function drawBars(sheet: Sheet, all: readonly ValueSpan<string>[], colorOf: (name: string) => string) {
  const spans = all.filter(sheet.shows);
  for (const [index, { from, to, value }] of spans.entries()) {
    const [left, right] = [sheet.left(from), sheet.right(to)];
    const risen = Math.max(left, sheet.right(Math.min(spans[index - 1]?.to ?? sheet.recording.firstFrame, to)));
    const { pen } = sheet;
    pen.beginPath();
    pen.moveTo(left, BOTTOM);
    pen.lineTo(index > 0 ? risen : left, TOP);
    pen.lineTo(right, TOP);
    pen.lineTo(right, BOTTOM);
    pen.closePath();
    sheet.ink("color-panel").fill();
    sheet.ink(colorOf(value), 0.38).fill();
    sheet.ink(colorOf(value), 0.9).stroke();
    const next = spans[index + 1];
    sheet.write(value, risen, next ? Math.min(right, sheet.left(next.from)) : right, MIDDLE);
  }
}

/** A stepped line between two values, filled beneath. */
function drawCurve(sheet: Sheet, spans: readonly ValueSpan<number>[], color: string, low: number, high: number) {
  const yOf = (value: number) => BOTTOM - ((value - low) / (high - low || 1)) * (BOTTOM - TOP);
  const [line, area] = [new Path2D(), new Path2D()];
  let next = 0;
  for (const { from, to, value } of spans.filter(sheet.shows)) {
    const [left, right, y] = [sheet.left(from), sheet.right(to), yOf(value)];
    if (from === next) line.lineTo(left, y);
    else line.moveTo(left, y);
    line.lineTo(right, y);
    area.rect(left, y, right - left, yOf(0) - y);
    next = to + 1;
  }
  sheet.ink(color, 0.2).fill(area);
  sheet.ink(color).stroke(line);
}

function drawNumbers(sheet: Sheet, spans: readonly ValueSpan<Literal>[], color: string) {
  const vectors = spans.map((span) => ({ ...span, parts: [span.value].flat().map(Number) }));
  const low = vectors.reduce((least, { parts }) => Math.min(least, ...parts), 0);
  const high = vectors.reduce((most, { parts }) => Math.max(most, ...parts), 0);
  for (const part of vectors[0]?.parts.keys() ?? []) {
    const curve = vectors.map(({ from, to, parts }) => ({ from, to, value: parts[part] ?? 0 }));
    drawCurve(sheet, curve, color, low, high);
  }
}

function drawTransitions(sheet: Sheet, { transitions }: Tracks) {
  const runs = transitions.filter(sheet.shows);
  for (const [index, run] of runs.entries()) {
    const [left, right] = [sheet.left(run.from), sheet.right(run.to)];
    const pen = sheet.ink("color-accent", 0.35);
    pen.beginPath();
    pen.moveTo(left, BOTTOM);
    for (const [step, progress] of run.progress.entries())
      pen.lineTo(sheet.right(run.from + step), BOTTOM - progress * (BOTTOM - TOP));
    pen.lineTo(right, BOTTOM);
    pen.fill();
    sheet.ink("color-accent").stroke();
    const next = runs[index + 1];
    sheet.write(describeRun(run), right, next ? sheet.left(next.from) : sheet.width, MIDDLE, "color-text-muted");
  }
}

function drawEvents(sheet: Sheet, tracks: Tracks) {
  const events = tracks.events.filter(({ frame }) => sheet.shows({ from: frame, to: frame }));
  for (const [index, { frame, name }] of events.entries()) {
    const x = sheet.right(frame);
    sheet.ink("port-trigger").fill(new Path2D(`M${x} ${MIDDLE - 4.5}l4 4.5l-4 4.5l-4-4.5z`));
    const next = events[index + 1];
    sheet.write(name, x + 3, next ? sheet.right(next.frame) - 3 : sheet.width, MIDDLE, "color-text-muted");
  }
}

/** Draws a row whose top is at the pen's origin. */
export function drawRow(sheet: Sheet, row: Row, tracks: Tracks): void {
  if (row.kind === "group") sheet.ink("color-raised").fillRect(0, 0, sheet.width, ROW_HEIGHT);
  sheet.ink("color-border").fillRect(0, ROW_HEIGHT - 1, sheet.width, 1);
  if (row.kind === "states") drawBars(sheet, row.spans, (name) => colorOfState(row.id, name));
  else if (row.kind === "transitions") drawTransitions(sheet, tracks);
  else if (row.kind === "events") drawEvents(sheet, tracks);
  else if (row.kind === "weight") drawCurve(sheet, row.spans, "port-pose", 0, 1);
  else if (row.kind === "value" && row.type !== "string") drawNumbers(sheet, row.spans, `port-${row.type}`);
  else if (row.kind === "value") {
    const texts = row.spans.map((span) => ({ ...span, value: String(span.value) }));
    drawBars(sheet, texts, () => "port-string");
  }
}
