import type { Animation, Rig } from "@animgraph/runtime";
import { spanOf } from "../document/edits/clips/clip-trim.ts";
import { asObject, getKey, type JsonObject } from "../document/json.ts";

/** A clip's entry in the document: empty for an animation that has no settings yet. */
export function storedClip(settings: JsonObject, id: string): JsonObject {
  return asObject(getKey(settings.clips, id));
}

/** The rigs of clip files, by the paths that the document gives them. */
export type FileRigs = Readonly<Record<string, Rig>>;

/** The path of a clip's file. Empty for the character's. */
export function fileOf({ file }: JsonObject): string {
  return typeof file === "string" ? file : "";
}

/** The rig whose animations a clip chooses from. Undefined while its file is missing or being read. */
export function sourceRigOf(clip: JsonObject, rig: Rig | undefined, files: FileRigs): Rig | undefined {
  const file = fileOf(clip);
  if (file === "") return rig;
  return Object.hasOwn(files, file) ? files[file] : undefined;
}

export function animationIn(rig: Rig | undefined, nameOrIndex: unknown): Animation | undefined {
  const wanted = typeof nameOrIndex === "string" ? nameOrIndex.normalize() : nameOrIndex;
  return rig?.animations.find(({ name }, index) => wanted === name || wanted === index);
}

/** The whole animation that a clip plays all or part of. */
export function animationOf(settings: JsonObject, id: string, rig: Rig | undefined, files: FileRigs) {
  const clip = storedClip(settings, id);
  return animationIn(sourceRigOf(clip, rig, files), clip.animation ?? id);
}

/** A clip's seconds, after its trim. */
export function lengthOf(clip: JsonObject, animation: Animation): number {
  const { start, end } = spanOf(clip, animation.duration);
  return end - start;
}

/** As `lengthOf`, and undefined for a clip whose animation is missing. */
export function durationOf(settings: JsonObject, id: string, rig: Rig | undefined, files: FileRigs) {
  const animation = animationOf(settings, id, rig, files);
  return animation && lengthOf(storedClip(settings, id), animation);
}

export function animationOptions(rig: Rig | undefined): { value: string; hint: string }[] {
  return (rig?.animations ?? []).map(({ name, duration }) => ({ value: name, hint: `${duration.toFixed(2)} s` }));
}

const byNameAndNumber = new Intl.Collator(undefined, { numeric: true });

/** The document's clips and the character's animations, by name. */
export function allClipIds(settings: JsonObject, rig: Rig | undefined): string[] {
  const ids = new Set([...Object.keys(asObject(settings.clips)), ...(rig?.animations ?? []).map(({ name }) => name)]);
  return [...ids].sort((a, b) => byNameAndNumber.compare(a, b));
}

/** Times, places and speeds are stored to three decimals, which keeps a file readable. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

/** The names of a rig's animations that another lacks. */
export function animationsOnlyIn(rig: Rig, other: Rig): string[] {
  return rig.animations.flatMap(({ name }) => (animationIn(other, name) ? [] : name));
}
