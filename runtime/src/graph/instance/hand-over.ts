// How a character goes on in an edited graph.
import type { EventSource, StateChange } from "../state/events.ts";
import type { Program } from "./program.ts";
import {
  KEEPS_POSES,
  LEFT_OVER,
  PLACEMENT,
  POSE_CLOCK,
  RANDOM,
  type Slot,
  type Span,
  type State,
  TICK,
} from "../state/state.ts";
import { PLACEMENT_SIZE } from "../state/world.ts";

/** The ends that the game has yet to hear, of things that the graph no longer has. The next update begins with them. */
export interface Endings {
  readonly events: readonly EventSource[];
  readonly changes: readonly StateChange[];
}

interface HandOver {
  readonly from: Program;
  readonly old: State;
  readonly to: Program;
  readonly state: State;
  /** The path that a node of the new graph had in the old one. */
  formerly(this: void, path: string): string;
}

const KEPT_SLOTS: readonly Span[] = [
  ...[TICK, RANDOM, POSE_CLOCK, LEFT_OVER, KEEPS_POSES].map((slot) => ({ slot, size: 1 })),
  { slot: PLACEMENT, size: PLACEMENT_SIZE },
];

/** Pairs each span of one program's lasting state with the span of another's that goes on from it. */
export function matchLasting(from: Program, to: Program, formerly = (path: string) => path): [Span, Span][] {
  const pairs = KEPT_SLOTS.map((span): [Span, Span] => [span, span]);
  for (const [path, spans] of to.lasting) {
    for (const [name, span] of spans) {
      const former = from.lasting.get(formerly(path))?.get(name);
      if (former?.size === span.size) pairs.push([former, span]);
    }
  }
  return pairs;
}

function copyLasting({ from, old, to, state, formerly }: HandOver): void {
  for (const [former, { slot, size, keys }] of matchLasting(from, to, formerly)) {
    state.set(old.subarray(former.slot, former.slot + size), slot);
    for (let at: Slot = slot; keys && at < slot + size; at++) {
      const key = former.keys?.[state[at]];
      state[at] = key === undefined ? -1 : keys.findIndex((each) => formerly(each) === key);
    }
  }
}

/** A state that was removed is left. One that was renamed is left under its old name, and entered under the new. */
function leaveStates({ from, old, to, state, formerly }: HandOver): StateChange[] {
  const entered = (program: Program, of: State) =>
    [...program.registry.machines.values()].flatMap(({ stack }) => stack.states).filter(({ told }) => of[told] !== 0);
  const kept = new Set<string>();
  for (const { node, told } of entered(to, state)) {
    if (formerly(node.path) === node.path) kept.add(node.path);
    else state[told] = 0;
  }
  // Inner machines come first, so their states leave first.
  return entered(from, old).flatMap(({ node: { path } }) => (kept.has(path) ? [] : { state: path, kind: "leave" }));
}

function closeRanges({ from, old, to, state, formerly }: HandOver): EventSource[] {
  const kept = new Set<string>();
  for (const { id, end, open } of to.outlet.ranges) {
    if (formerly(end.node) !== end.node) state[open] = 0;
    if (state[open] !== 0) kept.add(id);
  }
  to.outlet.recount(state);
  return from.outlet.ranges.flatMap(({ id, end, open }) => (old[open] === 0 || kept.has(id) ? [] : end));
}

function interruptSlotNodes({ from, old, to, state, formerly }: HandOver): EventSource[] {
  const heirs = new Map([...to.registry.slotNodes].map(([path, slot]) => [formerly(path), slot]));
  for (const [path, heir] of heirs) heir.reindex?.(state, from.registry.slotNodes.get(path));
  return [...from.registry.slotNodes].flatMap(
    ([path, slot]) => slot.endLost?.(old, path, heirs.get(path)?.clips) ?? [],
  );
}

/** A state for one graph that goes on from another's: same parameters, clocks and clip set, matched by name and path. */
export function handOver(
  former: Program,
  old: State,
  next: Program,
  formerPaths: ReadonlyMap<string, string>,
  clipSet = former.clipSets?.chosenIn(old) ?? "",
): Endings & { readonly state: State } {
  const [from, to] = [former.of(old), next.withSet(clipSet)];
  const state = to.createState();
  const work: HandOver = { from, old, to, state, formerly: (path) => formerPaths.get(path) ?? path };
  copyLasting(work);
  for (const { stack } of to.registry.machines.values()) stack.resume(state);
  return { state, events: [...closeRanges(work), ...interruptSlotNodes(work)], changes: leaveStates(work) };
}
