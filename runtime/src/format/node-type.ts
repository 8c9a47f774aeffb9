import type { Fields, Values } from "./fields.ts";
import type { InputPort, OutputPort, Ports, ValueType } from "./ports.ts";

/** The Anim Graph Palette's tabs, in order. */
export const tabs = ["Sources", "Blending", "Controllers", "Physics", "Logic", "Math", "Misc"] as const;
export type Tab = (typeof tabs)[number];

export interface PortContext<Attributes extends Fields = Fields> {
  readonly attributes: Values<Attributes>;
  /** The document's parameters, by name. */
  readonly parameters: ReadonlyMap<string, { readonly type: ValueType }>;
}

export interface NodePorts {
  /** In the order they are drawn and evaluated. */
  readonly inputs: Ports<InputPort>;
  readonly outputs: Ports<OutputPort>;
}

export interface BlendAxis {
  /** The input that gives the coordinate. */
  readonly input: string;
  /** The key that holds a position in each entry of `clips`. */
  readonly position: string;
  /** The attribute that says how positions are measured, if they can be. */
  readonly evaluator?: string;
}

export interface NodeAction<Attributes extends Fields = Fields> {
  readonly help: string;
  /** Gives the attributes to change. `wired` lists the wired inputs in port order. */
  apply(attributes: Values<Attributes>, wired: readonly string[]): Partial<Values<Attributes>>;
}

/** All that a document, a palette and an inspector need to know of a kind of node. */
export interface NodeType<Attributes extends Fields = Fields> {
  /** The id in documents: the name in kebab-case. */
  readonly type: string;
  readonly name: string;
  readonly tab: Tab;
  /** One line that says what it does. */
  readonly help: string;
  readonly attributes: Attributes;
  /** Its ports, which may depend on its attributes and on the document's parameters. */
  ports(context: PortContext<Attributes>): NodePorts;
  /** Set for a node that holds other nodes. */
  readonly container?: "blend-tree";
  /** Set for the node that gives a blend tree its result: each tree has exactly one, never placed by hand. */
  readonly isResult?: boolean;
  readonly canDisable?: boolean;
  /** Set for a node that places its `clips` on one or two axes, so that an editor can plot them. */
  readonly axes?: readonly BlendAxis[];
  /** The attributes to change so that they still fit when the wired inputs, given in port order, change. */
  onRewire?(
    attributes: Values<Attributes>,
    before: readonly string[],
    after: readonly string[],
  ): Partial<Values<Attributes>>;
  /** Ready-made changes of its attributes, by label, for an editor to offer as buttons. */
  readonly actions?: Readonly<Record<string, NodeAction<Attributes>>>;
}

/** Node types by id. */
export type Catalog<Type extends NodeType = NodeType> = ReadonlyMap<string, Type>;
