import type { Tracks } from "@animgraph/runtime/debug";

/** From 0 to 1, through a take. */
export type Stretch = readonly [start: number, end: number];

/** A take's strip has about so many pixels. */
const PARTS = 200;
/** In seconds. To go further ahead in one frame is a jump. */
const LONGEST_STEP = 0.1;

/** By clip, the stretches that a node has played, to the nearest part. */
export function playedStretches(
  lane: ReturnType<Tracks["matches"]["get"]> = [],
  durations: ReadonlyMap<string, number>,
) {
  const marks = new Map<string, Uint8Array>();
  const partOf = (phase: number) => Math.min(PARTS - 1, Math.floor(phase * PARTS));
  for (const [index, { value }] of lane.entries()) {
    const { clip, phase } = value;
    if (!marks.has(clip)) marks.set(clip, new Uint8Array(PARTS));
    // In a short take, a frame passes over several parts.
    const before = lane[index - 1]?.value;
    const seconds = before?.clip === clip ? (phase - before.phase) * (durations.get(clip) ?? 0) : 0;
    const from = before && seconds > 0 && seconds < LONGEST_STEP ? before.phase : phase;
    marks.get(clip)!.fill(1, partOf(from), partOf(phase) + 1);
  }
  return new Map([...marks].map(([clip, parts]) => [clip, runsOf(parts)]));
}

function runsOf(parts: Uint8Array): Stretch[] {
  const runs: Stretch[] = [];
  for (let start = parts.indexOf(1); start >= 0; ) {
    const found = parts.indexOf(0, start);
    const end = found < 0 ? PARTS : found;
    runs.push([start / PARTS, end / PARTS]);
    start = parts.indexOf(1, end);
  }
  return runs;
}
