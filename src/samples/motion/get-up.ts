import { MathUtils, type Quaternion, Vector3 } from "three";
import { Pose } from "../pose.ts";
import { JOINTS, type Side, SIDES, sideSign, turn } from "../skeleton.ts";
import { armJoints, orientHand, reachArm } from "./arm.ts";
import { curve, type Key } from "./curves.ts";
import { placeLeg, SHIN, THIGH } from "./leg.ts";
import { orientTrunk, placeArm } from "./upper-body.ts";

export const GET_UP_SECONDS = 2.6;
const UPPER_BODY = JOINTS.map(({ name }) => name).filter((name) => !/^(root|hips|thigh|shin|foot|toe)/.test(name));
/** An arm's length is eased from the first towards the second, so that no elbow snaps straight. */
const [EASY_REACH, FULL_REACH] = [0.533, 0.543];

/** Keys of three numbers each. */
export type Track = readonly (readonly [time: number, a: number, b: number, c: number])[];

interface LegKeys {
  readonly ankle: Track;
  /** Pitch, toe out and toe bend. */
  readonly foot: Track;
  /** How far the knee has fallen outward. */
  readonly splay?: readonly Key[];
  /** At 1, the foot hangs from the shin and ignores `foot`. */
  readonly slack?: readonly Key[];
  /** At a weight of 1 the knee is on this spot, and the hips and the ankle give way to keep it there. */
  readonly kneel?: { readonly on: Vector3; readonly weight: readonly Key[] };
}

interface ArmKeys {
  /** Swing, spread and elbow, while the hand leans on nothing. */
  readonly free: Track;
  /** How far forward the shoulder is pushed. */
  readonly reach?: readonly Key[];
  /** At 1, the hand is where `wrist`, `hand` and `elbow` put it. */
  readonly onFloor: readonly Key[];
  readonly wrist: Track;
  /** Pitch, fingers out and roll, from a hand that points forward with its palm down. */
  readonly hand: Track;
  /** The way that the elbow points. */
  readonly elbow: Track;
  /** At 1, the hand pushes on the knee of its own side. */
  readonly onKnee?: readonly Key[];
  /** For a hand that holds something, and so never opens. */
  readonly grip?: number;
}

/**
 * A clip in which hands, knees and feet carry the body in turn. Places are on the floor, and not relative to the
 * root, so a support stays put for as long as its keys repeat. Seconds, metres and degrees.
 */
export interface GetUp {
  readonly hips: Track;
  /** Pitch, twist about the spine, and lean to the right. */
  readonly pelvis: Track;
  readonly chest: Track;
  readonly head: Track;
  readonly legs: Readonly<Record<Side, LegKeys>>;
  readonly arms: Readonly<Record<Side, ArmKeys>>;
  /** From this time on, the upper body fades into the standing pose. Hips and legs are keyed to end in it. */
  readonly settlesFrom: number;
}

function valuesAt(track: Track, time: number): [number, number, number] {
  const column = (index: 1 | 2 | 3) =>
    curve(
      track.map((key) => [key[0], key[index]]),
      time,
    );
  return [column(1), column(2), column(3)];
}

function vectorAt(track: Track, time: number): Vector3 {
  return new Vector3(...valuesAt(track, time));
}

/** The twist comes first, because a yaw could not roll a lying body onto its side. */
function trunkTurnAt(track: Track, time: number): Quaternion {
  const [pitch, twist, lean] = valuesAt(track, time);
  return turn(pitch, 0, lean).multiply(turn(0, twist, 0));
}

/** The point nearest to `point` that is `distance` from `centre`. */
function onSphere(point: Vector3, centre: Vector3, distance: number): Vector3 {
  return point.clone().sub(centre).setLength(distance).add(centre);
}

function restHipsOnKnee(pose: Pose, side: Side, { kneel }: LegKeys, time: number): void {
  if (!kneel) return;
  const hip = pose.position(`thigh.${side}`);
  pose.hipsPosition.addScaledVector(onSphere(hip, kneel.on, THIGH).sub(hip), curve(kneel.weight, time));
}

function poseLeg(pose: Pose, side: Side, keys: LegKeys, time: number): void {
  const ankle = vectorAt(keys.ankle, time);
  const [pitch, toeOut, toeBend] = valuesAt(keys.foot, time);
  const splay = curve(keys.splay ?? [], time);
  const hinge = new Vector3(1, 0, 0).applyQuaternion(turn(0, toeOut / 2, -splay, side));
  if (keys.kneel) {
    const { on: knee } = keys.kneel;
    const weight = curve(keys.kneel.weight, time);
    ankle.lerp(onSphere(ankle, knee, SHIN), weight);
    const thigh = knee.clone().sub(pose.position(`thigh.${side}`));
    hinge.lerp(thigh.cross(ankle.clone().sub(knee)).normalize(), weight);
  }
  placeLeg(pose, side, { ankle, pitch, toeOut, toeBend, hinge });
  pose.partly(curve(keys.slack ?? [], time), [`foot.${side}`], () => pose.rotate(`foot.${side}`, turn(25, 0, 0)));
}

/** Puts a hand on something. `angles` are as in `ArmKeys.hand`. */
function restHand(pose: Pose, side: Side, wrist: Vector3, angles: [number, number, number], elbowward: Vector3): void {
  const shoulder = pose.position(`upperArm.${side}`);
  const [over, room] = [wrist.distanceTo(shoulder) - EASY_REACH, FULL_REACH - EASY_REACH];
  const reached = over > 0 ? onSphere(wrist, shoulder, EASY_REACH + room * Math.tanh(over / room)) : wrist;
  reachArm(pose, side, reached, elbowward);
  const palmDown = turn(0, 0, 90, side).multiply(turn(-90, 0, 0));
  orientHand(pose, side, turn(...angles, side).multiply(palmDown));
}

function poseArm(pose: Pose, side: Side, keys: ArmKeys, time: number): void {
  const [swing, spread, elbow] = valuesAt(keys.free, time);
  placeArm(pose, side, { swing, spread, elbow, twist: -6, palm: -12, reach: curve(keys.reach ?? [], time) });
  const joints = armJoints(side);
  pose.partly(curve(keys.onFloor, time), joints, () => {
    restHand(pose, side, vectorAt(keys.wrist, time), valuesAt(keys.hand, time), vectorAt(keys.elbow, time));
    pose.grip(side, 0.12);
  });
  const onKnee = curve(keys.onKnee ?? [], time);
  pose.partly(onKnee, joints, () => {
    const wrist = new Vector3(0.03 * sideSign(side), -0.3, 0.098).applyMatrix4(pose.matrix(`thigh.${side}`));
    // The hand comes and goes from above and outside, or it would cut through the thigh.
    wrist.addScaledVector(new Vector3(0.12 * sideSign(side), 0.16, 0), 1 - onKnee);
    const alongThigh = new Vector3(0, -1, 0).applyQuaternion(pose.orientation(`thigh.${side}`));
    const slope = Math.asin(-alongThigh.y) * MathUtils.RAD2DEG;
    restHand(pose, side, wrist, [slope + 8, -20, 0], new Vector3(sideSign(side), -0.1, -0.8));
    pose.grip(side, 0.4);
  });
  if (keys.grip !== undefined) pose.grip(side, keys.grip);
}

/** The pose at a time. The root follows the hips along the floor, and the clip ends in the pose `standing`. */
export function getUpPose(getUp: GetUp, time: number, standing: Pose): Pose {
  const pose = new Pose();
  pose.hipsPosition.copy(vectorAt(getUp.hips, time));
  orientTrunk(pose, trunkTurnAt(getUp.pelvis, time), trunkTurnAt(getUp.chest, time), trunkTurnAt(getUp.head, time));
  for (const side of SIDES) restHipsOnKnee(pose, side, getUp.legs[side], time);
  for (const side of SIDES) {
    poseLeg(pose, side, getUp.legs[side], time);
    poseArm(pose, side, getUp.arms[side], time);
  }

  pose.partly(MathUtils.smoothstep(time, getUp.settlesFrom, GET_UP_SECONDS), UPPER_BODY, () => {
    for (const name of UPPER_BODY) pose.rotate(name, standing.rotation(name));
  });
  const hipsFromRoot = standing.hipsPosition.clone().multiplyScalar(MathUtils.smoothstep(time, 0, GET_UP_SECONDS));
  pose.rootPosition.subVectors(pose.hipsPosition, hipsFromRoot).setY(0);
  pose.hipsPosition.sub(pose.rootPosition);
  return pose;
}
