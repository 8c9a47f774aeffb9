import { quote } from "../../format/diagnostics.ts";
import { refuseName } from "../../format/nearest-name.ts";
import { describeValueType, type Literal, valueSizes } from "../../format/ports.ts";
import { byName } from "../../format/spelling.ts";
import type { ParameterSlot, Program } from "./program.ts";
import { setTrigger } from "../state/triggers.ts";
import { type State, TICK, WAS_SET } from "../state/state.ts";

/** A number, a flag, a text, or a vector in an array or a typed array. */
export type ParameterValue = number | boolean | string | ArrayLike<number>;

export function findParameter({ parameters }: Program, name: string): ParameterSlot {
  return byName(parameters, name) ?? refuseName("The graph has no parameter", name, parameters.keys());
}

function isVector(value: ParameterValue, size: number): value is ArrayLike<number> {
  if (typeof value !== "object" || value?.length !== size) return false;
  for (let part = 0; part < size; part++) if (!Number.isFinite(value[part])) return false;
  return true;
}

export function refuseValue({ type }: ParameterSlot, name: string, value: unknown): never {
  throw new TypeError(
    `The ${type} parameter ${quote(name)} cannot be ${quote(value)}. Pass ${describeValueType(type)}.`,
  );
}

/** Writes a value of the parameter's type and returns true; any other value changes nothing. */
export function writeParameter(
  state: State,
  { type, slot }: ParameterSlot,
  value: ParameterValue,
  texts: readonly string[],
): boolean {
  if (typeof value === "number") {
    if (!(type === "float" ? Number.isFinite(value) : type === "int" && Number.isInteger(value))) return false;
    if (state[slot] !== value) state[WAS_SET] = 1;
    state[slot] = value;
  } else if (typeof value === "boolean") {
    if (type !== "bool" && type !== "trigger") return false;
    if (value !== (type === "bool" && state[slot] !== 0)) state[WAS_SET] = 1;
    if (type === "trigger") setTrigger(state, slot, value);
    else state[slot] = value ? 1 : 0;
  } else if (typeof value === "string") {
    if (type !== "string") return false;
    state[slot] = texts.indexOf(value.normalize());
  } else {
    const size = valueSizes[type];
    if (size === 1 || !isVector(value, size)) return false;
    for (let part = 0; part < size; part++) {
      if (state[slot + part] !== value[part]) state[WAS_SET] = 1;
      state[slot + part] = value[part]!;
    }
  }
  return true;
}

/** Undefined for a text that is not among the graph's. */
export function readParameter(
  state: State,
  { type, slot }: ParameterSlot,
  texts: readonly string[],
): Literal | undefined {
  if (type === "string") return texts[state[slot]];
  if (type === "bool") return state[slot] !== 0;
  if (type === "trigger") return state[slot] > state[TICK];
  return valueSizes[type] === 1 ? state[slot] : [...state.subarray(slot, slot + valueSizes[type])];
}
