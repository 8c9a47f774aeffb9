import { asObject, getKey, sameJson } from "@animgraph/pipeline/document/json.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { decodeText, writeDocument } from "@animgraph/runtime/authoring";
import { applyEdits, modify } from "jsonc-parser";

/** Each place where two values differ, as deep as both are objects. */
function changes(before: unknown, after: unknown, path: string[] = []): [path: string[], value: unknown][] {
  if (sameJson(before, after)) return [];
  if (before !== asObject(before) || after !== asObject(after)) return [[path, after]];
  const keys = new Set([before, after].flatMap((each) => Object.keys(asObject(each))));
  return [...keys].flatMap((key) => changes(getKey(before, key), getKey(after, key), [...path, key]));
}

/** The text of a graph file after a change. One that was written by hand keeps its comments, order and layout. */
export function replaceSettings(file: Uint8Array, before: GraphDocument, after: GraphDocument): string {
  const text = decodeText(file);
  if (text === writeDocument(before)) return writeDocument(after);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  // A new key goes first, where it comes between no value and the comment that ends its line.
  const options = { formattingOptions, getInsertionIndex: () => 0 };
  return changes(before, after)
    .reverse()
    .reduce((result, [path, value]) => applyEdits(result, modify(result, path, value, options)), text);
}
