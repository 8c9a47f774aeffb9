export { freeName, freeNames } from "@animgraph/runtime/authoring";

/** Why a text cannot name a new `kind` of thing, or undefined when it can. */
export function nameProblem(kind: string, name: string, taken: Iterable<string>): string | undefined {
  if (name.trim() === "") return `A ${kind} needs a name. Give it one.`;
  if (new Set(taken).has(name.normalize()))
    return `There is already a ${kind} named "${name}" here. Choose another name.`;
  return undefined;
}
