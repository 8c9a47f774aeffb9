import { quote, refuse } from "../diagnostics.ts";
import { FORMAT_VERSION, isObject } from "../document.ts";

/** Refuses what is no graph at all, or one whose keys may mean something that this release does not know. */
export function checkHeader(document: unknown): asserts document is Readonly<Record<string, unknown>> {
  if (!isObject(document)) {
    const fix = typeof document === "string" ? "Parse the text first." : "Use the JSON that the editor exports.";
    refuse("not-a-graph", `A graph is a JSON object, and this is ${quote(document)}. ${fix}`);
  }
  if (document.format !== "animgraph") {
    const found = document.format === undefined ? "has none" : `has ${quote(document.format)}`;
    const fix = isObject(document.asset)
      ? "It looks like a glTF model: use it as the character."
      : "Correct it, or open a file that the editor exported.";
    refuse("not-a-graph", `A graph has "format": "animgraph", and this file ${found}. ${fix}`, ["format"]);
  }
  if (typeof document.version === "number" && document.version > FORMAT_VERSION) {
    const versions = `format version ${document.version}, and this release reads up to version ${FORMAT_VERSION}`;
    refuse("newer-version", `This graph comes from a newer release: it has ${versions}. Update AnimGraph.`, [
      "version",
    ]);
  }
}
