// Checks a graph that is written in code. Each type takes what was written and gives what may stand there, so the type
// checker reports a mistake at its own line. Where nothing may stand, it gives a sentence that says why.
import type { BuiltInNodes } from "./built-in-nodes.ts";
import type { GraphDocument, NodeData } from "./document.ts";
import type { Fields } from "./fields/fields.ts";
import type { NodePorts } from "./node-type.ts";

type At<Given, Key> = Key extends keyof Given ? NonNullable<Given[Key]> : {};
type Text<Key> = `${Key & (string | number)}`;
type Names<Given> = Text<keyof Given>;

/** `Shape`, in which lists may be readonly, and no object may have a key that `Shape` lacks. */
type Exact<Given, Shape, Lack extends string = "There is no key"> = unknown extends Shape
  ? unknown
  : Shape extends readonly (infer Item)[]
    ? Given extends readonly unknown[]
      ? { readonly [Index in keyof Given]: Exact<Given[Index], Item> }
      : readonly Item[]
    : Shape extends object
      ? Given extends readonly unknown[] | string | number | boolean | undefined | null
        ? Shape
        : string extends keyof Shape
          ? { [Key in keyof Given]: Exact<Given[Key], Shape[keyof Shape]> }
          : { [Key in keyof Shape]: Key extends keyof Given ? Exact<Given[Key], Shape[Key]> : Shape[Key] } & {
              [Key in Exclude<keyof Given, keyof Shape>]: string extends Key ? unknown : `${Lack} '${Text<Key>}'`;
            }
      : Shape;

/** What the whole document knows. */
interface Scope {
  types: object;
  parameters: string;
}

type PortsOf<Type, Attributes> = Type extends { chooser: infer Id extends keyof Attributes; portsBy: infer Options }
  ? Options[Extract<keyof Options, `${Attributes[Id] & (string | boolean)}`>]
  : At<Type, "ports">;

type PortNames<Node, Side, In extends Scope> = Node extends { type: infer Id extends keyof In["types"] }
  ? At<PortsOf<In["types"][Id], At<Node, "attributes">>, Side> & string
  : string;

/** A Reference has an input for each parameter that it lists. */
type Inputs<Node, In extends Scope> =
  | PortNames<Node, "inputs", In>
  | (Node extends { type: "reference"; attributes: { parameterMask: readonly { name: infer Name }[] } }
      ? Name & string
      : never);

/** A Parameters node has an output for each parameter that it shows. */
type Outputs<Node, In extends Scope> = Node extends { type: "parameters" }
  ? Node extends { attributes: { mask: readonly [string, ...string[]] } }
    ? Node["attributes"]["mask"][number] & In["parameters"]
    : In["parameters"]
  : PortNames<Node, "outputs", In>;

/** A name that is only known at run time passes. */
type Wire<Given, Siblings, In extends Scope> =
  {} extends Record<Given & string, 0>
    ? string
    : Given extends `${infer Name}.${string}`
      ? Name extends keyof Siblings
        ? [Outputs<Siblings[Name], In>] extends [never]
          ? `The node '${Name}' has no outputs`
          : `${Name}.${Outputs<Siblings[Name], In>}`
        : `There is no node '${Name}' beside this one`
      : `A wire names a node and its port, as in '${Given & string}.pose'`;

type Input<Given, Siblings, In extends Scope> = Given extends string
  ? Wire<Given, Siblings, In>
  : Given extends readonly string[]
    ? { readonly [Index in keyof Given]: Wire<Given[Index], Siblings, In> }
    : Given extends { parameter: infer Name }
      ? { parameter: string extends Name ? string : In["parameters"] }
      : number | boolean | readonly number[] | undefined;

type NodeInputs<Node, Id extends string, Siblings, In extends Scope, Given = At<Node, "inputs">> = {
  [Port in keyof Given]: string extends Port
    ? unknown
    : Port extends Inputs<Node, In>
      ? Input<Given[Port], Siblings, In>
      : `A ${Id} node has no input '${Text<Port>}'`;
} & { [Port in Exclude<Inputs<Node, In>, keyof Given>]?: unknown };

type CheckedParts = "type" | "attributes" | "inputs" | "nodes";

type TypedNode<Node, Siblings, In extends Scope> = Node extends { type: infer Id extends string }
  ? string extends Id
    ? NodeData
    : Id extends keyof In["types"]
      ? {
          type: Id;
          attributes?: Exact<
            At<Node, "attributes">,
            At<In["types"][Id], "attributes">,
            `A ${Id} node has no attribute`
          >;
          inputs?: NodeInputs<Node, Id, Siblings, In>;
          nodes?: TypedNodes<At<Node, "nodes">, In>;
        } & Exact<Omit<Node, CheckedParts>, Omit<NodeData, CheckedParts>>
      : { [Key in keyof Node]: Key extends "type" ? keyof In["types"] : unknown }
  : { type: keyof In["types"] };

/** A key that is written as a number is text in a wire. */
type ByName<Nodes> = { [Name in keyof Nodes as Text<Name>]: Nodes[Name] };

type TypedNodes<Nodes, In extends Scope> = { [Name in keyof Nodes]: TypedNode<Nodes[Name], ByName<Nodes>, In> };

type Sparse<Value> = Value extends readonly (infer Item)[]
  ? Sparse<Item>[]
  : Value extends object
    ? { [Key in keyof Value]?: Sparse<Value[Key]> }
    : Value;

/** What `defineNode` tells the type checker of a node. It does not exist at run time. */
export interface KnownNode<Id extends string, Attributes extends Fields, Ports extends NodePorts> {
  readonly "~types"?: {
    id: Id;
    attributes: { [Key in keyof Attributes]?: Sparse<Attributes[Key]["default"]> };
    ports: { inputs: KeysOf<Ports["inputs"]>; outputs: KeysOf<Ports["outputs"]> };
  };
}

type KeysOf<Options> = Options extends unknown ? Names<Options> : never;

/** A node that is typed as a bare `NodeDefinition` may have any attributes and ports. */
type TypesOf<Custom> = Custom extends unknown
  ? "~types" extends keyof Custom
    ? NonNullable<Custom["~types"]>
    : { id: string; attributes: Record<string, unknown>; ports: { inputs: string; outputs: string } }
  : never;

type CustomNodes<Custom> = { [Types in TypesOf<Custom> as At<Types, "id"> & string]: Types };

/** What may stand in place of a document that is written in code, given the game's own nodes. */
export type TypedDocument<Document, Custom> = Exact<Omit<Document, "root">, Omit<GraphDocument, "root">> & {
  root: TypedNode<
    At<Document, "root">,
    {},
    { types: NodeTypes<CustomNodes<Custom>>; parameters: Names<At<Document, "parameters">> }
  >;
};

type NodeTypes<Custom> = Omit<BuiltInNodes, keyof Custom> & Custom;
