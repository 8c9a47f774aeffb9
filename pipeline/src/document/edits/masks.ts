import { asObject, getKey, withRenamedKey } from "../json.ts";
import type { Edit, Model } from "../model.ts";
import { nameProblem } from "../names.ts";
import { replaceEverywhere } from "../references/node-references.ts";
import { setEntry, setSetting } from "./settings.ts";

export function maskNames(model: Model): string[] {
  return Object.keys(asObject(model.settings.masks));
}

export function renameMask(from: string, to: string): Edit {
  return (model) => {
    if (!maskNames(model).includes(from) || nameProblem("mask", to, maskNames(model))) return model;
    return replaceEverywhere(
      setSetting("masks", withRenamedKey(model.settings.masks, from, to))(model),
      "mask",
      from,
      to,
    );
  };
}

/** Each node or transition that used the mask keeps its joints as its own, so the pose stays as it was. */
export function removeMask(name: string): Edit {
  return (model) =>
    replaceEverywhere(setEntry("masks", name, undefined)(model), "mask", name, getKey(model.settings.masks, name));
}
