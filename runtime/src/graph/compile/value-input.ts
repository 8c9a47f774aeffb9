import { own } from "../../format/document.ts";
import {
  emptyValue,
  type InputPort,
  type Literal,
  literalNumbers,
  type PortType,
  type ValueType,
  valueSizes,
} from "../../format/ports.ts";
import type { GraphNode } from "./compilation.ts";
import { copySlots, EPSILON, type Slot, type StateLayout, type Step, TICK } from "../state/state.ts";

export interface ValueSource {
  readonly slot: Slot;
  readonly type: PortType;
  /** Set for a trigger that a clock raises for the next update. */
  readonly delayed: boolean;
}

export interface ValueInput {
  readonly slot: Slot;
  /** Brings the slot up to date, where it is not simply the source's own. */
  readonly convert?: Step;
}

function constantNumbers(type: ValueType, literal: Literal): readonly number[] {
  const numbers = literalNumbers(literal);
  if (type === "int") return numbers.map(Math.trunc);
  return type === "bool" ? numbers.map((value) => Number(Math.abs(value) >= EPSILON)) : numbers;
}

function conversion(port: InputPort, slot: Slot, sources: readonly ValueSource[], first: ValueSource): Step {
  const from = first.slot;
  if (first.type === "trigger") {
    const leads = sources.map((source) => Number(source.delayed && port.sameUpdate === true));
    return (state) => {
      state[slot] = 0;
      for (let index = 0; index < sources.length; index++) {
        if (state[sources[index]!.slot] === state[TICK] + leads[index]!) state[slot] = 1;
      }
    };
  }
  if (port.type === "bool") {
    return (state) => {
      state[slot] = Math.abs(state[from]) >= EPSILON ? 1 : 0;
    };
  }
  if (port.type === "int") {
    return (state) => {
      state[slot] = Math.trunc(state[from]);
    };
  }
  const size = Math.min(valueSizes[first.type as ValueType], valueSizes[port.type as ValueType]);
  return (state) => copySlots(state, slot, from, size);
}

function readsAsIs(from: ValueType, to: ValueType): boolean {
  if (from === "trigger") return false;
  if (to === "bool") return from === "bool";
  return to === "int" ? from !== "float" : valueSizes[from] >= valueSizes[to];
}

/** Gives a value input its slot. A literal or an unwired input is a slot too, so a node reads them all alike. */
export function valueInput(
  layout: StateLayout,
  node: GraphNode,
  id: string,
  sources: readonly ValueSource[],
  alwaysCopies: boolean,
): ValueInput {
  const port = own(node.ports.inputs, id);
  if (!port || port.type === "pose" || port.type === "motion") throw new Error(`It has no value input "${id}".`);
  const [first] = sources;
  if (!first) {
    const attribute = port.attribute === undefined ? undefined : (node.attributes[port.attribute] as Literal);
    // An input that names a parameter has that as its source.
    const literal =
      (node.literals.get(id) as Literal | undefined) ?? attribute ?? port.default ?? emptyValue(port.type);
    return { slot: layout.allocate(constantNumbers(port.type, literal)) };
  }
  if (!alwaysCopies && readsAsIs(first.type as ValueType, port.type)) return { slot: first.slot };
  const slot = layout.allocate(literalNumbers(emptyValue(port.type)));
  return { slot, convert: conversion(port, slot, sources, first) };
}
