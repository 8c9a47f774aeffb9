// How game code names states: by path, as in `air/fall`.
import { refuseName } from "../../format/nearest-name.ts";
import { byName } from "../../format/spelling.ts";
import type { State } from "../state/state.ts";
import type { Machine } from "./machine.ts";
import type { MachineState } from "./machine-state.ts";

export interface StateAddress {
  readonly machine: Machine;
  readonly state: MachineState;
}

function isThere(state: State, { machine: { stack }, state: wanted }: StateAddress): boolean {
  return stack.hasBegun(state) && stack.layer(state, stack.size(state)) === wanted;
}

function firstToMove(state: State, way: readonly StateAddress[]): number {
  let depth = 0;
  while (depth < way.length - 1 && isThere(state, way[depth]!)) depth++;
  return depth;
}

function cutInside(state: State, way: readonly StateAddress[], moved: number): void {
  for (let depth = moved + 1; depth < way.length; depth++) {
    const { machine, state: wanted } = way[depth]!;
    // A machine that resumes may have been left in a transition, which nobody sees any more.
    if (machine.stack.size(state) > 0 || depth === way.length - 1 || !isThere(state, way[depth]!))
      machine.moveTo(state, wanted, false);
  }
}

/** Every state of a graph by its path, with the states around it. */
export class StatePaths {
  private readonly machines: ReadonlyMap<string, Machine>;
  readonly addresses = new Map<string, StateAddress>();
  private readonly ways = new Map<StateAddress, StateAddress[]>();
  /** The machines' paths, by that of the nearest state around them. */
  private readonly inside = new Map<string | undefined, string[]>();

  constructor(machines: ReadonlyMap<string, Machine>) {
    this.machines = machines;
    for (const machine of machines.values()) {
      for (const state of machine.stack.states) this.addresses.set(state.node.path, { machine, state });
    }
    for (const [path, machine] of machines) {
      const around = this.enclosing(path);
      const outer = around.at(-1)?.state.node.path;
      machine.outermost = around[0]?.machine ?? machine;
      if (!this.inside.get(outer)?.push(path)) this.inside.set(outer, [path]);
    }
  }

  find(path: string): StateAddress {
    return byName(this.addresses, path) ?? refuseName("The graph has no state", path, this.addresses.keys());
  }

  /** The active states, each machine's current one first. A state that is a machine gives way to its own. */
  active(state: State): string[] {
    const within = (path: string): string[] => {
      const { stack } = this.machines.get(path)!;
      if (!stack.hasBegun(state)) return [];
      const layers = Array.from({ length: stack.size(state) + 1 }, (_, layer) => stack.layer(state, layer));
      return layers
        .filter(({ told }) => state[told] !== 0)
        .flatMap(({ node }) => (this.machines.has(node.path) ? within(node.path) : [node.path, ...inside(node.path)]));
    };
    const inside = (outer: string | undefined) => this.inside.get(outer)?.flatMap(within) ?? [];
    return inside(undefined);
  }

  /** Moves the machines around a state to it, outermost first. False, with nothing done, if one that must move is in a transition. */
  moveTo(state: State, path: string, fades: boolean): boolean {
    const way = this.wayTo(path);
    const first = firstToMove(state, way);
    const { machine, state: wanted } = way[first]!;
    if (machine.stack.size(state) > 0) return false;
    machine.moveTo(state, wanted, fades);
    cutInside(state, way, first);
    return true;
  }

  /** The outermost machine that must move fades, and the state starts `time` seconds in. */
  crossFade(state: State, path: string, duration: number, time: number): void {
    const way = this.wayTo(path);
    const first = firstToMove(state, way);
    way[first]!.machine.crossFade(state, way[first]!.state, duration);
    cutInside(state, way, first);
    state[way.at(-1)!.state.offset] = time;
    // The machines around it are told too, so that they announce their states before it does.
    for (let depth = first; time > 0 && depth < way.length; depth++) state[way[depth]!.machine.parts.hasOffsets] = 1;
  }

  private wayTo(path: string): StateAddress[] {
    const target = this.find(path);
    if (!this.ways.has(target)) this.ways.set(target, this.enclosing(target.state.node.path));
    return this.ways.get(target)!;
  }

  /** The states on the way to a path, from the outermost to the path itself if that is one. */
  enclosing(path: string): StateAddress[] {
    const names = path.split("/");
    return names.flatMap((_, depth) => this.addresses.get(names.slice(0, depth + 1).join("/")) ?? []);
  }
}
