// A captured take starts anywhere and faces any way, so its heading tells nothing of how its skeleton stands.
import type { Up } from "../../format/document.ts";
import { uprightRotation } from "../../rig/correction.ts";
import { minus } from "../../rig/math.ts";
import { distance } from "../../rig/measures.ts";
import { NO_TRANSFORM } from "../../rig/pose.ts";
import type { Animation, Quaternion, Rig } from "../../rig/rig.ts";
import { momentsOf, posesAt, spreadOver } from "../../rig/standing/moments.ts";
import { readBody } from "../body/read-body.ts";
import { movingAnimations } from "./measure-own.ts";

const MOMENTS = 12;
const MOST_CLIPS = 6;
/** In legs: the least that counts as going somewhere, and the most that hips sway beside a straight path. */
const LEAST_TRAVEL = 1.5;
const MOST_SWAY = 0.15;

/** Whether an animation goes somewhere, and not straight along an axis or a diagonal as an animator's cycle does. */
export function roams(rig: Rig, { tracks, duration }: Animation, upright: Quaternion): boolean {
  const { hips, left } = readBody(rig);
  const { foot } = left;
  if (hips === undefined || foot === undefined) return false;
  const poses = posesAt(rig, tracks, momentsOf(duration, MOMENTS), { ...NO_TRANSFORM, r: upright });
  const leg = Math.max(...poses.map((pose) => distance(pose[hips]!.t, pose[foot]!.t)));
  const path = poses.map((pose) => minus(pose[hips]!.t, poses[0]![hips]!.t));
  const followsLine = (angle: number) =>
    path.every(([x, , z]) => Math.abs(x * Math.cos(angle) - z * Math.sin(angle)) < MOST_SWAY * leg);
  return (
    path.some(([x, , z]) => Math.hypot(x, z) > LEAST_TRAVEL * leg) &&
    ![0, 1, 2, 3].some((eighths) => followsLine((eighths * Math.PI) / 4))
  );
}

export function onlyRoams(rig: Rig, up: Up): boolean {
  const animations = spreadOver(movingAnimations(rig), MOST_CLIPS);
  const upright = uprightRotation({ up, facing: "+z" });
  return animations.length > 0 && animations.every((animation) => roams(rig, animation, upright));
}
