// A clip's `velocity` is in metres with +Z forward, so it has to follow the settings that put the clip there.
import { type Stance, upright } from "@animgraph/runtime/fit";
import { asList, asObject, getKey, type JsonObject, sameJson, withKey } from "../../json.ts";
import { applyEdits, type Edit } from "../../model.ts";
import { storedScale, storedStance } from "../../stored-settings.ts";
import { setEntry } from "../settings.ts";

/** Digits and not decimals, so that a speed survives a scale of 0.001 and the way back. */
const DIGITS = 6;

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
] as const;

/** A velocity that is not a list of numbers is left for the user to correct. */
function changeVelocities(change: (velocity: readonly number[], clip: unknown) => readonly number[]): Edit {
  return (model) =>
    Object.entries(asObject(model.settings.clips)).reduce((result, [id, clip]) => {
      const velocity = asList(getKey(clip, "velocity"));
      if (velocity.length !== AXES.length || !velocity.every((part) => typeof part === "number")) return result;
      const changed = change(velocity, clip);
      return sameJson(changed, velocity) ? result : setEntry("clips", id, withKey(clip, "velocity", changed))(result);
    }, model);
}

/** Keeps the feet of clips that are authored in place from sliding when the character's size changes. */
export function scaleVelocities(factor: number): Edit {
  return changeVelocities((velocity) =>
    factor === 1 ? velocity : velocity.map((part) => Number((part * factor).toPrecision(DIGITS))),
  );
}

/** A retargeted clip goes the way that its skeleton faces, whichever way the character does. */
function stanceOf(clip: unknown, settings: JsonObject): Stance {
  const name = getKey(clip, "skeleton");
  const skeleton = typeof name === "string" ? getKey(settings.skeletons, name) : undefined;
  return storedStance(skeleton === undefined || getKey(skeleton, "retarget") === false ? settings : skeleton);
}

function turned(velocity: readonly number[], from: Stance, to: Stance): number[] {
  const [x = 0, y = 0, z = 0] = AXES.map((axis) =>
    upright(axis, from).reduce((sum, part, at) => sum + part * velocity[at]!, 0),
  );
  // Adding zero turns -0 into 0.
  return upright([x, y, z], to).map((part) => part + 0);
}

/** Makes an edit of `scale`, `up` or `facing`, the character's or a skeleton's, and has the clips' velocities follow. */
export function withVelocitiesFollowing(edit: Edit): Edit {
  return (model) => {
    const edited = edit(model);
    const [before, after] = [model.settings, edited.settings];
    return applyEdits(edited, [
      changeVelocities((velocity, clip) => turned(velocity, stanceOf(clip, before), stanceOf(clip, after))),
      scaleVelocities(storedScale(after) / storedScale(before)),
    ]);
  };
}
