import type { Marker } from "../playback/markers.ts";
import type { Slot, State } from "../state/state.ts";

/** A stretch of one clip, from a marker to the next, and the like stretch of another. */
interface Stretch {
  readonly start: number;
  readonly length: number;
  readonly newStart: number;
  readonly newLength: number;
}

const WHOLE: readonly Stretch[] = [{ start: 0, length: 1, newStart: 0, newLength: 1 }];

function segmentsOf(markers: readonly Marker[]) {
  return markers.map(({ phase, name }, at) => {
    const next = markers[(at + 1) % markers.length]!;
    return { names: `${name} ${next.name}`, start: phase, length: next.phase - phase + Number(next.phase <= phase) };
  });
}

/** Either clip may hold more strides than the other. */
function roundCycle(from: readonly Marker[], to: readonly Marker[]): readonly Stretch[] {
  const [own, theirs] = [segmentsOf(from), segmentsOf(to)];
  const stretches = own.flatMap(({ names, start, length }, at) => {
    const alike = theirs.filter((each) => each.names === names);
    const match = alike[own.slice(0, at).filter((each) => each.names === names).length % alike.length];
    return match ? { start, length, newStart: match.start, newLength: match.length } : [];
  });
  return stretches.length > 0 && stretches.length === own.length ? stretches : WHOLE;
}

function startToEnd(from: readonly Marker[], to: readonly Marker[]): readonly Stretch[] {
  if (from.length !== to.length || from.some(({ name }, at) => name !== to[at]!.name)) return WHOLE;
  const [own, theirs] = [from, to].map((markers) => [0, ...markers.map(({ phase }) => phase), 1]) as [
    number[],
    number[],
  ];
  return own.slice(1).map((end, at) => ({
    start: own[at]!,
    length: end - own[at]!,
    newStart: theirs[at]!,
    newLength: theirs[at + 1]! - theirs[at]!,
  }));
}

const sharedBy = (markers: readonly Marker[], others: readonly Marker[]) =>
  markers.filter(({ name }) => others.some((other) => other.name === name));

/** Finds the phase of one clip that is in step with a phase of another. Without markers in common, that is the same. */
export class PhaseMap {
  private readonly looped: readonly Stretch[];
  private readonly once: readonly Stretch[];

  constructor(from: readonly Marker[], to: readonly Marker[]) {
    const [own, theirs] = [sharedBy(from, to), sharedBy(to, from)];
    this.looped = roundCycle(own, theirs);
    this.once = startToEnd(own, theirs);
  }

  apply(old: State, phase: Slot, loops: boolean, state: State, out: Slot): void {
    const stretches = loops ? this.looped : this.once;
    state[out] = old[phase];
    if (stretches === WHOLE || (!loops && (old[phase] <= 0 || old[phase] >= 1))) return;
    for (let index = 0; index < stretches.length; index++) {
      const { start, length, newStart, newLength } = stretches[index]!;
      const along = old[phase] - start + (loops && old[phase] < start ? 1 : 0);
      if (along < 0 || along >= length) continue;
      const mapped = newStart + (along / length) * newLength;
      state[out] = loops ? mapped - Math.floor(mapped) : mapped;
    }
  }
}
