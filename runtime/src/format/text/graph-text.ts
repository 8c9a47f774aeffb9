// The steps of reading a graph file that need no parser but `JSON.parse`.
import { checkSize } from "../check/check-document.ts";
import { checkHeader } from "../check/check-header.ts";
import { refuse } from "../diagnostics.ts";
import type { GraphDocument } from "../document.ts";
import { describeBytes, limits } from "../limits.ts";
import { composeNames, DEEPEST_NESTING } from "../spelling.ts";
import { decodeText } from "./decode-text.ts";

export function textOfGraph(file: string | Uint8Array): string {
  if (file.length > limits.graphBytes) {
    const sizes = `${describeBytes(file.length)} is past the limit of ${describeBytes(limits.graphBytes)}`;
    refuse("limit-exceeded", `A graph file of ${sizes}. Split it into several.`);
  }
  const text = decodeText(file);
  if (text.trim() === "") refuse("not-json", "The file is empty. Export the graph again.");
  return text;
}

export function asDocument(json: unknown): GraphDocument {
  checkHeader(json);
  checkSize(json.root);
  return composeNames(json, (message, path) => refuse("duplicate-key", message, path)) as unknown as GraphDocument;
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const items = Object.values(value);
  return items.reduce<number>((sum, item) => sum + countKeys(item), Array.isArray(value) ? 0 : items.length);
}

/** Undefined unless the text is JSON that `toStrictJson` would neither change nor refuse. */
export function parsePlain(text: string): unknown {
  if (text.includes("\\")) return undefined;
  let [keys, depth, isInText] = [0, 0, false];
  for (const character of text) {
    if (character === '"') isInText = !isInText;
    else if (isInText) continue;
    else if (character === ":") keys++;
    else if (character === "}" || character === "]") depth--;
    else if ((character === "{" || character === "[") && ++depth > DEEPEST_NESTING) return undefined;
  }
  try {
    const json: unknown = JSON.parse(text);
    // A key that is repeated goes missing.
    return countKeys(json) === keys ? json : undefined;
  } catch {
    return undefined;
  }
}
