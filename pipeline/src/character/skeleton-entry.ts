// One entry of a document's `skeletons`: reading and correcting it.
import type { Rig, SkeletonData } from "@animgraph/runtime";
import type { JointMatch } from "@animgraph/runtime/fit";
import { withSettings } from "../document/edits/settings.ts";
import { asObject, getKey, type JsonObject, withInnerKey } from "../document/json.ts";
import type { Edit } from "../document/model.ts";
import { jointNames } from "../document/morph-keys.ts";

/** The match that an entry gives for one file, as the runtime reads it. */
export function storedMatch(entry: unknown, character: Rig, source: Rig): JointMatch {
  const sourceJoints = jointNames(source);
  return new Map(
    character.joints.flatMap(({ name }) => {
      const found = getKey(getKey(entry, "joints"), name) ?? name;
      return typeof found === "string" && sourceJoints.has(found) ? [[name, found] as const] : [];
    }),
  );
}

/** The source's joints that drive nothing. */
export function extraJoints(match: JointMatch, source: Rig): string[] {
  const used = new Set(match.values());
  return source.joints.map(({ name }) => name).filter((name) => !used.has(name));
}

export function skeletonNames(settings: JsonObject): string[] {
  return Object.keys(asObject(settings.skeletons)).sort();
}

/** The files whose clips go through an entry. */
export function filesOfSkeleton(settings: JsonObject, name: string): string[] {
  const clips = Object.values(asObject(settings.clips)).filter((clip) => getKey(clip, "skeleton") === name);
  return [...new Set(clips.map((clip) => getKey(clip, "file")))].filter((file) => typeof file === "string");
}

export function updateSkeleton(name: string, change: (entry: JsonObject) => JsonObject | SkeletonData): Edit {
  return (model) => {
    const entry = change(asObject(getKey(model.settings.skeletons, name)));
    return withSettings(model, withInnerKey(model.settings, "skeletons", name, entry));
  };
}

/** An empty `source` leaves the joint at rest. */
export function setMatch(name: string, joint: string, source: string): Edit {
  return updateSkeleton(name, (entry) => withInnerKey(entry, "joints", joint, source === joint ? undefined : source));
}
