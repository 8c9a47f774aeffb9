// Each set is a program of its own, compiled from the same document. So lengths, markers, measured positions and all
// else that a node works out from its clips are right for each set, and an update pays nothing for the others. The
// programs' states are of one size, and a character has only the one that it plays.
import { refuseName } from "../../format/nearest-name.ts";
import { byName } from "../../format/spelling.ts";
import type { Compilation } from "../compile/compilation.ts";
import type { CompiledPose } from "../compile/node-builder.ts";
import { completeSteps, inTurn } from "../compile/schedule.ts";
import { Program, type SetPrograms } from "../instance/program.ts";
import type { EventSource } from "../state/events.ts";
import { type Slot, type State, TICK, ZERO } from "../state/state.ts";
import { SetChange } from "./set-change.ts";
import type { SetFade } from "./set-fade.ts";

export interface CompiledSet {
  readonly compilation: Compilation;
  readonly pose: CompiledPose;
  readonly fade: SetFade;
}

/** What bindings, generated types and the fingerprint need to know of every set, they find in the first program. */
function gather([own, ...others]: readonly CompiledSet[]): void {
  const all = own!.compilation.registry;
  for (const { compilation } of others) {
    const { registry } = compilation;
    for (const source of registry.clipSources) all.clipSources.add(source);
    for (const extents of registry.clipExtents) all.clipExtents.add(extents);
    for (const name of registry.eventNames) all.eventNames.add(name);
    for (const morphs of registry.morphUses) all.morphUses.push(morphs);
  }
}

export class ClipSets implements SetPrograms {
  readonly names: readonly string[];
  /** The graph's own clips come first. */
  readonly programs: readonly Program[];
  private readonly fades: readonly SetFade[];
  private readonly indices: ReadonlyMap<string, number>;
  /** These are the same slots in every program. */
  private readonly playing: Slot;
  private readonly chosen: Slot;
  private readonly duration: Slot;
  private readonly changes = new Map<number, SetChange>();
  private readonly both: Float64Array;
  private readonly old: State;
  private readonly next: State;
  /** What a change leaves for the update that it begins. */
  private readonly ends: EventSource[] = [];
  private endCount = 0;

  constructor(names: readonly string[], sets: readonly CompiledSet[]) {
    const size = sets.reduce((most, { compilation }) => Math.max(most, compilation.layout.initial.length), 0);
    gather(sets);
    this.names = names;
    this.indices = new Map(names.map((name, index) => [name, index + 1]));
    this.fades = sets.map(({ fade }) => fade);
    this.playing = size;
    this.chosen = size + 1;
    this.duration = size + 2;
    this.programs = sets.map(({ compilation, pose: { behaviour, link } }, index) => {
      const { layout, outlet } = compilation;
      layout.allocate(new Float64Array(size - layout.initial.length));
      layout.allocate([index, index, 0]);
      const sendEnds = (state: State) => {
        for (let at = 0; at < this.endCount; at++) outlet.list.add(this.ends[at]!, state, ZERO);
        this.endCount = 0;
      };
      const measure = inTurn([sendEnds, completeSteps(behaviour).measure]);
      return new Program(compilation, { behaviour: { ...behaviour, measure }, link }, this);
    });
    const { length } = this.programs[0]!.initial;
    this.both = new Float64Array(2 * length);
    this.old = this.both.subarray(0, length) as Float64Array as State;
    this.next = this.both.subarray(length) as Float64Array as State;
  }

  programOf(state: State): Program {
    return this.programs[this.indexIn(state, this.playing)]!;
  }

  programNamed(name: string | undefined): Program {
    return this.programs[(name !== undefined && this.indices.get(name)) || 0]!;
  }

  chosenIn(state: State): string | undefined {
    const index = this.indexIn(state, this.chosen);
    return index === 0 ? undefined : this.names[index - 1];
  }

  choose(state: State, name: string | undefined, duration: number): void {
    const index = name === undefined ? 0 : byName(this.indices, name);
    if (index === undefined) refuseName("The graph has no clip set", name!, this.names);
    if (index === state[this.chosen]) return;
    state[this.chosen] = index;
    state[this.duration] = duration;
    // A character that has not moved yet has nothing to fade from.
    if (state[TICK] === 0) this.change(state, false);
  }

  takeChoice(state: State): Program {
    if (state[this.chosen] !== state[this.playing]) this.change(state, state[TICK] > 0);
    return this.programOf(state);
  }

  /** It is bounded, because a restored snapshot may hold anything. */
  private indexIn(state: State, slot: Slot): number {
    return state[slot] >= 0 && state[slot] < this.programs.length ? state[slot] | 0 : 0;
  }

  private change(state: State, fades: boolean): void {
    const { old, next, programs } = this;
    const from = this.indexIn(state, this.playing);
    const to = this.indexIn(state, this.chosen);
    const pair = from * programs.length + to;
    if (!this.changes.has(pair)) this.changes.set(pair, new SetChange(programs[from]!, programs[to]!));
    old.set(state);
    this.endCount = this.changes.get(pair)!.apply(this.both, old, next, this.ends, fades);
    next[this.duration] = old[this.duration];
    if (fades) this.fades[to]!.start(next, this.duration);
    state.set(next);
  }
}
