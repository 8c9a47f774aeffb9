import { total } from "../body/measure.ts";
import type { Bone } from "./bones.ts";
import { type Capsule, volumeOf } from "./capsules.ts";

/** In kg/m³. It is below water's, because neighbouring capsules overlap. */
const DENSITY = 750;
/** In kg for each cubic metre of the box of its size. A cartoon with a huge head would otherwise weigh a tonne. */
const STOUTEST = 25;
/** In kilograms. */
const LEAST_TOTAL = 1;
/** Solvers let a joint give when one of its bodies is several times as heavy as the other. */
const MOST_RATIO = 1.5;
/** An arm bears no weight, and a heavy one would get muscles that throw a lying body into the air. */
const SHOULDER_RATIO = 3.5;

/** By volume, but with light bodies made heavier until no neighbours differ by much. The total stays. */
export function massesOf(capsules: ReadonlyMap<Bone, Capsule>, size: number): Map<Bone, number> {
  const masses = new Map([...capsules].map(([bone, capsule]) => [bone, DENSITY * volumeOf(capsule)]));
  const wanted = Math.max(LEAST_TOTAL, Math.min(STOUTEST * size ** 3, total([...masses.values()])));
  const lift = (bone: Bone, other: Bone, ratio: number) =>
    masses.set(bone, Math.max(masses.get(bone)!, masses.get(other)! / ratio));
  for (let round = 0; round < masses.size; round++) {
    for (const bone of masses.keys()) {
      if (!bone.parent) continue;
      lift(bone, bone.parent, bone.role === "upperArm" ? SHOULDER_RATIO : MOST_RATIO);
      lift(bone.parent, bone, MOST_RATIO);
    }
  }
  const factor = wanted / total([...masses.values()]);
  return new Map([...masses].map(([bone, mass]) => [bone, factor * mass]));
}
