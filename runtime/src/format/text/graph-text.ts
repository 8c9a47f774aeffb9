// The steps of reading a graph file that need no parser but `JSON.parse`.
import { checkSize } from "../check/check-document.ts";
import { checkHeader } from "../check/check-header.ts";
import type { GraphDocument } from "../document.ts";
import { limits } from "../limits.ts";
import { DEEPEST_NESTING } from "../spelling.ts";

export function asDocument(json: unknown): GraphDocument {
  checkHeader(json);
  checkSize(json.root);
  return json as unknown as GraphDocument;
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
  if (/[\\\uFFFD]/.test(text) || text !== text.normalize()) return undefined;
  let [keys, depth] = [0, 0];
  for (const mark of text.replace(/"[^"]*"|[^":[\]{}]+/g, "")) {
    if (mark === ":") keys++;
    else if (mark === "}" || mark === "]") depth--;
    else if (++depth > DEEPEST_NESTING) return undefined;
  }
  try {
    const json: unknown = JSON.parse(text);
    // A key that is repeated goes missing.
    return countKeys(json) === keys ? json : undefined;
  } catch {
    return undefined;
  }
}
