// One entry of a document's `skeletons`: reading and correcting it.
import type { Rig, SkeletonData } from "@animgraph/runtime";
import type { JointMatch } from "@animgraph/runtime/fit";
import { withSettings } from "../document/edits/settings.ts";
import { asObject, getKey, type JsonObject, withInnerKey } from "../document/json.ts";
import type { Edit } from "../document/model.ts";

export { filesOfSkeleton, storedMatch } from "@animgraph/runtime/fit";

/** The source's joints that drive nothing. */
export function extraJoints(match: JointMatch, source: Rig): string[] {
  const used = new Set(match.values());
  return source.joints.map(({ name }) => name).filter((name) => !used.has(name));
}

export function skeletonNames(settings: JsonObject): string[] {
  return Object.keys(asObject(settings.skeletons)).sort();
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
