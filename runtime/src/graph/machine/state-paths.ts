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

/** Every state of a graph by its path, with the states around it. */
export class StatePaths {
  private readonly machines: ReadonlyMap<string, Machine>;
  private readonly addresses = new Map<string, StateAddress>();
  /** The machines' paths, by that of the nearest state around them. */
  private readonly inside = new Map<string | undefined, string[]>();

  constructor(machines: ReadonlyMap<string, Machine>) {
    this.machines = machines;
    for (const machine of machines.values()) {
      for (const state of machine.stack.states) this.addresses.set(state.node.path, { machine, state });
    }
    for (const path of machines.keys()) {
      const outer = this.enclosing(path).at(-1)?.state.node.path;
      if (!this.inside.get(outer)?.push(path)) this.inside.set(outer, [path]);
    }
  }

  has(path: string): boolean {
    return this.addresses.has(path);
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
    const target = this.find(path);
    const way = this.enclosing(path);
    const isThere = ({ machine: { stack }, state: wanted }: StateAddress) =>
      stack.hasBegun(state) && stack.layer(state, stack.size(state)) === wanted;
    const firstToMove = way.findIndex((address) => address === target || !isThere(address));
    const moves = way.slice(firstToMove);
    if (moves[0]!.machine.stack.size(state) > 0) return false;
    for (const address of moves) {
      const { machine } = address;
      // A machine that resumes may have been left in a transition, which nobody sees any more.
      if (machine.stack.size(state) > 0 || address === target || !isThere(address)) {
        machine.moveTo(state, address.state, fades && address === moves[0]);
      }
    }
    return true;
  }

  /** The states on the way to a path, from the outermost to the path itself if that is one. */
  enclosing(path: string): StateAddress[] {
    const names = path.split("/");
    return names.flatMap((_, depth) => this.addresses.get(names.slice(0, depth + 1).join("/")) ?? []);
  }
}
