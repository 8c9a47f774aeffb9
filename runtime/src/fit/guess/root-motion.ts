import type { RootMotionData } from "../../format/document.ts";
import { byAxis, minus } from "../../rig/math.ts";
import type { Animation, Rig, Vector3 } from "../../rig/rig.ts";
import { isBelow, lineage } from "../body/hierarchy.ts";
import { readBody } from "../body/read-body.ts";
import { restPosition, sum } from "../body/rest-pose.ts";
import { sizeOf } from "./size.ts";
import { guessStance, type Stance, upright } from "./stance.ts";

/** How far a joint has to go in one clip, as a share of the body's size. Hips also move in a fall or a lunge. */
const LEAST_DISTANCE = { root: 0.05, hips: 0.4 };
/** An animation that ends within this share of the body's size from its start is in place. */
const IN_PLACE = 0.1;

/** How far some joints' keys take the body over the floor in one animation: to its left and forward, in file units. */
function displacement(rig: Rig, stance: Stance, { tracks }: Animation, joints: readonly number[]): Vector3 {
  const steps = tracks
    .filter(({ channel, target }) => channel === "translation" && joints.includes(target))
    .map(({ target, values, interpolation }) => {
      // A cubic key has a tangent on each side of its value.
      const margin = interpolation === "cubic" ? 3 : 0;
      const at = (start: number) =>
        restPosition(
          rig,
          rig.joints[target]!.parent,
          byAxis((axis) => values[start + axis] ?? 0),
        );
      return minus(at(values.length - 3 - margin), at(margin));
    });
  const [x, , z] = upright(sum(steps), stance);
  return [x, 0, z];
}

function movesBody(rig: Rig, joints: readonly number[], share: number): boolean {
  const [stance, least] = [guessStance(rig), share * sizeOf(rig)];
  return rig.animations.some((animation) => Math.hypot(...displacement(rig, stance, animation, joints)) > least);
}

/** A document's `rootMotion` for taking it from this joint. Hips twist with every step, so they give no yaw. */
export function rootMotionFrom(rig: Rig, joint: string): RootMotionData {
  const { root, hips } = readBody(rig);
  const index = rig.joints.findIndex(({ name }) => name === joint);
  return hips !== undefined && index !== root && !isBelow(rig, hips, index) ? { joint, yaw: false } : { joint };
}

/** The root, unless there is none or the character's clips keep their root motion in the hips. */
export function guessRootMotion(rig: Rig): RootMotionData | undefined {
  const { root, hips } = readBody(rig);
  if (hips === undefined) return root === undefined ? undefined : { joint: rig.joints[root]!.name };
  const useRoot =
    root !== undefined &&
    (movesBody(rig, lineage(rig, root), LEAST_DISTANCE.root) || !movesBody(rig, [hips], LEAST_DISTANCE.hips));
  return useRoot ? { joint: rig.joints[root]!.name } : { joint: rig.joints[hips]!.name, yaw: false };
}

/**
 * An animation's mean velocity over the floor, in metres a second, with +Z forward. Undefined for one in place.
 *
 * @param scale Metres per unit of the file.
 */
export function rootMotionVelocity(
  rig: Rig,
  animation: Animation,
  stance: Stance,
  scale: number,
): number[] | undefined {
  const moved = displacement(rig, stance, animation, lineage(rig, readBody(rig).hips));
  if (Math.hypot(...moved) <= IN_PLACE * sizeOf(rig)) return undefined;
  return moved.map((part) => (part * scale) / animation.duration);
}
