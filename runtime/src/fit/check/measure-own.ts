// Measures a file's own clips on its own skeleton.
import { minus, plus, times } from "../../rig/math.ts";
import type { Animation, Rig, Vector3 } from "../../rig/rig.ts";
import { median, momentsOf, posesAt } from "../../rig/standing/moments.ts";
import { centre, type Pose } from "../../rig/standing/posture.ts";
import { plainest } from "./clip-kinds.ts";
import { clearance, type Figure, floorGaps } from "./figure.ts";

export interface OwnClip {
  readonly name: string;
  readonly poses: readonly Pose[];
  /** How far its feet stay above the floor, or below it, in legs. */
  readonly clearance: number;
  /** The way that its planted feet carry the body, if they steadily do. */
  readonly travel: Vector3 | undefined;
}

const MOST_CLIPS = 5;
const MOMENTS = 12;
const STEP_SECONDS = 1 / 60;
/** In legs, and in legs a second. */
const LEAST_LIFT = 0.03;
const SLOWEST_GAIT = 0.5;
/** The share of a gait's movement that goes one way. */
const STEADINESS = 0.75;

function travelOf(poses: readonly Pose[], later: readonly Pose[], { frame, standing, soles, leg }: Figure) {
  const lifts = soles.map((joints) => poses.map((pose) => clearance(pose, standing, joints)));
  // A body that sways over feet that stay down goes nowhere.
  if (lifts.filter((heights) => Math.max(...heights) - Math.min(...heights) > LEAST_LIFT * leg).length < 2)
    return undefined;
  const steps = frame.feet.flatMap((foot, at) => {
    const heights = lifts[at]!;
    const ahead = (pose: Pose) => minus(centre(pose, frame.thighs), pose[foot]!.t);
    const planted = heights.toSorted((a, b) => a - b)[Math.floor(MOMENTS / 4)]!;
    return poses.flatMap((pose, moment): Vector3[] => {
      const [x, , z] = minus(ahead(later[moment]!), ahead(pose));
      return heights[moment]! <= planted ? [[x, 0, z]] : [];
    });
  });
  const mean = times(steps.reduce(plus, [0, 0, 0]), 1 / steps.length);
  const lengths = steps.map((step) => Math.hypot(...step));
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / steps.length;
  const isGait = median(lengths) > SLOWEST_GAIT * leg * STEP_SECONDS && Math.hypot(...mean) > STEADINESS * meanLength;
  return isGait ? mean : undefined;
}

function measureOwnClip(rig: Rig, { name, tracks, duration }: Animation, figure: Figure): OwnClip {
  const moments = momentsOf(duration, MOMENTS);
  const poses = posesAt(rig, tracks, moments, figure.top);
  const later = posesAt(
    rig,
    tracks,
    moments.map((time) => time + STEP_SECONDS),
    figure.top,
  );
  const least = Math.min(...floorGaps(poses, figure.standing, figure.soles));
  return { name, poses, clearance: least / figure.leg, travel: travelOf(poses, later, figure) };
}

export function movingAnimations({ animations }: Rig): Animation[] {
  return animations.filter(({ tracks }) => tracks.some(({ channel }) => channel !== "morph"));
}

/** A few of the rig's clips, the plainest first. */
export function measureOwnClips(rig: Rig, figure: Figure): OwnClip[] {
  return plainest(movingAnimations(rig), ({ name }) => name, MOST_CLIPS).map((each) =>
    measureOwnClip(rig, each, figure),
  );
}
