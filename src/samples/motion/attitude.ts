import { MathUtils, Quaternion, Vector3 } from "three";
import { Pose } from "../pose.ts";
import { turn } from "../skeleton.ts";
import { curve } from "./curves.ts";
import { type Cut, type Wield, wieldOf, wieldSword } from "./sword-arm.ts";
import { type Angles, placeArm, placeTrunk } from "./upper-body.ts";

/** A key pose of a fighter, less its footwork. Metres and degrees. */
export interface Attitude {
  /** The hips, from where they are when standing straight at the start of the clip. */
  readonly at: readonly [left: number, up: number, forward: number];
  /** Turns all that follows as one: head over heels, and to the left. */
  readonly whole: readonly [tumble: number, facing: number];
  readonly hips: Angles;
  readonly chest: Angles;
  readonly head: Angles;
  readonly cut: Cut;
  /** The left arm, while it is not on the hilt. */
  readonly free: readonly [swing: number, spread: number, twist: number, elbow: number];
  readonly bothHands: number;
  /** How far hips and knees are bent in a tucked step. */
  readonly tuck: readonly [leftHip: number, leftKnee: number, rightHip: number, rightKnee: number];
}

/** An attitude between keys. */
export type Moment = Omit<Attitude, "cut"> & { readonly wield: Wield };

export type AttitudeKey = readonly [time: number, attitude: Attitude];

/** Seconds by which each part runs ahead of the sword. A blow starts in the hips, and the free arm trails it. */
const LEADS = { hips: 0.03, chest: 0.012, free: -0.025 };

export function momentAt(keys: readonly AttitudeKey[], time: number): Moment {
  const fromEnds = Math.min(time - (keys[0]?.[0] ?? 0), (keys.at(-1)?.[0] ?? 0) - time);
  const through = (values: readonly (number | undefined)[], lead = 0) =>
    curve(
      keys.map(([at], index) => [at, values[index] ?? 0]),
      time + lead * MathUtils.smoothstep(fromEnds, 0, 0.15),
    );
  const part = (name: Exclude<keyof Attitude, "cut" | "bothHands">, index: number, lead = 0) =>
    through(
      keys.map(([, attitude]) => attitude[name][index]),
      lead,
    );
  const triple = (name: "at" | "hips" | "chest" | "head" | "free" | "tuck", lead = 0) =>
    [part(name, 0, lead), part(name, 1, lead), part(name, 2, lead)] as const;

  const wields = keys.map(([, { cut }]) => wieldOf(cut));
  for (const [index, { sword }] of wields.entries()) {
    if (sword.dot(wields[index - 1]?.sword ?? sword) < 0) sword.set(-sword.x, -sword.y, -sword.z, -sword.w);
  }
  const direction = (["x", "y", "z"] as const).map((axis) => through(wields.map((wield) => wield.direction[axis])));
  const sword = (["x", "y", "z", "w"] as const).map((axis) => through(wields.map((wield) => wield.sword[axis])));
  return {
    at: triple("at"),
    whole: [part("whole", 0), part("whole", 1)],
    hips: triple("hips", LEADS.hips),
    chest: triple("chest", LEADS.chest),
    head: triple("head"),
    free: [...triple("free", LEADS.free), part("free", 3, LEADS.free)],
    tuck: [...triple("tuck"), part("tuck", 3)],
    bothHands: through(keys.map(([, { bothHands }]) => bothHands)),
    wield: {
      direction: new Vector3().fromArray(direction).normalize(),
      reach: through(wields.map(({ reach }) => reach)),
      sword: new Quaternion().fromArray(sword).normalize(),
    },
  };
}

export function placeArms(pose: Pose, { free, wield, bothHands }: Pick<Moment, "free" | "wield" | "bothHands">): void {
  const [swing, spread, twist, elbow] = free;
  placeArm(pose, "L", { swing, spread, twist, elbow, palm: -20, reach: 0.15 * swing, shrug: 0.08 * spread, grip: 0.7 });
  wieldSword(pose, wield, bothHands);
}

/** Everything from the hips up, for a root that has not moved. */
export function upperBodyPose(moment: Moment): Pose {
  const pose = new Pose();
  placeTrunk(pose, moment.hips, moment.chest, moment.head);
  placeArms(pose, moment);
  pose.rotate("hips", pose.rotation("hips").premultiply(turn(...moment.whole, 0)));
  pose.hipsPosition.add(new Vector3(...moment.at));
  return pose;
}
