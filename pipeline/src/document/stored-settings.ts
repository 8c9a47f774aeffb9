// Reads a document's own keys, which may hold anything.
import { linkedFiles } from "@animgraph/runtime/authoring";
import { getKey } from "./json.ts";

export { storedScale, storedStance } from "@animgraph/runtime/fit";

/** The paths that `clips[*].file` gives, in a document or its settings. */
export function clipFilePaths(document: unknown): string[] {
  return linkedFiles({ clips: getKey(document, "clips") }).clipFiles;
}

export function namedCharacter(document: unknown): string | undefined {
  const character = getKey(document, "character");
  return typeof character === "string" && character !== "" ? character : undefined;
}
