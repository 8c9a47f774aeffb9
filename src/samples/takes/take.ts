import { MathUtils } from "three";
import type { Clip } from "../clips/index.ts";
import { KEYS_PER_SECOND } from "../facts.ts";
import { curve, type Key } from "../motion/curves.ts";
import { withinReach } from "../motion/footsteps.ts";
import { legLength, placeLeg } from "../motion/leg.ts";
import type { Pose } from "../pose.ts";
import { SIDES, type Side, turn } from "../skeleton.ts";
import { bodyPose, type Footwork } from "./body.ts";
import type { DanceCard } from "./dance-cards.ts";
import { type Foot, footAt } from "./feet.ts";
import { type Plants, planFootprints } from "./footprints.ts";
import { type Path, type PathPoint, planPath } from "./path.ts";
import { envelope, smoothed, valueAt } from "./signals.ts";

type Feet = Readonly<Record<Side, Foot>>;

/** Degrees. A planted knee is never straighter than this, as it would snap on the way in or out. */
const LEAST_KNEE_BEND = { walking: 9, running: 25 };

/** Keys of the gait's phase by frame: each landing is half a cycle after the other foot's. */
function phaseKeys(plants: Plants): Key[] {
  const steps = SIDES.flatMap((side) =>
    plants[side].slice(1).map(({ land }, index) => ({ side, land, lift: plants[side][index]!.lift })),
  ).sort((a, b) => a.land - b.land);
  let phase = 0;
  return steps.flatMap(({ side, land, lift }, index): Key[] => {
    const offset = side === "L" ? 0 : 0.5;
    phase = Math.floor(phase - offset) + 1 + offset;
    const isFirst = lift - (steps[index - 1]?.land ?? -Infinity) > 10;
    const isLast = (steps[index + 1]?.lift ?? Infinity) - land > 10;
    const keys: Key[] = [[land, phase]];
    if (isFirst) keys.unshift([lift - 3, phase - 0.4]);
    if (isLast) keys.push([land + 6, phase + 0.09]);
    return keys;
  });
}

function followFeet(plants: Plants, feet: readonly Feet[]): Footwork[] {
  const keys = phaseKeys(plants);
  const supports = smoothed(
    feet.map(({ L, R }) => Number(L.planted) - Number(R.planted)),
    0.25,
  );
  const yaws = smoothed(
    feet.map(({ L, R }) => (L.toeOut - R.toeOut) / 2),
    0.1,
  );
  // The weight moves before the foot lifts.
  return yaws.map((yaw, frame) => ({ phase: curve(keys, frame), support: valueAt(supports, frame + 2), yaw }));
}

/** A body that pushes hard along the floor bounces less. */
function dampBounce(poses: readonly Pose[], path: Path): void {
  const levels = smoothed(
    poses.map(({ hipsPosition }) => hipsPosition.y),
    0.25,
  );
  for (const [frame, { hipsPosition }] of poses.entries()) {
    hipsPosition.y = MathUtils.lerp(hipsPosition.y, valueAt(levels, frame), valueAt(path, frame).lean.length());
  }
}

/** How far the hips must sink for the planted feet to be in reach. */
function sinking(pose: Pose, feet: Feet, { effort }: PathPoint): number {
  const longest = legLength(MathUtils.lerp(LEAST_KNEE_BEND.walking, LEAST_KNEE_BEND.running, effort));
  const depths = SIDES.filter((side) => feet[side].planted).map((side) => {
    const { x, y, z } = pose.position(`thigh.${side}`).sub(feet[side].ankle);
    return y - Math.sqrt(longest ** 2 - x ** 2 - z ** 2);
  });
  return Math.max(0, ...depths);
}

/** The mannequin follows a dance card. Its root is on the path, and its feet are on their footprints. */
export function performTake(name: string, card: DanceCard): Clip {
  const path = planPath(card);
  const plants = planFootprints(path);
  const feet = path.map((_, frame) => ({
    L: footAt(path, "L", plants.L, frame),
    R: footAt(path, "R", plants.R, frame),
  }));
  const poses = followFeet(plants, feet).map((footwork, frame) => bodyPose(path, frame, footwork));
  dampBounce(poses, path);
  const depths = envelope(
    poses.map((pose, frame) => sinking(pose, valueAt(feet, frame), valueAt(path, frame))),
    0.2,
  );

  for (const [frame, pose] of poses.entries()) {
    pose.hipsPosition.y -= valueAt(depths, frame);
    for (const side of SIDES) {
      const foot = valueAt(feet, frame)[side];
      const reached = foot.planted ? foot : withinReach(foot, pose.position(`thigh.${side}`));
      placeLeg(pose, side, { ...reached, kneeOut: 0.7 * foot.toeOut });
    }
    const { position, facing } = valueAt(path, frame);
    pose.rootPosition.copy(position);
    pose.rotate("root", turn(0, facing, 0));
  }
  const last = poses.length - 1;
  return { name, duration: last / KEYS_PER_SECOND, quantized: true, poseAt: (phase) => valueAt(poses, phase * last) };
}
