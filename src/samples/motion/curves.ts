export type Key = readonly [time: number, value: number];

/** A cosine over a phase of 0 to 1 that is highest at `peak`. */
export function wave(phase: number, peak: number, cycles = 1): number {
  return Math.cos(2 * Math.PI * cycles * (phase - peak));
}

/**
 * A smooth curve through keys in rising order of time, which holds its end values outside them. It is flat at a
 * key that is a peak or part of a plateau, so a foot keyed as flat stays exactly flat.
 */
export function curve(keys: readonly Key[], time: number, startSlope = 0, endSlope = 0): number {
  const found = keys.findIndex(([keyTime]) => keyTime > time);
  const next = found < 0 ? keys.length : found;
  const [from, to] = [keys[next - 1], keys[next]];
  if (!from || !to) return (from ?? to)?.[1] ?? 0;

  const [before, after] = [keys[next - 2], keys[next + 1]];
  const span = to[0] - from[0];
  const leaving = span * (before ? slopeAt(before, from, to) : startSlope);
  const arriving = span * (after ? slopeAt(from, to, after) : endSlope);
  const t = (time - from[0]) / span;
  const rise = to[1] - from[1];
  return from[1] + t * (leaving + t * (3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise)));
}

function slopeAt(before: Key, key: Key, after: Key): number {
  const into = (key[1] - before[1]) / (key[0] - before[0]);
  const out = (after[1] - key[1]) / (after[0] - key[0]);
  return into * out > 0 ? (2 * into * out) / (into + out) : 0;
}
