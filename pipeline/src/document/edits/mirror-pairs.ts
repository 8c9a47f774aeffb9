import type { Rig } from "@animgraph/runtime";
import { readMoment } from "../../clips/clip-data.ts";
import { withSettings } from "./settings.ts";
import { asList, asObject, getKey, type JsonObject, withInnerKey } from "../json.ts";
import type { Edit } from "../model.ts";
import { nameOf } from "../../../../runtime/src/fit/body/hierarchy.ts";
import { limbJoints } from "../../../../runtime/src/fit/body/parts.ts";
import { readBody } from "../../../../runtime/src/fit/body/read-body.ts";
import { findPairs } from "../../../../runtime/src/fit/body/sides.ts";

export type PairTable = "joints" | "events";
export type Pair = readonly [string, string];

export function pairsOf(settings: JsonObject, table: PairTable): Pair[] {
  const stored = Object.entries(asObject(getKey(settings.mirror, table)));
  return stored.map(([one, other]) => [one, typeof other === "string" ? other : ""]);
}

export function setPairs(table: PairTable, pairs: readonly Pair[]): Edit {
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

/** Pairs those of the names that have no partner yet, so the user's corrections stay. */
export function addPairs(table: PairTable, names: readonly string[], known: readonly Pair[] = []): Edit {
  return (model) => {
    const pairs = pairsOf(model.settings, table);
    const paired = new Set(pairs.flat());
    const named = findPairs(names.filter((name) => !paired.has(name)));
    for (const name of named.flat()) paired.add(name);
    const found = [...named, ...known.filter((pair) => !pair.some((name) => paired.has(name)))];
    return found.length > 0 ? setPairs(table, [...pairs, ...found])(model) : model;
  };
}

/** Exporters that number their joints, or name none, leave only the parts of the body to go by. */
function limbPairs(rig: Rig): Pair[] {
  const body = readBody(rig);
  const right = limbJoints(body.right);
  return [...limbJoints(body.left)].flatMap(([part, joint]) => {
    const [one, other] = [nameOf(rig, joint), nameOf(rig, right.get(part))];
    return one !== undefined && other !== undefined ? [[one, other] as const] : [];
  });
}

/** Pairs the joints, events and markers whose names differ only by side, and the joints of like limbs. */
export function fillPairs(rig: Rig): Edit {
  const joints = rig.joints.map(({ name }) => name);
  return (model) => addPairs("events", momentNames(model.settings))(addPairs("joints", joints, limbPairs(rig))(model));
}
