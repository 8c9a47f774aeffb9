import type { Animation, Rig } from "@animgraph/runtime";
import { rootMotionVelocity, type Stance } from "@animgraph/runtime/fit";
import { animationTitle, type RigFile } from "../clips/clip-names.ts";
import { clipIds } from "../document/edits/clips/clips.ts";
import { setEntry } from "../document/edits/settings.ts";
import { getKey, isObject, type JsonObject, withKey } from "../document/json.ts";
import type { Model } from "../document/model.ts";
import { typeOf } from "../document/nodes/node-data.ts";
import { usesIn } from "../document/references/uses.ts";
import { fileKey } from "../files/paths.ts";

/** A character's file, with the corrections that the document gives it. */
export interface PlacedFile extends RigFile {
  readonly stance: Stance;
  readonly scale: number;
}

export function refersToGraphs(model: Model): boolean {
  return [...model.nodes.values()].some((node) => typeOf(node) === "reference");
}

/** The new character's own version of an animation. `mixamo.com` in two files is not the same one. */
function counterpart({ name }: Animation, { animations }: Rig): Animation | undefined {
  const title = animationTitle(name);
  if (title === undefined) return undefined;
  return animations.find((own) => own.name === name) ?? animations.find((own) => animationTitle(own.name) === title);
}

export interface CarriedClips {
  readonly model: Model;
  /** The clips that now play another recording, the new character's own. */
  readonly replaced: readonly string[];
}

/** Points the clips that the former character gave at its file, and those of the new one's file at the character. */
export function carryClips(model: Model, former: PlacedFile, next: PlacedFile): CarriedClips {
  const replaced: string[] = [];
  const carry = (id: string, clip: JsonObject): JsonObject => {
    const { file, animation: named = id } = clip;
    if (typeof file === "string" && file !== "") {
      const isOwn = fileKey(file) === fileKey(next.path);
      return isOwn ? withKey(withKey(clip, "file", undefined), "skeleton", undefined) : clip;
    }
    const animation = former.rig.animations.find(({ name }, index) => named === name || named === index);
    if (!animation) return clip;
    const own = counterpart(animation, next.rig);
    if (!own) return withKey(clip, "file", former.path);
    let carried = own.name === named ? clip : withKey(clip, "animation", own.name === id ? undefined : own.name);
    if (own.duration !== animation.duration) {
      replaced.push(id);
      carried = withKey(carried, "trim", undefined);
    }
    // The clip keeps its root motion, and only once, where just one of the two versions is in place.
    const was = rootMotionVelocity(former.rig, animation, former.stance, former.scale);
    const is = rootMotionVelocity(next.rig, own, next.stance, next.scale);
    if (model.settings.rootMotion === undefined || !was === !is) return carried;
    return withKey(carried, "velocity", was && (clip.velocity ?? was));
  };

  // A referenced graph may play any of the character's animations.
  const used = refersToGraphs(model) ? former.rig.animations : usesIn(model, "clip");
  const carriedModel = [...new Set([...clipIds(model), ...used.map(({ name }) => name)])].reduce((result, id) => {
    const stored = getKey(model.settings.clips, id) ?? {};
    if (!isObject(stored)) return result;
    const carried = carry(id, stored);
    if (carried === stored) return result;
    return setEntry("clips", id, Object.keys(carried).length > 0 ? carried : undefined)(result);
  }, model);
  return { model: carriedModel, replaced };
}
