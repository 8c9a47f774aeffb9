import type { Parameter } from "../../format/checked.ts";
import type { Address } from "../../pose/heap.ts";
import type { Allocations } from "../../pose/allocations.ts";
import { type Correction, correctionMatrix } from "../../rig/correction.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";
import type { Compilation, Sources } from "../compile/compilation.ts";
import { EventList, type EventOutlet } from "../state/events.ts";
import type { Endings } from "./hand-over.ts";
import { StatePaths } from "../machine/state-paths.ts";
import type { CompiledPose } from "../compile/node-builder.ts";
import { type Activity, isAsked, type PoseLink, stopPaused } from "../playback/pose-link.ts";
import type { Registry } from "../compile/registry.ts";
import { completeSteps, inTurn } from "../compile/schedule.ts";
import { fingerprintOf } from "./fingerprint.ts";
import {
  CHECKS_IDLE,
  DT,
  FIRST_STEP,
  HORIZON,
  WAS_SET,
  ZERO,
  LONG_GAP,
  POSE_CLOCK,
  type SavedSlot,
  SETTLING,
  type Slot,
  type Span,
  type State,
  type Step,
  TICK,
} from "../state/state.ts";
import type { World } from "../state/world.ts";
import { RootMotionSum } from "../playback/root-motion-sum.ts";
import { runInSteps } from "../playback/substeps.ts";
import type { Steps } from "../node/definition.ts";

export interface ParameterSlot extends Parameter {
  readonly slot: Slot;
}

/** A graph's programs, one for each clip set. A state says which of them it belongs to. See `clip-sets.ts`. */
export interface SetPrograms {
  readonly names: readonly string[];
  readonly programs: readonly Program[];
  programOf(state: State): Program;
  /** The graph's own, for a name that is no set's. */
  programNamed(name: string | undefined): Program;
  chosenIn(state: State): string | undefined;
  choose(state: State, name: string | undefined, duration: number): void;
  /** Call it just before an update. It moves the state on to the chosen set, and returns that set's program. */
  takeChoice(state: State): Program;
}

/** A new speed can matter when the next foreseen moment is within so many updates. */
const NEAR = 4;

/** A compiled graph's steps and tables. It holds nothing of any one character. */
export class Program {
  readonly space: PoseSpace;
  /** Its users are the graph and each of its instances. */
  readonly allocations: Allocations;
  readonly root: PoseLink;
  readonly clipSets: SetPrograms | undefined;
  readonly correction: Correction;
  readonly placement: Float32Array;
  readonly parameters: ReadonlyMap<string, ParameterSlot>;
  readonly registry: Registry;
  readonly rareFeatures: Sources["rareFeatures"];
  readonly states: StatePaths;
  readonly rootMotion: RootMotionSum;
  private readonly hasClocks: boolean;
  /** The morphs that it can move, by their index in the rig. */
  readonly drivenMorphs: ReadonlySet<number>;
  /** A new instance's state. */
  readonly initial: Float64Array;
  readonly lasting: ReadonlyMap<string, ReadonlyMap<string, Span>>;
  readonly saved: ReadonlyMap<string, readonly SavedSlot[]>;
  readonly outlet: EventOutlet;
  private readonly steps: Steps;
  private readonly outermost: readonly Activity[];
  private readonly filters: World["rootMotionFilters"];
  private readonly afterStep: Step;
  private readonly afterUpdate: Step;
  private knownFingerprint: number | undefined = undefined;
  private disposed = false;

  constructor(compilation: Compilation, { behaviour, link }: CompiledPose, clipSets?: SetPrograms) {
    this.space = compilation.space;
    this.allocations = compilation.allocations;
    this.clipSets = clipSets;
    this.correction = compilation.correction;
    this.root = link;
    this.placement = correctionMatrix(compilation.correction);
    this.parameters = new Map(
      [...compilation.parameters].map(([name, parameter]) => [
        name,
        { ...parameter, slot: compilation.parameterSlots.get(name)! },
      ]),
    );
    this.registry = compilation.registry;
    this.rareFeatures = compilation.sources.rareFeatures;
    this.drivenMorphs = new Set([...new Set(this.registry.morphUses)].flat());
    this.states = new StatePaths(this.registry.machines);
    this.outermost = this.registry.activities.filter(({ depth }) => depth === 0);
    this.filters = this.registry.world.rootMotionFilters;
    this.afterStep = inTurn(this.registry.afterStep);
    this.afterUpdate = inTurn(this.registry.afterUpdate);
    this.rootMotion = new RootMotionSum(compilation.layout);
    this.hasClocks = [...this.registry.machines.values()].some(({ hasClocks }) => hasClocks);
    this.initial = Float64Array.from(compilation.layout.initial);
    this.lasting = compilation.layout.lasting;
    this.saved = compilation.layout.saved;
    this.outlet = compilation.outlet;
    this.steps = completeSteps(behaviour);
  }

  /** Differs between graphs that behave differently. A custom node's code shows in it only by its number of slots. */
  get fingerprint(): number {
    return (this.knownFingerprint ??= fingerprintOf(this.space.rig, this.registry) ^ this.initial.length);
  }

  /** Ends the graph's own use of its memory. The instances that exist play on. */
  dispose(): void {
    if (!this.disposed) this.allocations.release();
    this.disposed = true;
  }

  get isDisposed(): boolean {
    return this.disposed;
  }

  /** For the game's calls. A recording holds the memory of its graphs, so it can replay a disposed one. */
  refuseIfDisposed(): void {
    if (this.disposed) throw new Error("This graph was disposed, so it takes no more instances. Compile it again.");
  }

  /** The program that a state of this graph belongs to. */
  of(state: State): Program {
    return this.clipSets?.programOf(state) ?? this;
  }

  /** The program of a clip set, or of the graph's own clips if it has no such set. */
  withSet(name: string | undefined): Program {
    return this.clipSets?.programNamed(name) ?? this;
  }

  createState(): State {
    return this.initial.slice() as Float64Array as State;
  }

  /** Runs the logic of one update. Its length is already in the state. */
  update(state: State, events: EventList, endings?: Endings): void {
    events.clear();
    if (endings) for (const event of endings.events) events.add(event, state, ZERO);
    if (endings) for (const change of endings.changes) events.addChange(change);
    this.outlet.list = events;
    this.rootMotion.clear(state);
    state[FIRST_STEP] = state[TICK] + 1;
    const isInDoubt = !isAsked(state, this.root) || (state[WAS_SET] !== 0 && state[HORIZON] < NEAR * state[DT]);
    state[WAS_SET] = 0;
    runInSteps(state, this.step, isInDoubt && this.hasClocks && state[DT] > 0);
    this.afterUpdate(state);
  }

  private readonly step: Step = (state) => {
    const { root, steps, outlet, filters } = this;
    outlet.list.beginStep();
    state[root.tick] = ++state[TICK];
    state[POSE_CLOCK] += Math.min(state[DT], 2 * LONG_GAP);
    state[root.weight] = state[root.emits] = 1;
    steps.measure(state);
    steps.advance(state);
    steps.collect(state);
    let { travel } = root;
    for (let index = 0; index < filters.length; index++) travel = filters[index]!(state, travel);
    this.rootMotion.add(state, travel);
    stopPaused(state, state[CHECKS_IDLE] === 0 ? this.outermost : this.registry.activities);
    state[CHECKS_IDLE] = 0;
    outlet.endStep(state);
    this.afterStep(state);
  };

  /** A copy of a state that no update has filled in yet, after an update of no length. */
  settled(state: State): State {
    const copy = state.slice() as Float64Array as State;
    copy[DT] = 0;
    copy[SETTLING] = 1;
    this.update(copy, new EventList());
    return copy;
  }

  /** Marks a state that was changed between updates, so that it is settled before it is shown. */
  unsettle(state: State): void {
    state[this.root.tick] = -1;
  }

  /** Does the pose work, and returns where the pose is. */
  pose(state: State): Address {
    this.steps.pose(state);
    return this.root.buffer;
  }
}
