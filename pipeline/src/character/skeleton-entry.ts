// One entry of a document's `skeletons`: guessing, reading and correcting it.
import type { Joint, Rig } from "@animgraph/runtime";
import { withSettings } from "../document/edits/settings.ts";
import { asObject, getKey, type JsonObject, withInnerKey } from "../document/json.ts";
import type { Edit } from "../document/model.ts";
import { indicesByName, nameOf } from "../../../runtime/src/fit/body/hierarchy.ts";
import { sides } from "../../../runtime/src/fit/body/parts.ts";
import { readBody } from "../../../runtime/src/fit/body/read-body.ts";
import { type JointMatch, matchJoints } from "../../../runtime/src/fit/match-joints.ts";
import { guessSameAxes } from "../../../runtime/src/fit/same-axes.ts";
import { guessStance, type Stance, withStance } from "../../../runtime/src/fit/stance.ts";

const REST_TOLERANCE = 1e-4;

function restsAlike({ bind: a }: Joint, { bind: b }: Joint): boolean {
  const near = (one: readonly number[], other: readonly number[], sign = 1) =>
    Math.hypot(...one.map((part, index) => part - sign * (other[index] ?? 0))) <=
    REST_TOLERANCE * Math.max(1, Math.hypot(...one));
  return near(a.t, b.t) && near(a.s, b.s) && (near(a.r, b.r) || near(a.r, b.r, -1));
}

/** Whether the character has each of the source's joints, under the same parent and at rest in the same place. */
export function isSameSkeleton(character: Rig, source: Rig): boolean {
  const indices = indicesByName(character);
  return source.joints.every((joint) => {
    const own = character.joints[indices.get(joint.name) ?? -1];
    return own && nameOf(character, own.parent) === nameOf(source, joint.parent) && restsAlike(own, joint);
  });
}

export function guessSkeleton(character: Rig, source: Rig, stance: Stance = guessStance(source)): JsonObject {
  const [match, sourceJoints, body] = [matchJoints(character, source), indicesByName(source), readBody(character)];
  // A joint that is not listed takes its namesake, so only the exceptions are written.
  const joints = character.joints
    .map(({ name }) => [name, match.get(name) ?? ""] as const)
    .filter(([name, found]) => found !== (sourceJoints.has(name) ? name : ""));
  const matched = (joint: number | undefined) => [nameOf(character, joint) ?? ""].filter((name) => match.has(name));
  const [hips] = matched(body.hips);
  const limbs = sides.flatMap((side) => [...matched(body[side].upperArm), ...matched(body[side].upperLeg)]);
  const feet = sides.flatMap((side) => matched(body[side].foot));
  const entry = {
    ...(joints.length > 0 && { joints: Object.fromEntries(joints) }),
    ...(guessSameAxes(character, source, match) && { sameAxes: true }),
    ...(hips !== undefined && { hips }),
    ...(limbs.length > 0 && { limbs }),
    ...(feet.length > 0 && { feet }),
  };
  return withStance(entry, stance);
}

/** The match that an entry gives for one file, as the runtime reads it. */
export function storedMatch(entry: unknown, character: Rig, source: Rig): JointMatch {
  const sourceJoints = indicesByName(source);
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

export function updateSkeleton(name: string, change: (entry: JsonObject) => JsonObject): Edit {
  return (model) => {
    const entry = change(asObject(getKey(model.settings.skeletons, name)));
    return withSettings(model, withInnerKey(model.settings, "skeletons", name, entry));
  };
}

/** An empty `source` leaves the joint at rest. */
export function setMatch(name: string, joint: string, source: string): Edit {
  return updateSkeleton(name, (entry) => withInnerKey(entry, "joints", joint, source === joint ? undefined : source));
}
