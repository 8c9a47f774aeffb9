// What follows from one take's survey. Lengths are in the body's size.
import {
  FACING,
  FOOT_POSITIONS,
  FOOT_VELOCITIES,
  HIP_HEIGHT,
  HIP_VELOCITY,
  LOOK_AHEAD,
  PATH,
  SAMPLES,
} from "./features.ts";
import { FEATURE_COUNT } from "./search-index.ts";
import { MARGIN, type RootTrack, smoothRoot } from "./smooth-root.ts";
import { CHANNELS, FRAME_RATE, HAND_HEIGHT, HEADING, HIP, BALLS, HEELS, SURVEY_STEPS, type Survey } from "./survey.ts";

/** A frame's root: where it is in the studio, and where it will be after `LOOK_AHEAD`, seen from itself. */
export const ROOT_X = 0;
export const ROOT_Z = 1;
export const ROOT_HEADING = 2;
export const AHEAD_X = 3;
export const AHEAD_Z = 4;
export const AHEAD_TURN = 5;
export const ROOT_STRIDE = 6;

/** A frame's flags: whether the left foot is on the floor, then the right, and whether the capture jumps after it. */
export const LEFT_PLANTED = 1;
export const BREAKS = 4;

/** No body moves or turns this far from one frame to the next. A T-pose before the motion does. */
const LONGEST_MOVE = 0.6;
const WIDEST_TURN = 1;
const HIGHEST_HAND_MOVE = 0.4;
const AHEAD_FRAMES = LOOK_AHEAD * FRAME_RATE;
/** A take loops if its last frame is this near its first. */
const SAME_POSE = 0.02;
/** A foot lands when it is slower than the first speed and lifts at the second, each with a share of the body's. */
const LANDING = { speed: 0.35, share: 0.25, height: 0.03 };
const LIFTING = { speed: 0.6, share: 0.35, height: 0.05 };

function breaksAfter(survey: Survey, frame: number): boolean {
  const at = frame * CHANNELS;
  const change = (channel: number) => Math.abs(survey[at + CHANNELS + channel]! - survey[at + channel]!) / SURVEY_STEPS;
  const moves = (point: number) => change(point) ** 2 + change(point + 1) ** 2 + change(point + 2) ** 2;
  return moves(HIP) > LONGEST_MOVE ** 2 || change(HEADING) > WIDEST_TURN || change(HAND_HEIGHT) > HIGHEST_HAND_MOVE;
}

/** Even a sprint has a foot on the floor for more than this share of its frames. */
const GROUNDED = 0.25;

function floorOf(survey: Survey): number {
  const heightOf = (at: number) => Math.min(survey[at + HEELS + 1]!, survey[at + BALLS + 1]!);
  const moveOf = (at: number) => {
    const next = at + CHANNELS < survey.length ? at + CHANNELS : at;
    const change = (channel: number) => survey[next + channel]! - survey[at + channel]!;
    return change(BALLS) ** 2 + change(BALLS + 2) ** 2;
  };
  const floorBy = (height: (left: number, right: number) => number) => {
    const heights = new Int32Array(survey.length / CHANNELS).map((_, frame) =>
      height(frame * CHANNELS, frame * CHANNELS + 3),
    );
    return heights.sort()[Math.floor(GROUNDED * heights.length)]! / SURVEY_STEPS;
  };
  const lower = floorBy((left, right) => Math.min(heightOf(left), heightOf(right)));
  const slower = floorBy((left, right) => heightOf(moveOf(left) <= moveOf(right) ? left : right));
  // A long foot on a short leg digs in as it swings. A floor under that would leave the planted one in the air.
  return slower - lower > LANDING.height ? slower : lower;
}

function endsAsItStarts(survey: Survey, last: number): boolean {
  const poseAt = (frame: number) => {
    const value = (channel: number) => survey[frame * CHANNELS + channel]! / SURVEY_STEPS;
    const [sine, cosine] = [Math.sin(value(HEADING)), Math.cos(value(HEADING))];
    const feet = [HEELS, HEELS + 3].flatMap((foot) => {
      const [x, z] = [value(foot) - value(HIP), value(foot + 2) - value(HIP + 2)];
      return [x * cosine - z * sine, value(foot + 1), z * cosine + x * sine];
    });
    return [...feet, value(HIP + 1), value(HAND_HEIGHT)];
  };
  const [start, end] = [poseAt(0), poseAt(last)];
  return last > 1 && Math.hypot(...start.map((value, at) => value - end[at]!)) < SAME_POSE;
}

/** Works out a take's frames and their features, stretch by stretch between the places where its capture jumps. */
export class Take {
  readonly count: number;
  /** The seconds from one frame to the next. */
  readonly step: number;
  readonly loops: boolean;
  /** How high its planted feet are. A capture often floats or sinks by a few centimetres. */
  readonly floor: number;
  readonly roots: Float32Array;
  readonly flags: Uint8Array;
  readonly speeds: Float32Array;
  readonly handHeights: Float32Array;
  readonly hipHeights: Float32Array;

  /** @param features Gets `FEATURE_COUNT` numbers for each frame. */
  constructor(survey: Survey, duration: number, features: Float32Array) {
    const count = (this.count = survey.length / CHANNELS);
    this.step = count > 1 ? duration / (count - 1) : 1;
    this.floor = floorOf(survey);
    this.roots = new Float32Array(count * ROOT_STRIDE);
    this.flags = Uint8Array.from({ length: count }, (_, at) =>
      at + 1 < count && breaksAfter(survey, at) ? BREAKS : 0,
    );
    this.speeds = new Float32Array(count);
    this.handHeights = this.speeds.map((_, frame) => survey[frame * CHANNELS + HAND_HEIGHT]! / SURVEY_STEPS);
    this.hipHeights = this.speeds.map((_, frame) => survey[frame * CHANNELS + HIP + 1]! / SURVEY_STEPS - this.floor);
    this.loops = !this.flags.includes(BREAKS) && endsAsItStarts(survey, count - 1);
    for (let first = 0, last = 0; last < count; last++) {
      if (last + 1 < count && this.flags[last] !== BREAKS) continue;
      const root = smoothRoot(survey, first, last, this.loops);
      for (let frame = first; frame <= last; frame++) {
        this.writePath(features, frame, root, MARGIN + frame - first);
        this.writePose(features, frame, survey, Math.max(first, frame - 1), Math.min(last, frame + 1));
      }
      first = last + 1;
    }
    for (const side of [0, 1]) this.findContacts(survey, side);
  }

  private writePath(features: Float32Array, frame: number, { x, z, heading }: RootTrack, at: number): void {
    const { roots } = this;
    const [row, root] = [frame * FEATURE_COUNT, frame * ROOT_STRIDE];
    const [sine, cosine] = [Math.sin(heading[at]!), Math.cos(heading[at]!)];
    for (let sample = 0; sample < SAMPLES; sample++) {
      const then = at + AHEAD_FRAMES * (sample + 1);
      const [dx, dz, turn] = [x[then]! - x[at]!, z[then]! - z[at]!, heading[then]! - heading[at]!];
      features[row + PATH + 2 * sample] = dx * cosine - dz * sine;
      features[row + PATH + 2 * sample + 1] = dz * cosine + dx * sine;
      features[row + FACING + 2 * sample] = Math.sin(turn);
      features[row + FACING + 2 * sample + 1] = Math.cos(turn);
    }
    roots[root + ROOT_X] = x[at]!;
    roots[root + ROOT_Z] = z[at]!;
    roots[root + ROOT_HEADING] = heading[at]!;
    roots[root + AHEAD_X] = features[row + PATH]!;
    roots[root + AHEAD_Z] = features[row + PATH + 1]!;
    roots[root + AHEAD_TURN] = heading[at + AHEAD_FRAMES]! - heading[at]!;
    this.speeds[frame] = Math.sqrt((x[at + 1]! - x[at - 1]!) ** 2 + (z[at + 1]! - z[at - 1]!) ** 2) / (2 * this.step);
  }

  /** Velocities are measured from the frame `before` to the one `after`. */
  private writePose(features: Float32Array, frame: number, survey: Survey, before: number, after: number): void {
    const [row, root] = [frame * FEATURE_COUNT, frame * ROOT_STRIDE];
    const heading = this.roots[root + ROOT_HEADING]!;
    const [sine, cosine] = [Math.sin(heading), Math.cos(heading)];
    const put = (feature: number, x: number, y: number, z: number) => {
      features[row + feature] = x * cosine - z * sine;
      features[row + feature + 1] = y;
      features[row + feature + 2] = z * cosine + x * sine;
    };
    const place = (channel: number) => survey[frame * CHANNELS + channel]! / SURVEY_STEPS;
    const perSecond = 1 / (SURVEY_STEPS * this.step * Math.max(1, after - before));
    const rate = (channel: number) =>
      (survey[after * CHANNELS + channel]! - survey[before * CHANNELS + channel]!) * perSecond;
    for (let side = 0; side < 2; side++) {
      const foot = HEELS + 3 * side;
      const [x, z] = [place(foot) - this.roots[root + ROOT_X]!, place(foot + 2) - this.roots[root + ROOT_Z]!];
      put(FOOT_POSITIONS + 3 * side, x, place(foot + 1) - this.floor, z);
      put(FOOT_VELOCITIES + 3 * side, rate(foot), rate(foot + 1), rate(foot + 2));
    }
    put(HIP_VELOCITY, rate(HIP), rate(HIP + 1), rate(HIP + 2));
    features[row + HIP_HEIGHT] = this.hipHeights[frame]!;
  }

  /** A foot rolls from its heel to its ball, so the slower of the two tells whether it is planted. */
  private findContacts(survey: Survey, side: number): void {
    const { count, flags } = this;
    const [heel, ball] = [HEELS + 3 * side, BALLS + 3 * side];
    let isPlanted = true;
    // A loop starts as it ends, which the first lap finds out.
    for (let lap = this.loops ? 0 : 1; lap < 2; lap++) {
      for (let frame = 0; frame < count; frame++) {
        const at = CHANNELS * (frame + 1 < count && !(flags[frame]! & BREAKS) ? frame : Math.max(0, frame - 1));
        const next = Math.min(at + CHANNELS, survey.length - CHANNELS);
        const move = (point: number) =>
          (survey[next + point]! - survey[at + point]!) ** 2 +
          (survey[next + point + 2]! - survey[at + point + 2]!) ** 2;
        const pace = Math.sqrt(Math.min(move(heel), move(ball))) / (SURVEY_STEPS * this.step);
        const height = Math.min(survey[at + heel + 1]!, survey[at + ball + 1]!) / SURVEY_STEPS - this.floor;
        const limits: typeof LANDING = isPlanted ? LIFTING : LANDING;
        isPlanted = pace < limits.speed + limits.share * this.speeds[frame]! && height < limits.height;
        if (isPlanted && lap === 1) flags[frame]! |= LEFT_PLANTED << side;
      }
    }
  }
}
