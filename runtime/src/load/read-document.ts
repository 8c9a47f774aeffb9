import type { GraphDocument } from "../format/document.ts";
import { asDocument, parsePlain } from "../format/text/graph-text.ts";

// A bundler that saw which export is used would drop the part's others, which keep the core in one file.
const tolerantJson = () => import("./parts/tolerant-json.ts");

/** As `parseDocument`, but it fetches the tolerant parser only for a file that needs it. */
export async function readDocument(file: Uint8Array): Promise<GraphDocument> {
  const plain = parsePlain(file);
  return plain === undefined ? (await tolerantJson()).parseDocument(file) : asDocument(plain);
}
