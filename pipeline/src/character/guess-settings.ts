import type { Rig } from "@animgraph/runtime";
import { setSetting, withSettings } from "../document/edits/settings.ts";
import { getKey, type JsonObject, withKey } from "../document/json.ts";
import type { Edit } from "../document/model.ts";
import { fillPairs } from "../document/edits/mirror-pairs.ts";
import { lineage, nameOf } from "../../../runtime/src/fit/body/hierarchy.ts";
import { readBody } from "../../../runtime/src/fit/body/read-body.ts";
import { guessScale, guessStance, sizeOf, withStance } from "../../../runtime/src/fit/stance.ts";
import { travelOf } from "../../../runtime/src/fit/root-motion.ts";

/** How far a joint has to go in one clip, as a share of the body's size. Hips also move in a fall or a lunge. */
const LEAST_TRAVEL = { root: 0.05, hips: 0.4 };

function travels(rig: Rig, joints: readonly number[], share: number): boolean {
  const [stance, least] = [guessStance(rig), share * sizeOf(rig)];
  return rig.animations.some((animation) => Math.hypot(...travelOf(rig, stance, animation, joints)) > least);
}

/** The root, unless there is none or the character's clips travel on its hips alone. */
export function guessRootMotion(rig: Rig): JsonObject | undefined {
  const { root, hips } = readBody(rig);
  if (hips === undefined) return undefined;
  const useRoot =
    root !== undefined &&
    (travels(rig, lineage(rig, root), LEAST_TRAVEL.root) || !travels(rig, [hips], LEAST_TRAVEL.hips));
  // Hips twist with every step, which is no change of heading.
  return useRoot ? { joint: nameOf(rig, root) } : { joint: nameOf(rig, hips), yaw: false };
}

export function storedScale(settings: JsonObject): number {
  return typeof settings.scale === "number" && settings.scale > 0 ? settings.scale : 1;
}

/** Guesses those of `scale`, `up`, `facing`, `rootMotion` and the mirror pairs that the document leaves out. */
export function guessSettings(rig: Rig): Edit {
  return (model) => {
    const scale = guessScale(rig);
    const guesses = withStance({ scale: scale === 1 ? undefined : scale }, guessStance(rig));
    const settings = Object.entries(guesses).reduce(
      (result, [key, value]) => withKey(result, key, getKey(result, key) ?? value),
      model.settings,
    );
    const rootMotion = settings.rootMotion ?? guessRootMotion(rig);
    return fillPairs(rig)(setSetting("rootMotion", rootMotion)(withSettings(model, settings)));
  };
}
