import { FULL_STIFFNESS, OTHER_MORPHS } from "@animgraph/runtime/authoring";
import { maskOf, type Rule, readField } from "../xml/read-fields.ts";
import type { StoredObject } from "../xml/stored-object.ts";
import type { NodeClass } from "./node-class.ts";

/** O3DE's number for that Strength Input Type. */
const MULTIPLY = 2;

/** An empty list means no joint in O3DE, where having no mask means every joint here. */
function listedJoints(name: string): Rule {
  return (source, tell, { label }) => {
    const mask = maskOf(source.list(name));
    if (!mask) tell(`It has no ${label}, so it does nothing, as in O3DE. Remove the mask to use every body.`);
    return mask ?? { [OTHER_MORPHS]: 0 };
  };
}

/** O3DE's strength is a stiffness, and ours a share of the full one. A factor is the same in both. */
function strengthUnit(source: StoredObject): number {
  return source.number("strengthInputType") === MULTIPLY ? 1 : FULL_STIFFNESS;
}

const strength: Rule = (source, tell, field) =>
  Number(readField(source, "strength", field, tell) ?? 1) / strengthUnit(source);

/** By what stands between `BlendTree` and `Node`. */
export const ragdollClasses: Readonly<Record<string, NodeClass>> = {
  Ragdoll: {
    type: "activate-ragdoll-joints",
    attributes: { simulatedJoints: listedJoints("simulatedJoints") },
    advice: () =>
      "O3DE keeps the bodies and their limits with the actor, and not in this file. Check those that are fitted to your character.",
  },
  // The spelling is O3DE's.
  RagdollStrenghModifier: {
    type: "ragdoll-strength-modifier",
    attributes: { strength, modifiedJoints: listedJoints("modifiedJoints") },
    divided: { input: "strength", by: strengthUnit },
  },
};
