// A stored format: see "Saved states" in docs/format.md. What goes in it is declared with `save`, where it is made.
// oxlint-disable-next-line triple-slash-reference -- No import can bring in a `declare module`.
/// <reference path="./vlq.d.ts" />
import { decode, encode } from "vlq";
import { quote } from "../../format/diagnostics.ts";
import { isObject, own } from "../../format/document.ts";
import type { Literal } from "../../format/ports.ts";
import { STACK_LIMIT } from "../machine/transition-stack.ts";
import { FIXED_STEPS, NEVER, PLACEMENT, type SavedSlot, type State, TICK } from "../state/state.ts";
import { PLACEMENT_SIZE } from "../state/world.ts";
import type { EventSource } from "../state/events.ts";
import { handOver } from "./hand-over.ts";
import type { Program } from "./program.ts";
import { type ParameterValue, writeParameter } from "./parameter-values.ts";

/** One name or number, or a list of them. */
type SavedValues = number | string | readonly (number | string)[];

/** What `saveState` returns: plain JSON, which later releases and edited graphs can load. */
export interface SavedState {
  readonly version: number;
  readonly parameters: Readonly<Record<string, Literal>>;
  readonly clipSet?: string;
  /** By a node's path, and after a dot the name of anything but its main values. */
  readonly nodes: Readonly<Record<string, SavedValues>>;
}

/** Sums and products of such numbers stay finite. */
const LARGEST = 1e15;
/** Each kind of number's least, most and decimals. A clock needs ten, to stay on its side of an event. */
const RANGES = {
  flag: [0, 1, 0],
  due: [0, 1, 0],
  share: [0, 1, 10],
  amount: [0, LARGEST, 10],
  speed: [1e-9, LARGEST, 10],
  number: [-LARGEST, LARGEST, 8],
  fixed: [-1e4, 1e4, 14],
  sliver: [-1e-3, 1e-3, 10],
} as const;

function keepInRange(number: number, kind: keyof typeof RANGES): number {
  const [least, most, decimals] = RANGES[kind];
  return +Math.max(least, Math.min(most, number)).toFixed(decimals);
}

const isPacked = (slots: readonly SavedSlot[]) => slots.at(-1)![1] === "fixed";

function write(state: State, slots: readonly SavedSlot[], count: number): SavedValues {
  const values = slots
    .slice(0, count)
    .map(([slot, kind]) =>
      typeof kind === "object"
        ? (kind[state[slot]] ?? "")
        : keepInRange(state[slot] - (kind === "due" ? state[TICK] : 0), kind),
    );
  if (isPacked(slots)) return encode(values.map((value) => Math.round(+value * FIXED_STEPS)));
  return count === 1 ? values[0]! : values;
}

export function writeSavedState(program: Program, live: State, read: (parameter: string) => Literal): SavedState {
  const state = live.slice() as Float64Array as State;
  // A state is rewound when it is entered, so what is left in an idle one need not be saved.
  for (const { stack } of program.registry.machines.values())
    for (const each of stack.states) if (!stack.isActive(state, each)) each.rewind(state);
  const isNeeded = ([slot, , matters]: SavedSlot) =>
    state[slot] !== program.initial[slot] && matters?.(state) !== false;
  const nodes = [...program.saved].flatMap(([name, slots]) => {
    const count = slots.map(isNeeded).lastIndexOf(true) + 1;
    return count > 0 ? [[name, write(state, slots, count)] as const] : [];
  });
  const clipSet = program.clipSets?.chosenIn(live);
  return {
    version: 1,
    ...(clipSet !== undefined && { clipSet }),
    parameters: Object.fromEntries([...program.parameters.keys()].map((name) => [name, read(name)])),
    nodes: Object.fromEntries(nodes),
  };
}

function refuseDamaged(place: string): never {
  throw new TypeError(`This saved state is damaged at ${quote(place)}. Pass what saveState() returned.`);
}

function valuesOf(stored: unknown, name: string, slots: readonly SavedSlot[]): unknown[] {
  if (!isPacked(slots) || typeof stored !== "string") return Array.isArray(stored) ? stored : [stored];
  if (!/^[a-z\d+/]*$/i.test(stored)) refuseDamaged(name);
  // No number takes more than seven letters.
  return decode(stored.slice(0, 7 * slots.length)).map((steps) => steps / FIXED_STEPS);
}

/**
 * The state that a character goes on from, and the ends that the game is then owed. It only looks up the graph's own
 * names, so whatever else the input holds costs nothing.
 */
export function readSavedState(
  playing: Program,
  live: State,
  saved: SavedState,
): [state: State, texts: Map<string, string>, ends: EventSource[]] {
  if (saved?.version > 1) throw new Error("This saved state comes from a newer release. Update AnimGraph.");
  if (saved?.version !== 1) refuseDamaged("version");
  for (const key of ["parameters", "nodes"] as const) if (!isObject(saved[key])) refuseDamaged(key);
  const { clipSet = "" } = saved;
  if (typeof clipSet !== "string") refuseDamaged("clipSet");
  const program = playing.withSet(clipSet);
  const moved = program === playing ? undefined : handOver(playing, live, program, new Map(), clipSet);
  const old = moved?.state ?? live;
  const { registry, outlet } = program;
  const state = program.createState();
  const texts = new Map<string, string>();
  const ends = [...(moved?.events ?? [])];
  // A flag that stands for a step is loaded as step 1, which must be past.
  state[TICK] = old[TICK] + 1;
  state.set(old.subarray(PLACEMENT, PLACEMENT + PLACEMENT_SIZE), PLACEMENT);
  for (const [name, parameter] of program.parameters) {
    const value = own(saved.parameters, name) as ParameterValue;
    if (writeParameter(state, parameter, value, registry.texts) && typeof value === "string") texts.set(name, value);
  }
  for (const [name, slots] of program.saved) {
    const values = valuesOf(own(saved.nodes, name) ?? [], name, slots);
    for (const [at, [slot, kind]] of slots.entries()) {
      const value: unknown = values[at];
      // A name in a number's place, or the reverse, was saved by another type of node at this path.
      if (typeof value === "string") {
        if (typeof kind === "object" && kind.includes(value)) state[slot] = kind.indexOf(value);
      } else if (Number.isFinite(value)) {
        if (typeof kind !== "object")
          state[slot] = keepInRange(value as number, kind) + (kind === "due" ? state[TICK] : 0);
      } else if (at < values.length) refuseDamaged(name);
    }
  }
  // The game is told how this differs from what it has heard so far.
  for (const { stack } of registry.machines.values()) {
    state[stack.count] = STACK_LIMIT;
    stack.resume(state);
    for (const { told } of stack.states) state[told] = old[told];
  }
  for (const { open, end } of outlet.ranges) {
    if (state[open] !== 0) state[open] = old[open] || NEVER;
    else if (old[open] !== 0 && old[open] !== NEVER) ends.push(end);
  }
  outlet.recount(state);
  for (const [node, slot] of registry.slotNodes)
    ends.push(...(slot.endLost?.(old, node, slot.unfinished?.(state)) ?? []));
  return [state, texts, ends];
}
