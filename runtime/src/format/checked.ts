// A document after checking: every value is valid, every wire leads somewhere, and there is no cycle.
import type { ActionSettings } from "./fields/condition-fields.ts";
import type { DocumentPath } from "./diagnostics.ts";
import type { Settings } from "./document-fields.ts";
import type { Fields, Values } from "./fields/fields.ts";
import type { NodePorts, NodeType } from "./node-type.ts";
import type { Literal, OutputPort, ParameterInput, ValueType } from "./ports.ts";
import type { TransitionSettings } from "./fields/transition-fields.ts";

export interface Parameter {
  readonly type: ValueType;
  readonly default: Literal;
  /** Seconds that a trigger waits to be consumed. */
  readonly holdTime: number;
}

export interface Wire<Type extends NodeType = NodeType> {
  readonly node: CheckedNode<Type>;
  readonly port: string;
  readonly output: OutputPort;
}

export interface CheckedNode<Type extends NodeType = NodeType> {
  readonly name: string;
  /** Its name after those of its containers, as in `ground/gait`. Empty for the root. */
  readonly path: string;
  readonly place: DocumentPath;
  /** Where its attributes are, if not under "attributes". */
  readonly attributesPlace?: DocumentPath;
  readonly type: Type;
  readonly disabled: boolean;
  readonly attributes: Values<Fields>;
  readonly ports: NodePorts;
  /** By input, in port order. Only a trigger has more than one. */
  readonly wires: Map<string, Wire<Type>[]>;
  /** The inputs that are given with no wire. */
  readonly literals: Map<string, Literal | ParameterInput>;
  /** In the order of their names, since the order of keys carries no meaning. */
  readonly children: CheckedNode<Type>[];
  /** For a state. */
  readonly actions: readonly ActionSettings[];
  machine?: CheckedMachine<Type>;
}

export interface CheckedTransition<Type extends NodeType = NodeType> {
  /** Its place in the document's list. */
  readonly index: number;
  readonly place: DocumentPath;
  readonly from: CheckedNode<Type> | undefined;
  readonly to: CheckedNode<Type>;
  readonly settings: TransitionSettings;
  /** The given one, or the source's end for a transition that has nothing else to wait for. */
  readonly exitTime: number | undefined;
}

export interface CheckedMachine<Type extends NodeType = NodeType> {
  /** Where none is named, the first state stands in. */
  readonly entry: CheckedNode<Type> | undefined;
  readonly transitions: readonly CheckedTransition<Type>[];
}

export interface CheckedDocument<Type extends NodeType = NodeType> {
  readonly settings: Settings;
  readonly parameters: ReadonlyMap<string, Parameter>;
  /** Missing when the root is too broken to play. */
  readonly root: CheckedNode<Type> | undefined;
  /** The node that the setting of this name puts after the root. */
  readonly footLock: CheckedNode<Type> | undefined;
}

export function sortedEntries<Value>(object: Readonly<Record<string, Value>>): [string, Value][] {
  return Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** A machine whose states and transitions have been checked one by one. */
export interface ReviewedMachine {
  readonly machine: CheckedNode;
  readonly entry: CheckedNode;
  readonly transitions: readonly CheckedTransition[];
  readonly parameters: ReadonlyMap<string, Parameter>;
}
