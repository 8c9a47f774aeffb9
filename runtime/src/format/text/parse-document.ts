import { visit } from "jsonc-parser";
import { checkSize } from "../check/check-document.ts";
import { checkHeader } from "../check/check-header.ts";
import { refuse } from "../diagnostics.ts";
import type { GraphDocument } from "../document.ts";
import { describeBytes, limits } from "../limits.ts";
import { composeNames } from "../spelling.ts";
import { toStrictJson } from "./strict-json.ts";

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? "utf-16be" : "utf-8";
}

function decode(file: string | Uint8Array): string {
  if (typeof file === "string") return file.replace(/^\uFEFF+/, "");
  const encoding = encodingOf(file);
  try {
    return decode(new TextDecoder(encoding, { fatal: true }).decode(file));
  } catch {
    const line = new TextDecoder(encoding).decode(file).split("\uFFFD", 1)[0]!.split("\n").length;
    const cause = `Line ${line} is not text in UTF-8 or UTF-16. The file may be in Windows-1252 ("ANSI") or the like`;
    return refuse("not-json", `${cause}, whose letters would be a guess. If it is a graph, save it again as UTF-8.`);
  }
}

/**
 * Reads a graph file, which may have comments and trailing commas. It throws an `AnimGraphError` for what is not JSON,
 * not a graph, too large or from a newer release. Mistakes inside the graph are left in it for `compile` to report.
 */
export function parseDocument(file: string | Uint8Array): GraphDocument {
  if (file.length > limits.graphBytes) {
    const sizes = `${describeBytes(file.length)} is past the limit of ${describeBytes(limits.graphBytes)}`;
    refuse("limit-exceeded", `A graph file of ${sizes}. Split it into several.`);
  }
  const text = decode(file);
  if (text.trim() === "") refuse("not-json", "The file is empty. Export the graph again.");
  const document: unknown = JSON.parse(toStrictJson(text));
  checkHeader(document);
  checkSize(document.root);
  return composeNames(document, (message, path) => refuse("duplicate-key", message, path)) as unknown as GraphDocument;
}

/** Whether a file that `parseDocument` reads has comments, which `writeDocument` cannot write back. */
export function hasComments(file: string | Uint8Array): boolean {
  let found = false;
  visit(decode(file), { onComment: () => void (found = true) });
  return found;
}
