import type { Import } from "./imports.ts";

export interface Layout {
  /** From the top down. A folder imports only from later rows. Any that is not listed lies above them all. */
  readonly layers: readonly (readonly string[])[];
  /** A folder whose children may not import each other. */
  readonly panels?: string;
}

export const layouts: Readonly<Record<string, Layout>> = {
  "editor/src": { layers: [["shell"], ["panels"], ["widgets"], ["io"], ["state"], ["ui"]], panels: "panels" },
  "pipeline/src": { layers: [] },
  "runtime/src": { layers: [["nodes"], ["graph"], ["format", "rig"], ["pose"]] },
};

/** Where two files' paths part: the folder that holds both, and its child on the way to each. "" is the folder's own files. */
function fork({ from, to }: Import): { parent: string; source: string; target: string } {
  const [source, target] = [from, to].map((path) => path.split("/").slice(0, -1)) as [string[], string[]];
  let depth = 0;
  while (depth < source.length && source[depth] === target[depth]) depth++;
  return { parent: source.slice(0, depth).join("/"), source: source[depth] ?? "", target: target[depth] ?? "" };
}

function wrongWay(each: Import, { layers, panels }: Layout): string | undefined {
  const { parent, source, target } = fork(each);
  if (source === target) return undefined;
  if (parent === panels) return "A panel may not import another. Move what they share to widgets or state.";
  const [upper, lower] = [source, target].map((name) => layers.findIndex((row) => row.includes(name)));
  if (parent !== "" || upper! < 0 || lower! > upper!) return undefined;
  return `Imports run one way: ${layers.map((row) => row.join(" and ")).join(", ")}.`;
}

/** The imports that lead from one child of a folder back to itself, by the shortest way. */
function ringFrom(start: string, edges: ReadonlyMap<string, ReadonlyMap<string, Import>>): Import[] | undefined {
  const ways = new Map<string, Import[]>([[start, []]]);
  for (const [child, way] of ways) {
    for (const [next, each] of edges.get(child) ?? []) {
      if (next === start) return [...way, each];
      if (!ways.has(next)) ways.set(next, [...way, each]);
    }
  }
  return undefined;
}

/** A folder's own files count as one more of its children. */
function rings(imports: readonly Import[]): Import[][] {
  const folders = new Map<string, Map<string, Map<string, Import>>>();
  for (const each of imports) {
    const { parent, source, target } = fork(each);
    if (source === target) continue;
    const edges = folders.get(parent) ?? new Map<string, Map<string, Import>>();
    folders.set(parent, edges.set(source, (edges.get(source) ?? new Map<string, Import>()).set(target, each)));
  }
  return [...folders.values()].flatMap((edges) =>
    [...edges.keys()].map((child) => ringFrom(child, edges)).filter((ring) => ring !== undefined),
  );
}

/** What is wrong with a package's imports, a paragraph for each fault. */
export function faultsOf(imports: readonly Import[], layout: Layout): string[] {
  const describe = ({ from, to }: Import) => `  ${from} imports ${to}`;
  const wrong = imports.flatMap((each) => {
    const reason = wrongWay(each, layout);
    return reason ? `${reason}\n${describe(each)}` : [];
  });
  const circular = rings(imports).map(
    (ring) => `These folders import each other in a ring.\n${ring.map(describe).sort().join("\n")}`,
  );
  return [...wrong, ...new Set(circular)];
}
