import { MathUtils, Quaternion } from "three";
import { RUN, WALK } from "../clips/gaits.ts";
import { idlePose } from "../clips/standing.ts";
import { wave } from "../motion/curves.ts";
import { type Gait, gaitUpperBody } from "../motion/gait.ts";
import { type Angles, orientTrunk } from "../motion/upper-body.ts";
import type { Pose } from "../pose.ts";
import { SIDES, turn } from "../skeleton.ts";
import type { Path } from "./path.ts";
import { framesIn, valueAt } from "./signals.ts";

const { clamp, smoothstep } = MathUtils;

const JOG: Gait = {
  ...RUN,
  stance: 0.36,
  hips: { ...RUN.hips, crouch: 0.045, lowest: 0.17, pitch: 6, twist: 5 },
  shoulders: { pitch: 8, twist: 9 },
  arms: { ...RUN.arms, swing: { mean: -12, amount: 24, peak: 0.44 }, elbow: { mean: 86, amount: 10, peak: 0.47 } },
};

/** Seconds. A standing take of one whole `FIDGET` is a loop. */
const [BREATH, FIDGET] = [4, 8];

/** What the feet are doing, which the body follows. */
export interface Footwork {
  /** The gait's phase: whole as the left foot lands. */
  readonly phase: number;
  /** From 1 with the weight on the left foot to -1 on the right. */
  readonly support: number;
  /** Degrees by which the feet point to the left of the path's facing. */
  readonly yaw: number;
}

function turnTrunk(pose: Pose, whole: Quaternion, hips: Angles, shoulders: Angles, head: Angles): void {
  orientTrunk(
    pose,
    whole
      .clone()
      .multiply(turn(...hips))
      .multiply(pose.orientation("hips")),
    whole
      .clone()
      .multiply(turn(...shoulders))
      .multiply(pose.orientation("upperChest")),
    // The head stays nearly level, to keep the horizon still.
    new Quaternion()
      .slerp(whole, 0.4)
      .multiply(turn(...head))
      .multiply(pose.orientation("head")),
  );
}

/** Breathes, shifts its weight from foot to foot, and glances about. */
function standingPose(seconds: number): Pose {
  const pose = idlePose(seconds / BREATH);
  const phase = seconds / FIDGET;
  const shift = Math.tanh(1.6 * wave(phase, 0.25));
  const glance = Math.tanh(2.5 * wave(phase, 0.35) * wave(phase, 0.1, 2) ** 2);
  pose.hipsPosition.x = 0.036 * shift;
  pose.hipsPosition.y -= 0.003;
  turnTrunk(pose, new Quaternion(), [0, 0, 3 * shift], [0, 2 * glance, 0.4 * shift], [0, 9 * glance, 0]);
  return pose;
}

/** Everything from the hips up at a frame, as the path's point sees it. */
export function bodyPose(path: Path, frame: number, { phase, support, yaw }: Footwork): Pose {
  const { speed, pace, effort, facing, lean, turnRate } = valueAt(path, frame);
  const stride = Math.max((speed + pace) / 2, Math.abs(turnRate) / 500);
  const walking = Math.sin((Math.PI / 2) * Math.min(stride / WALK.speed, 1));
  const pose = standingPose(frame / framesIn(1));
  pose.blend(gaitUpperBody(WALK, phase), walking);
  pose.blend(gaitUpperBody(JOG, phase), effort);
  pose.blend(gaitUpperBody(RUN, phase), effort * smoothstep(stride, 2.6, RUN.speed));
  pose.hipsPosition.x += 0.04 * support * (1 - walking);
  // The knees give, to push against the floor.
  pose.hipsPosition.y -= 0.07 * lean.lengthSq() + 0.012 * Math.tanh(Math.abs(turnRate) / 100);

  const tilt = lean.clone().applyQuaternion(turn(0, -facing, 0));
  // A braking body sits back on its legs, and keeps its trunk over them.
  const pitch = tilt.z * (tilt.z > 0 ? 30 : 16);
  const lead = (seconds: number, most: number) =>
    most * Math.tanh((valueAt(path, frame + framesIn(seconds)).facing - facing) / most);
  turnTrunk(
    pose,
    turn(pitch, 0, -26 * tilt.x),
    [0, clamp(0.4 * yaw, -20, 20), 0],
    [8 * tilt.lengthSq(), 0.7 * lead(0.1, 30), 0],
    [0, lead(0.27, 55), 0],
  );
  // The arms go out for balance.
  const spread = 5 * Math.tanh(Math.abs(turnRate) / 200) + 12 * lean.lengthSq() * effort;
  for (const side of SIDES) {
    pose.rotate(`upperArm.${side}`, turn(0, 0, spread, side).multiply(pose.rotation(`upperArm.${side}`)));
  }
  return pose;
}
