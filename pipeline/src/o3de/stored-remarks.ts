import { asList, getKey, withKey } from "../document/json.ts";
import type { Edit, Model } from "../document/model.ts";
import type { Remark } from "./xml/remarks.ts";

export function isImported({ layout }: Pick<Model, "layout">): boolean {
  return Array.isArray(layout.importRemarks);
}

export function storedRemarks({ layout }: Pick<Model, "layout">): Remark[] {
  return asList(layout.importRemarks).flatMap((stored) => {
    const [place, message] = [getKey(stored, "place"), getKey(stored, "message")];
    return typeof place === "string" && typeof message === "string" ? { place, message } : [];
  });
}

export const clearRemarks: Edit = (model) => ({ ...model, layout: withKey(model.layout, "importRemarks", []) });
