import { refuse } from "../diagnostics.ts";
import { isObject } from "../document.ts";
import { describeBytes, limits } from "../limits.ts";
import { resolvePath } from "../linked-files.ts";
import { byPath } from "../by-path.ts";

function refuseExpansion(limit: string, fix: string): never {
  return refuse("limit-exceeded", `With its references, the graph is past the limit of ${limit}. ${fix}`, ["root"]);
}

/** The length of what is compiled of a document, without spaces. */
function compiledLength(document: object): number {
  try {
    return JSON.stringify({ ...document, layout: undefined }).length;
  } catch {
    // It is not JSON, which checking it will report.
    return 0;
  }
}

/**
 * Each reference compiles its graph afresh, so small files can make a huge graph. This refuses one before anything is
 * built. References that are missing or circular count as one node.
 */
export function checkExpansion(document: unknown, graphs: Readonly<Record<string, unknown>>): void {
  const lengths = new Map<object, number>();
  const open = new Set([document]);
  let [nodes, bytes] = [0, 0];

  function addBytes(each: object): void {
    if (!lengths.has(each)) lengths.set(each, compiledLength(each));
    bytes += lengths.get(each)!;
    if (bytes > limits.graphBytes) refuseExpansion(describeBytes(limits.graphBytes), "Refer to fewer or smaller ones.");
  }

  function follow(file: string, level: number): void {
    const inner = byPath(graphs, file);
    if (!isObject(inner) || open.has(inner)) return;
    if (lengths.size === 0) addBytes(document as object);
    addBytes(inner);
    // A root cannot be a reference, which would add no level.
    if (!isObject(inner.root) || inner.root.type === "reference") return;
    open.add(inner);
    visit(inner.root, file, level);
    open.delete(inner);
  }

  function visit(node: unknown, file: string, level: number): void {
    if (!isObject(node)) return;
    const path = node.type === "reference" && isObject(node.attributes) && node.attributes.animGraph;
    if (typeof path === "string" && path !== "") follow(resolvePath(file, path), level);
    for (const child of isObject(node.nodes) ? Object.values(node.nodes) : []) {
      if (level > limits.levels) refuseExpansion(`${limits.levels} levels`, "Flatten some.");
      if (++nodes > limits.nodes) refuseExpansion(`${limits.nodes.toLocaleString("en")} nodes`, "Refer to fewer.");
      visit(child, file, level + 1);
    }
  }

  if (isObject(document)) visit(document.root, "", 1);
}
