// A clip's `velocity` is in metres with +Z forward, so it has to follow the settings that put the clip there.
import { changeVelocities, type Stance, scaleVelocities, upright } from "@animgraph/runtime/fit";
import { getKey, type JsonObject } from "../../json.ts";
import type { Edit } from "../../model.ts";
import { storedScale, storedStance } from "../../stored-settings.ts";
import { withSettings } from "../settings.ts";

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
] as const;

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
    const turn = (velocity: readonly number[], clip: unknown) =>
      turned(velocity, stanceOf(clip, before), stanceOf(clip, after));
    const growth = storedScale(after) / storedScale(before);
    return withSettings(edited, scaleVelocities(changeVelocities(after, turn), growth));
  };
}
