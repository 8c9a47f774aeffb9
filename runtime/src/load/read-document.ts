import type { GraphDocument } from "../format/document.ts";
import { asDocument, parsePlain, textOfGraph } from "../format/text/graph-text.ts";

/** As `parseDocument`, but it fetches the tolerant parser only for a file that needs it. */
export async function readDocument(file: Uint8Array): Promise<GraphDocument> {
  const text = textOfGraph(file);
  return asDocument(parsePlain(text) ?? JSON.parse((await import("./parts/tolerant-json.ts")).toStrictJson(text)));
}
