import { type JsonObject, withInnerKey, withKey } from "../json.ts";
import type { Edit, Model } from "../model.ts";

export function withSettings(model: Model, settings: JsonObject): Model {
  return settings === model.settings ? model : { ...model, settings };
}

/** Sets a top-level key of the document, or removes it when the value is undefined. */
export function setSetting(key: string, value: unknown): Edit {
  return (model) => withSettings(model, withKey(model.settings, key, value));
}

/** Sets one entry of a table of the document, or removes it when the value is undefined. */
export function setEntry(table: "parameters" | "clips" | "clipSets" | "masks", name: string, value: unknown): Edit {
  return (model) => withSettings(model, withInnerKey(model.settings, table, name, value));
}

export function setCharacter(fileName: string): Edit {
  return setSetting("character", fileName);
}
