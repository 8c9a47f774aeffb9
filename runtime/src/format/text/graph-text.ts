// The steps of reading a graph file that need no parser but `JSON.parse`.
import { checkSize } from "../check/check-document.ts";
import { checkHeader } from "../check/check-header.ts";
import { refuse } from "../diagnostics.ts";
import type { GraphDocument } from "../document.ts";
import { limits } from "../limits.ts";
import { composeNames, DEEPEST_NESTING } from "../spelling.ts";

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

/** Undefined unless the file is JSON in UTF-8 that `parseDocument` would neither change nor refuse as text. */
export function parsePlain(file: Uint8Array): unknown {
  if (file.length > limits.graphBytes) return undefined;
  const text = new TextDecoder().decode(file);
  // U+FFFD stands in for bytes that are not UTF-8.
  if (/[\\\uFFFD]/.test(text)) return undefined;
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
