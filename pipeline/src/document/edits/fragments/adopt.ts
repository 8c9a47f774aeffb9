// Brings the parameters, clips and masks of pasted nodes into a document, without changing what is there.
import { asObject, getKey, sameJson, withInnerKey } from "../../json.ts";
import type { Edit, Model } from "../../model.ts";
import { freeName } from "../../names.ts";
import { clipsBehind, type NamedKind, usesIn } from "../../references/uses.ts";
import { copyBindings } from "../bindings.ts";
import { renameClip } from "../clips/clips.ts";
import { renameMask } from "../masks.ts";
import { renameParameter } from "../parameters.ts";
import { setEntry, withSettings } from "../settings.ts";

interface Table {
  readonly key: "parameters" | "clips" | "masks";
  readonly kind: NamedKind;
  /** Two entries that agree in this can stand in for each other. */
  readonly essence: (entry: unknown, name: string) => unknown;
  readonly rename: (from: string, to: string) => Edit;
}

const TABLES: readonly Table[] = [
  { key: "parameters", kind: "parameter", essence: (entry) => getKey(entry, "type"), rename: renameParameter },
  { key: "masks", kind: "mask", essence: (entry) => entry, rename: renameMask },
  {
    key: "clips",
    kind: "clip",
    essence: (entry, id) => [
      getKey(entry, "animation") ?? id,
      ...["file", "additive", "trim", "closeLoop"].map((key) => getKey(entry, key)),
    ],
    rename: renameClip,
  },
];

/** A clip needs no entry: to use an animation's name is to have that clip. */
function namesIn(model: Model, { key, kind }: Table): Set<string> {
  const implied = kind === "clip" ? usesIn(model, kind).map(({ name }) => name) : [];
  return new Set([...Object.keys(asObject(model.settings[key])), ...implied]);
}

/** Where a name means something else in the document, the fragment's thing gets another name. */
export function adopt(model: Model, fragment: Model): { model: Model; fragment: Model } {
  let [host, guest] = [model, fragment];
  for (const table of TABLES) {
    const entry = ({ settings }: Model, name: string) => getKey(settings[table.key], name);
    const taken = namesIn(host, table);
    // An additive clip can only be compared once its reference has its final name.
    const references = (name: string) => clipsBehind(entry(guest, name)).length;
    for (const name of [...namesIn(guest, table)].sort((a, b) => references(a) - references(b))) {
      const essence = table.essence(entry(guest, name), name);
      const fits = (other: string) => sameJson(essence, table.essence(entry(host, other), other));
      if (!taken.has(name) || fits(name)) continue;
      const unfit = [...taken].filter((other) => !fits(other));
      guest = table.rename(name, freeName(name, [...unfit, ...namesIn(guest, table)]))(guest);
    }
    for (const name of namesIn(guest, table)) {
      if (taken.has(name)) continue;
      host = setEntry(table.key, name, entry(guest, name))(host);
      if (table.kind === "parameter") host = copyBindings(name, guest)(host);
    }
  }
  // A skeleton of the same name stays, since it was matched to this document's character.
  const pasted = Object.values(asObject(host.settings.clips)).map((clip) => getKey(clip, "skeleton"));
  for (const [name, entry] of Object.entries(asObject(guest.settings.skeletons))) {
    if (!pasted.includes(name) || getKey(host.settings.skeletons, name) !== undefined) continue;
    host = withSettings(host, withInnerKey(host.settings, "skeletons", name, entry));
  }
  return { model: host, fragment: guest };
}
