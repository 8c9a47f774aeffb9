import { asObject, getKey, withKey, withRenamedKey } from "../json.ts";
import type { Edit, Model } from "../model.ts";
import { nameProblem } from "../names.ts";
import { definitionOf, storedAttributes } from "../node-data.ts";
import { replaceReferences } from "../references.ts";
import { setEntry, setSetting } from "./settings.ts";
import { withData, withNodes } from "./update-nodes.ts";

export function maskNames(model: Model): string[] {
  return Object.keys(asObject(model.settings.masks));
}

export function renameMask(from: string, to: string): Edit {
  return (model) => {
    if (!maskNames(model).includes(from) || nameProblem("mask", to, maskNames(model))) return model;
    return replaceUses(setSetting("masks", withRenamedKey(model.settings.masks, from, to))(model), from, to);
  };
}

/** Each node that used the mask keeps its joints as its own, so the pose stays as it was. */
export function removeMask(name: string): Edit {
  return (model) => replaceUses(setEntry("masks", name, undefined)(model), name, getKey(model.settings.masks, name));
}

function replaceUses(model: Model, name: string, value: unknown): Model {
  const nodes = [...model.nodes.values()].map((node) => {
    const before = storedAttributes(node);
    const fields = definitionOf(node)?.attributes ?? {};
    const after = replaceReferences(fields, before, "mask", (used) => (used === name ? value : used));
    return after === before ? node : withData(node, withKey(node.data, "attributes", after));
  });
  return withNodes(model, nodes);
}
