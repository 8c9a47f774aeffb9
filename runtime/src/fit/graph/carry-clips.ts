import { isObject } from "../../format/document.ts";
import { asObject, getKey, type JsonObject, withKey } from "../../format/json.ts";
import type { Animation, Rig } from "../../rig/rig.ts";
import { rootMotionVelocity } from "../guess/root-motion.ts";
import type { Stance } from "../guess/stance.ts";

/** A character, with the corrections that a document gives it. */
export interface PlacedRig {
  readonly rig: Rig;
  readonly stance: Stance;
  readonly scale: number;
}

/** What `carryClips` needs to know. */
export interface ClipCarrying {
  readonly former: PlacedRig & { readonly path: string };
  readonly next: PlacedRig;
  /** The former character's animations that the graph may play with no entry in `clips`. */
  readonly undeclared: readonly string[];
  /** The new character's own version of an animation, if that is to play in its place. */
  readonly counterpart?: (animation: Animation) => Animation | undefined;
}

/**
 * Points the clips that the former character gave at its file. `replaced` lists those that now play another
 * recording, the new character's own.
 */
export function carryClips(
  document: JsonObject,
  { former, next, undeclared, counterpart }: ClipCarrying,
): { document: JsonObject; replaced: string[] } {
  const replaced: string[] = [];
  const carry = (id: string, clip: unknown): unknown => {
    if (!isObject(clip) || clip.file) return clip;
    const { animation: named = id } = clip;
    const animation = former.rig.animations.find(({ name }, index) => named === name || named === index);
    if (!animation) return clip;
    const own = counterpart?.(animation);
    if (!own) return withKey(clip, "file", former.path);
    let carried = own.name === named ? clip : withKey(clip, "animation", own.name === id ? undefined : own.name);
    if (own.duration !== animation.duration) {
      replaced.push(id);
      carried = withKey(carried, "trim", undefined);
    }
    // The clip keeps its root motion, and only once, where just one of the two versions is in place.
    const was = rootMotionVelocity(former.rig, animation, former.stance, former.scale);
    const is = rootMotionVelocity(next.rig, own, next.stance, next.scale);
    if (document.rootMotion === undefined || !was === !is) return carried;
    return withKey(carried, "velocity", was && (clip.velocity ?? was));
  };

  const ids = new Set([...Object.keys(asObject(document.clips)).sort(), ...undeclared]);
  const entries = [...ids].flatMap((id) => {
    const stored = getKey(document.clips, id);
    const carried = carry(id, stored ?? {});
    return carried !== stored && Object.keys(asObject(carried)).length === 0 ? [] : [[id, carried]];
  });
  return {
    document: withKey(document, "clips", entries.length > 0 ? Object.fromEntries(entries) : undefined),
    replaced,
  };
}
