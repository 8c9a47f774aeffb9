import type { Rig } from "@animgraph/runtime";
import { matchNames } from "@animgraph/runtime/fit";
import { asObject } from "../../document/json.ts";
import type { Model } from "../../document/model.ts";
import { jointNames, morphKeys } from "../../document/morph-keys.ts";
import { withChangedValues } from "../../document/references/node-references.ts";

export interface JointRow {
  readonly name: string;
  /** The character's joint that seems to be meant. */
  readonly suggested: string | undefined;
  /** Whether only masks name it, which can do without it. */
  readonly isOptional: boolean;
}

/** A row for each joint that the graph's nodes name and the character lacks. */
export function jointRows(model: Model, character: Rig): JointRow[] {
  const [masked, needed] = [new Set<string>(), new Set<string>()];
  for (const node of model.nodes.values()) {
    withChangedValues(node, (field, value) => {
      if (field.kind === "mask") for (const name of Object.keys(asObject(value))) masked.add(name);
      if (field.kind === "reference" && field.to === "joint" && typeof value === "string" && value) needed.add(value);
      return value;
    });
  }
  const own = jointNames(character);
  for (const name of morphKeys(character)) masked.delete(name);
  const names = [...new Set([...needed, ...masked])].sort();
  const match = matchNames(character, names);
  return names
    .filter((name) => !own.has(name))
    .map((name) => ({ name, suggested: match.get(name), isOptional: !needed.has(name) }));
}
