import { MathUtils, Vector3 } from "three";
import type { GaitFacts } from "../facts.ts";
import { Pose } from "../pose.ts";
import { SIDES, type Side, sideSign, turn } from "../skeleton.ts";
import { curve, type Key, wave } from "./curves.ts";
import { type FootPlacement, kneeBendFor, legLength, placeLeg, plantedFoot } from "./leg.ts";
import { placeArm, placeTrunk } from "./upper-body.ts";

/** A value that swings about `mean`, and is highest at the phase `peak`. */
interface Swing {
  readonly mean: number;
  readonly amount: number;
  readonly peak: number;
}

/** One way of travelling. Metres and degrees; phases count from the left foot's touchdown. */
export interface Gait extends GaitFacts {
  /** How far hips and legs are turned to the left. The head keeps facing forward. */
  readonly legsYaw?: number;
  readonly feet: {
    /** From the centre line to each ankle. */
    readonly track: number;
    readonly toeOut: number;
    /** How far along the heading from its place under the hips a foot lands. */
    readonly lead: number;
    /** Foot pitch by phase, over the whole cycle. */
    readonly pitch: readonly Key[];
    /** The ankle's distance along the heading from its place under the hips, by phase, between lift-off and touchdown. */
    readonly swingTravel: readonly Key[];
    /** Knee bend by phase, between lift-off and touchdown. It sets the foot's height, so that no knee can pop. */
    readonly swingKnee: readonly Key[];
  };
  readonly hips: {
    /** Mean depth below standing height. */
    readonly crouch: number;
    readonly bob: number;
    /** The phase at which the hips are lowest. */
    readonly lowest: number;
    /** A further sinking, once a cycle, for a side step's wide stance. Positive is lowest as the left foot lands. */
    readonly lunge?: number;
    readonly sway: number;
    readonly pitch: number;
    /** Positive brings the landing leg's hip forward. */
    readonly twist: number;
    /** How far the unsupported hip sinks. */
    readonly drop: number;
  };
  readonly shoulders: { readonly pitch: number; readonly twist: number };
  /** Phases are those of the same side's leg. */
  readonly arms: {
    readonly swing: Swing;
    readonly elbow: Swing;
    readonly spread: number;
    readonly twist: number;
    readonly grip: number;
  };
}

/** The pose at a phase from 0 to 1, with the root carried along the heading. */
export function gaitPose(gait: Gait, phase: number): Pose {
  const pose = gaitUpperBody(gait, phase);
  for (const side of SIDES) placeLeg(pose, side, gaitFoot(gait, side, phase));
  // All of the above is posed as the legs see it, and turned as one.
  const yaw = turn(0, gait.legsYaw ?? 0, 0);
  pose.hipsPosition.applyQuaternion(yaw);
  pose.rotate("hips", pose.rotation("hips").premultiply(yaw));
  const travelled = gait.speed * gait.duration * phase;
  pose.rootPosition.copy(direction(gait)).applyQuaternion(yaw).multiplyScalar(travelled);
  return pose;
}

/** Everything from the hips up, as the legs see it. */
export function gaitUpperBody(gait: Gait, phase: number): Pose {
  const pose = trunkPose(gait, phase);
  for (const side of SIDES) swingArm(pose, gait, side, (phase + phaseOffset(side)) % 1);
  return pose;
}

/** Where a foot is at a phase of the cycle, as the legs see it. */
export function gaitFoot(gait: Gait, side: Side, phase: number): FootPlacement {
  const own = (phase + phaseOffset(side)) % 1;
  return own <= gait.stance ? stanceFoot(gait, side, own) : swingFoot(gait, side, own);
}

function phaseOffset(side: Side): number {
  return side === "L" ? 0 : 0.5;
}

/** The way of travel, as the legs see it. */
function direction({ heading, legsYaw = 0 }: Gait): Vector3 {
  const angle = (heading - legsYaw) * MathUtils.DEG2RAD;
  return new Vector3(Math.sin(angle), 0, Math.cos(angle));
}

function trunkPose({ hips, shoulders, arms, stance, legsYaw = 0 }: Gait, phase: number): Pose {
  const pose = new Pose();
  const overLeftFoot = wave(phase, stance / 2);
  pose.hipsPosition.x = hips.sway * overLeftFoot;
  pose.hipsPosition.y -= hips.crouch + hips.bob * wave(phase, hips.lowest, 2) + (hips.lunge ?? 0) * wave(phase, 0.03);
  const drop = hips.drop * wave(phase, 0.13);
  const nod = wave(phase, hips.lowest + 0.06, 2);
  const shoulderTwist = -shoulders.twist * wave(phase, arms.swing.peak - 0.03);
  placeTrunk(
    pose,
    [hips.pitch, -hips.twist * wave(phase, 0), drop],
    [shoulders.pitch + 25 * hips.bob * nod, shoulderTwist - 0.75 * legsYaw, -0.4 * drop],
    [0.4 * shoulders.pitch + 0.5 * nod, 0.12 * shoulderTwist - legsYaw, 0],
  );
  return pose;
}

function swingArm(pose: Pose, { arms }: Gait, side: Side, phase: number): void {
  const at = ({ mean, amount, peak }: Swing) => mean + amount * wave(phase, peak);
  const forward = wave(phase, arms.swing.peak);
  placeArm(pose, side, {
    swing: at(arms.swing),
    spread: arms.spread - 0.08 * arms.swing.amount * forward,
    twist: arms.twist * (1 + 0.5 * forward),
    elbow: at(arms.elbow),
    palm: -10,
    // The hand trails the arm.
    wrist: 5 * wave(phase, arms.swing.peak + 0.15),
    reach: 0.15 * arms.swing.amount * forward,
    grip: arms.grip,
  });
}

function stanceFoot(gait: Gait, side: Side, phase: number): FootPlacement {
  const { track, toeOut, lead } = gait.feet;
  const spot = direction(gait).multiplyScalar(lead - gait.speed * gait.duration * phase);
  return plantedFoot(side, spot.x + track * sideSign(side), spot.z, curve(gait.feet.pitch, phase), toeOut);
}

function swingFoot(gait: Gait, side: Side, phase: number): FootPlacement {
  const { feet, stance } = gait;
  const along = direction(gait);
  const home = new Vector3(feet.track * sideSign(side), 0, 0);
  const hipAt = (at: number) => trunkPose(gait, at - phaseOffset(side)).position(`thigh.${side}`);
  const ankleAt = (at: number) => stanceFoot(gait, side, at).ankle;

  const travel = bridge(gait, phase, feet.swingTravel, (at) => ankleAt(at).sub(home).dot(along));
  const knee = bridge(gait, phase, feet.swingKnee, (at) => kneeBendFor(hipAt(at).distanceTo(ankleAt(at))));

  const [liftOff, touchdown] = [stanceFoot(gait, side, stance), stanceFoot(gait, side, 0)];
  const progress = (phase - stance) / (1 - stance);
  const ankle = liftOff.ankle.clone().lerp(touchdown.ankle, progress).sub(home).projectOnPlane(along);
  ankle.add(home).addScaledVector(along, travel);
  const hip = hipAt(phase);
  ankle.y = hip.y - Math.sqrt(legLength(knee) ** 2 - (ankle.x - hip.x) ** 2 - (ankle.z - hip.z) ** 2);

  const toeBend =
    liftOff.toeBend * (1 - MathUtils.smoothstep(progress, 0.1, 0.75)) +
    touchdown.toeBend * MathUtils.smoothstep(progress, 0.55, 1);
  return { ankle, pitch: curve(feet.pitch, phase), toeOut: feet.toeOut, toeBend };
}

/** Carries a quantity through the swing by way of `keys`, joining the stance at both ends in value and slope. */
function bridge({ stance }: Gait, phase: number, keys: readonly Key[], inStance: (phase: number) => number): number {
  const step = 0.02;
  const [start, end] = [inStance(stance), inStance(0)];
  const startSlope = (start - inStance(stance - step)) / step;
  const endSlope = (inStance(step) - end) / step;
  return curve([[stance, start], ...keys, [1, end]], phase, startSlope, endSlope);
}
