// A clip's samples are a cycle: a run may go over the end and on from the start.

export interface Run {
  readonly start: number;
  readonly length: number;
}

/** The runs of true. A cycle that is all true has none. */
export function runsOf(flags: readonly boolean[]): Run[] {
  return flags.flatMap((flag, start) => {
    if (!flag || flags.at(start - 1)) return [];
    let length = 1;
    while (flags[(start + length) % flags.length]) length++;
    return [{ start, length }];
  });
}

/** The indices of a run in a cycle of `count` samples. */
export function samplesOf({ start, length }: Run, count: number): number[] {
  return Array.from({ length }, (_, step) => (start + step) % count);
}
