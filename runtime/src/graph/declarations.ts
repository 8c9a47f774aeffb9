import type { ValueType } from "../format/ports.ts";
import type { Graph } from "./instance/instance.ts";

const valueTypes: Readonly<Record<ValueType, string>> = {
  float: "number",
  int: "number",
  bool: "boolean",
  trigger: "boolean",
  vector2: "readonly [x: number, y: number]",
  vector3: "readonly [x: number, y: number, z: number]",
  vector4: "readonly [x: number, y: number, z: number, w: number]",
  rotation: "readonly [x: number, y: number, z: number, w: number]",
  color: "readonly [r: number, g: number, b: number, a: number]",
  string: "string",
};

/** What JSON leaves as it is, but which would end a line, or hide or reorder the text around it. */
const UNSEEN = /[\u007f-\u009f\u061c\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff]/g;

/** A name appears in the code in this form alone, and never in a comment. */
function literal(name: string): string {
  return JSON.stringify(name).replace(UNSEEN, (unseen) => `\\u${unseen.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** One name to a line, so that a small edit of the graph is a small diff. */
function union(names: Iterable<string>, indent: string): string {
  const lines = [...new Set(names)].sort().map((name) => `\n${indent}| ${literal(name)}`);
  return lines.join("") || " never";
}

function members<Value>(entries: ReadonlyMap<string, Value>, typeOf: (value: Value) => string): string {
  const lines = [...entries.keys()].sort().map((name) => `    ${literal(name)}: ${typeOf(entries.get(name)!)};\n`);
  return lines.length > 0 ? `{\n${lines.join("")}  }` : "Record<never, never>";
}

/** The text of a TypeScript module that declares a graph's `GraphNames`, with those of the graphs that it refers to. */
export function writeDeclarations(graph: Graph): string {
  const { parameters } = graph;
  const { registry } = graph.program;
  const states = [...registry.machines.values()].flatMap(({ stack }) => stack.states.map(({ node }) => node.path));
  const slots = members(
    registry.slotNodes,
    ({ clips, masks, sections = [] }) =>
      `{\n      clip:${union(clips, "        ")};\n      mask:${union(masks, "        ")};\n      section:${union(sections, "        ")};\n    }`,
  );
  return `// Written by \`animgraph types\`. Run it again after editing the graph.
import type { Graph, Instance } from "@animgraph/runtime";

export type EventName =${union(registry.eventNames, "  ")};

export type StatePath =${union(states, "  ")};

/** The type argument for \`loadGraph\` or \`compile\`. */
export interface Names {
  parameters: ${members(parameters, ({ type }) => valueTypes[type])};
  event: EventName;
  state: StatePath;
  curve:${union(graph.curves, "    ")};
  clipSet:${union(graph.clipSets, "    ")};
  slots: ${slots};
}

export type TypedGraph = Graph<Names>;
export type TypedInstance = Instance<Names>;
`;
}
