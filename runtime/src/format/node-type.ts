import type { Fields, Values } from "./fields/fields.ts";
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
  /** Other terms that an editor's search finds it by. The published package leaves out those of built-in nodes. */
  readonly keywords?: readonly string[];
  /** One line that says what it does. */
  readonly help: string;
  /** What an editor shows under its name. `{id}` stands for the value of that attribute. */
  readonly subtitle?: string;
  readonly attributes: Attributes;
  /** Its ports, which may depend on its attributes and on the document's parameters. */
  ports(context: PortContext<Attributes>): NodePorts;
  /** Set for a node that holds other nodes. */
  readonly container?: "blend-tree" | "state-machine";
  readonly canBeState?: boolean;
  /** Set for a state that shows another state's pose, and so can lie only in a state machine. */
  readonly junction?: "entry" | "exit" | "hub";
  /** Set for the state that shows its machine's `pose` input. It too can lie only in a state machine. */
  readonly showsInput?: boolean;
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

/** Where a node lies. A nested machine is any but the root. */
export type Placement = "blend-tree" | "machine" | "nested-machine";

/** Why a kind of node cannot lie somewhere, with the fix; undefined when it can. */
export function placementProblem(
  { name, canBeState, junction, showsInput }: NodeType,
  placement: Placement,
): string | undefined {
  if (placement === "blend-tree")
    return junction || showsInput ? `${name} belongs in a state machine. Move it into one.` : undefined;
  if (!canBeState) return `${name} cannot be a state. Put it inside a Blend Tree state.`;
  // An Exit Node has a use at the root too: the graph may be played by a Reference.
  const needsNesting = junction === "entry" && placement === "machine";
  return needsNesting ? `${name} belongs in a nested machine. Move it into one, or remove it.` : undefined;
}

/** Of two with one type id, the later counts. */
export function catalogOf<Type extends NodeType>(types: readonly Type[]): Catalog<Type> {
  return new Map(types.map((each) => [each.type, each]));
}
