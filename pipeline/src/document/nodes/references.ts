import { changeValues, type Fields, type Replace, renaming, type Target } from "@animgraph/runtime/authoring";
import type { JsonObject } from "../json.ts";

export { type Change, optionFor, type Replace, renaming, type Target } from "@animgraph/runtime/authoring";

/** Maps every name of one kind of thing in some values. Returns the same object if no name changes. */
export function replaceReferences(fields: Fields, values: unknown, to: Target, replace: Replace): JsonObject {
  return changeValues(fields, values, renaming(to, replace));
}

export function referencesIn(fields: Fields, values: unknown, to: Target): string[] {
  const names: string[] = [];
  replaceReferences(fields, values, to, (name) => {
    names.push(name);
    return name;
  });
  return names;
}
