import { lineage } from "../model-space.ts";
import type { Rig } from "../rig.ts";
import type { findLimb } from "./find-limb.ts";
import type { forkAboveLegs, shinBelowHip } from "./loose-legs.ts";

/** The searches that plain legs do without. */
export interface LimbFinders {
  readonly findLimb: typeof findLimb;
  readonly forkAboveLegs: typeof forkAboveLegs;
  readonly shinBelowHip: typeof shinBelowHip;
}

/** Whether just a thigh and a knee lie between the hip and each foot. The names have not been checked. */
export function hasPlainLegs(rig: Rig, { hip, leftFoot, rightFoot }: Readonly<Record<string, unknown>>): boolean {
  const find = (name: unknown) => rig.joints.findIndex((joint) => joint.name === name);
  return [leftFoot, rightFoot].every((foot) => lineage(rig, find(foot))[3] === find(hip));
}
