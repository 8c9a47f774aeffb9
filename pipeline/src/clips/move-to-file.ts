import type { Animation, Rig } from "@animgraph/runtime";
import { updateClip } from "../document/edits/clips/clip-settings.ts";
import { spanOf } from "../document/edits/clips/clip-trim.ts";
import { asList, asObject, getKey, type JsonObject, withKey } from "../document/json.ts";
import { applyEdits, type Edit } from "../document/model.ts";
import { readMoment } from "../document/moments.ts";
import { animationIn, fileOf, lengthOf, rounded } from "./clip-data.ts";

/** Seconds by which a time may pass the end, since times are typed rounded. */
const END_SLACK = 0.005;

/**
 * The animation of a new file that takes another's place: its namesake, or else the one at its index. That is sure
 * only where both files have as many, and every name that they share is at the same index in both.
 */
function counterpart(wanted: unknown, former: Rig | undefined, next: Rig): Animation | undefined {
  const before = animationIn(former, wanted);
  const namesake = animationIn(next, before?.name ?? wanted);
  if (namesake) return namesake;
  if (!former || !before) return !former && next.animations.length === 1 ? next.animations[0] : undefined;
  const linesUp = former.animations.every(({ name }, index) =>
    [undefined, next.animations[index]].includes(animationIn(next, name)),
  );
  const isSure = linesUp && former.animations.length === next.animations.length;
  return isSure ? next.animations[former.animations.indexOf(before)] : undefined;
}

function misfits(id: string, clip: JsonObject, animation: Animation, others: readonly unknown[]): string[] {
  const { start, end } = spanOf(clip, Infinity);
  const length = lengthOf(clip, animation);
  const late = [...asList(clip.events), ...asList(clip.markers)]
    .map(readMoment)
    .filter((moment) => (moment.end ?? moment.time) > length + END_SLACK)
    .map(({ name }) => name);
  const references = others.map((other) => asObject(getKey(other, "additive")));
  if (references.some((each) => each.clip === id && Number(each.time) > length + END_SLACK)) {
    late.push("an additive clip's reference");
  }
  const isOvercut = (end === Infinity ? start : end) > animation.duration + END_SLACK;
  return [
    ...(isOvercut ? [`The trim of ${id} reaches past the new animation's ${rounded(animation.duration)} s.`] : []),
    ...(late.length > 0 ? [`${id} now lasts ${rounded(length)} s. Past its end: ${late.join(", ")}.`] : []),
  ];
}

interface ClipFile<Read = Rig> {
  readonly path: string;
  readonly rig: Read;
}

/**
 * Points the clips of one file at another, with their ids and settings. `notes` says what the user should look at.
 * A clip whose animation is gone keeps its name, so that Problems lists it and it plays no other by accident.
 */
export function moveToFile(settings: JsonObject, former: ClipFile<Rig | undefined>, next: ClipFile) {
  const entries = Object.entries(asObject(settings.clips)).map(([id, clip]) => [id, asObject(clip)] as const);
  const clips = entries.map(([, clip]) => clip);
  const notes: string[] = [];
  let firstNoted: string | undefined;
  const unused = new Set(next.rig.animations.filter(({ name }) => !animationIn(former.rig, name)));
  const changes = entries
    .filter(([, clip]) => fileOf(clip) === former.path)
    .map(([id, clip]) => {
      const wanted = clip.animation ?? id;
      const formerName = animationIn(former.rig, wanted)?.name ?? wanted;
      const animation = counterpart(wanted, former.rig, next.rig);
      if (!animation) notes.push(`${id} has no animation in it. Choose one under Source, or remove the clip.`);
      else {
        unused.delete(animation);
        if (animation.name !== formerName) notes.push(`${id} now plays "${animation.name}".`);
        notes.push(...misfits(id, clip, animation, clips));
      }
      if (notes.length > 0) firstNoted ??= id;
      const isSame = animationIn(next.rig, wanted) === animation;
      const written = isSame ? clip.animation : (animation?.name ?? formerName);
      return updateClip(id, () => withKey(withKey(clip, "file", next.path), "animation", written));
    });
  if (former.rig && unused.size > 0) {
    notes.push(`New in it, under Add: ${[...unused].map(({ name }) => name).join(", ")}.`);
  }
  const change: Edit = (model) => applyEdits(model, changes);
  return { change, notes, firstNoted };
}
