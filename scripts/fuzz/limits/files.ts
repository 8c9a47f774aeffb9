import type { GraphDocument, NodeData } from "@animgraph/runtime";

/** A project, by path. Without a `CHARACTER`, it gets the fuzzers' small one. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

export const GRAPH = "hero.animgraph.json";
export const CHARACTER = "hero.glb";
/** A project with one of these gets its `CHARACTER` by converting it. */
export const SOURCES = ["hero.fbx", "hero.bvh"] as const;

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** Named `n0`, `n1` and so on. */
export const numbered = <Item>(count: number, make: (index: number) => Item): Record<string, Item> =>
  Object.fromEntries(times(count, (index) => [`n${index}`, make(index)]));

export const motion = (clip: string): NodeData => ({ type: "motion", attributes: { clips: [{ clip }] } });

export const machine = (nodes: Record<string, NodeData>): NodeData => ({ type: "state-machine", entry: "n0", nodes });

export function tree(nodes: Record<string, NodeData>, pose: string): NodeData {
  return { type: "blend-tree", nodes: { ...nodes, final: { type: "final-output", inputs: { pose } } } };
}

export function graphText(root: NodeData, rest: Partial<GraphDocument> = {}): string {
  return JSON.stringify({ format: "animgraph", version: 1, character: CHARACTER, ...rest, root });
}
