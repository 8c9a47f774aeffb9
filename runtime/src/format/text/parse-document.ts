import { visit } from "jsonc-parser";
import type { GraphDocument } from "../document.ts";
import { refuse } from "../diagnostics.ts";
import { describeBytes, limits } from "../limits.ts";
import { composeNames } from "../spelling.ts";
import { decodeText } from "./decode-text.ts";
import { asDocument } from "./graph-text.ts";
import { toStrictJson } from "./strict-json.ts";

function textOfGraph(file: string | Uint8Array): string {
  if (file.length > limits.graphBytes) {
    const sizes = `${describeBytes(file.length)} is past the limit of ${describeBytes(limits.graphBytes)}`;
    refuse("limit-exceeded", `A graph file of ${sizes}. Split it into several.`);
  }
  const text = decodeText(file);
  if (text.trim() === "") refuse("not-json", "The file is empty. Export the graph again.");
  return text;
}

/**
 * Reads a graph file, which may have comments and trailing commas. It throws an `AnimGraphError` for what is not JSON,
 * not a graph, too large or from a newer release. Mistakes inside the graph are left in it for `compile` to report.
 */
export function parseDocument(file: string | Uint8Array): GraphDocument {
  const document = asDocument(JSON.parse(toStrictJson(textOfGraph(file))));
  return composeNames(document, (message, path) => refuse("duplicate-key", message, path));
}

/** Whether a file that `parseDocument` reads has comments, which `writeDocument` cannot write back. */
export function hasComments(file: string | Uint8Array): boolean {
  let found = false;
  visit(decodeText(file), { onComment: () => void (found = true) });
  return found;
}
