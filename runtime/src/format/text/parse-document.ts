import { visit } from "jsonc-parser";
import type { GraphDocument } from "../document.ts";
import { decodeText } from "./decode-text.ts";
import { asDocument, textOfGraph } from "./graph-text.ts";
import { toStrictJson } from "./strict-json.ts";

/**
 * Reads a graph file, which may have comments and trailing commas. It throws an `AnimGraphError` for what is not JSON,
 * not a graph, too large or from a newer release. Mistakes inside the graph are left in it for `compile` to report.
 */
export function parseDocument(file: string | Uint8Array): GraphDocument {
  return asDocument(JSON.parse(toStrictJson(textOfGraph(file))));
}

/** Whether a file that `parseDocument` reads has comments, which `writeDocument` cannot write back. */
export function hasComments(file: string | Uint8Array): boolean {
  let found = false;
  visit(decodeText(file), { onComment: () => void (found = true) });
  return found;
}
