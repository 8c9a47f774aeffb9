import type { Rig } from "@animgraph/runtime";
import { guessMirrorPairs, type MirrorPair, pairBySide } from "@animgraph/runtime/fit";
import { asList, asObject, getKey, type JsonObject, withInnerKey } from "../json.ts";
import type { Edit } from "../model.ts";
import { readMoment } from "../moments.ts";
import { withSettings } from "./settings.ts";

export type PairTable = "joints" | "events";

export function pairsOf(settings: JsonObject, table: PairTable): MirrorPair[] {
  const stored = Object.entries(asObject(getKey(settings.mirror, table)));
  return stored.map(([one, other]) => [one, typeof other === "string" ? other : ""]);
}

export function setPairs(table: PairTable, pairs: readonly MirrorPair[]): Edit {
  const stored = pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
  return (model) => withSettings(model, withInnerKey(model.settings, "mirror", table, stored));
}

/** The names of all events and markers, each once. */
export function momentNames(settings: JsonObject): string[] {
  const moments = Object.values(asObject(settings.clips)).flatMap((clip) => [
    ...asList(getKey(clip, "events")),
    ...asList(getKey(clip, "markers")),
  ]);
  return [...new Set(moments.map((moment) => readMoment(moment).name))];
}

/** Adds pairs among the names that have no partner yet, so the user's corrections stay. */
function addPairs(table: PairTable, find: (known: readonly MirrorPair[]) => MirrorPair[]): Edit {
  return (model) => {
    const known = pairsOf(model.settings, table);
    const found = find(known);
    return found.length > 0 ? setPairs(table, [...known, ...found])(model) : model;
  };
}

export function pairEvents(names: readonly string[]): Edit {
  return addPairs("events", (known) => pairBySide(names, known));
}

/** Pairs the joints, events and markers whose names differ only by side, and the joints of like limbs. */
export function fillPairs(rig: Rig): Edit {
  const pairJoints = addPairs("joints", (known) => guessMirrorPairs(rig, known));
  return (model) => pairEvents(momentNames(model.settings))(pairJoints(model));
}
