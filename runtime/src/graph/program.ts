import type { Parameter } from "../format/checked.ts";
import type { Address } from "../pose/heap.ts";
import { correctionMatrix } from "../rig/correction.ts";
import type { PoseSpace } from "../rig/pose-space.ts";
import type { Compilation, NodeProbe } from "./compilation.ts";
import type { BlendSpacePlan } from "./definition.ts";
import { EventList, type EventOutlet } from "./events.ts";
import type { CompiledPose } from "./node-builder.ts";
import type { PoseLink } from "./pose-link.ts";
import { fingerprintOf } from "./snapshot.ts";
import { DT, RANDOM, type Slot, type Span, type State, type Step, TICK } from "./state.ts";

export interface ParameterSlot extends Parameter {
  readonly slot: Slot;
}

const idle: Step = () => {};

/** A compiled graph's steps and tables. It holds nothing of any one character. */
export class Program {
  readonly space: PoseSpace;
  readonly root: PoseLink;
  readonly placement: Float32Array;
  readonly parameters: ReadonlyMap<string, ParameterSlot>;
  readonly probes: ReadonlyMap<string, NodeProbe>;
  readonly blendSpaces: ReadonlyMap<string, BlendSpacePlan>;
  private readonly initial: Float64Array;
  private readonly lasting: ReadonlyMap<string, ReadonlyMap<string, Span>>;
  private readonly outlet: EventOutlet;
  private readonly steps: Readonly<Record<"measure" | "advance" | "collect" | "pose", Step>>;
  private knownFingerprint: number | undefined;

  constructor(compilation: Compilation, parameters: ReadonlyMap<string, Parameter>, { behaviour, link }: CompiledPose) {
    this.space = compilation.space;
    this.root = link;
    this.placement = correctionMatrix(compilation.correction);
    this.parameters = new Map(
      [...parameters].map(([name, parameter]) => [name, { ...parameter, slot: compilation.parameterSlots.get(name)! }]),
    );
    this.probes = compilation.probes;
    this.blendSpaces = compilation.blendSpaces;
    this.initial = Float64Array.from(compilation.layout.initial);
    this.lasting = compilation.layout.lasting;
    this.outlet = compilation.outlet;
    const { measure = idle, advance = idle, collect = idle, pose = idle } = behaviour;
    this.steps = { measure, advance, collect, pose };
  }

  /** Differs between graphs whose states are laid out differently or hold other constants. */
  get fingerprint(): number {
    const names = [...this.parameters.keys(), ...[...this.probes].map(([path, { node }]) => [path, node.type.type])];
    this.knownFingerprint ??= fingerprintOf(
      new Uint8Array(this.initial.buffer),
      new TextEncoder().encode(JSON.stringify(names)),
    );
    return this.knownFingerprint;
  }

  createState(): State {
    return this.initial.slice() as Float64Array as State;
  }

  /** Runs the logic of one update. The step is already in the state. */
  update(state: State, events: EventList): void {
    const { root, steps, outlet } = this;
    events.clear();
    outlet.list = events;
    state[root.tick] = ++state[TICK];
    state[root.weight] = state[root.emits] = 1;
    steps.measure(state);
    steps.advance(state);
    steps.collect(state);
    outlet.closeAbandoned(state);
  }

  /** The state to show. One that no update has filled in yet is given an update of no length, on a copy. */
  settled(state: State): State {
    if (state[this.root.tick] === state[TICK]) return state;
    const copy = state.slice() as Float64Array as State;
    copy[DT] = 0;
    this.update(copy, new EventList());
    return copy;
  }

  /** Does the pose work, and returns where the pose is. */
  pose(state: State): Address {
    this.steps.pose(this.settled(state));
    return this.root.buffer;
  }

  /** A state for this graph that goes on from another graph's: same parameters, same clocks. */
  takeOver(from: Program, old: State, formerPaths: ReadonlyMap<string, string>): State {
    const state = this.createState();
    const carry = (to: Span, source: Span | undefined) => {
      if (source?.size === to.size) state.set(old.subarray(source.slot, source.slot + source.size), to.slot);
    };
    state[TICK] = old[TICK];
    state[RANDOM] = old[RANDOM];
    for (const [name, { type, slot, default: initial }] of this.parameters) {
      const former = from.parameters.get(name);
      const size = typeof initial === "object" ? initial.length : 1;
      if (former?.type === type) carry({ slot, size }, { slot: former.slot, size });
    }
    for (const [path, spans] of this.lasting) {
      const former = from.lasting.get(formerPaths.get(path) ?? path);
      for (const [name, span] of spans) carry(span, former?.get(name));
    }
    this.outlet.recount(state);
    return state;
  }
}
