import { total } from "../body/measure.ts";
import type { Bone } from "./bones.ts";
import { type Capsule, volumeOf } from "./capsules.ts";

/** In kg/m³. It is below water's, because neighbouring capsules overlap. */
const DENSITY = 750;
/** In kilograms, for the whole ragdoll. */
const TOTAL = { least: 1, most: 20_000 };
/** Solvers let a joint stretch when one of its bodies is many times as heavy as the other. */
const MOST_RATIO = 3;

/** By volume, but with light bodies made heavier until no neighbours differ by much. The total stays. */
export function massesOf(capsules: ReadonlyMap<Bone, Capsule>): Map<Bone, number> {
  const masses = new Map([...capsules].map(([bone, capsule]) => [bone, DENSITY * volumeOf(capsule)]));
  const wanted = Math.max(TOTAL.least, Math.min(TOTAL.most, total([...masses.values()])));
  const lift = (bone: Bone, other: Bone) =>
    masses.set(bone, Math.max(masses.get(bone)!, masses.get(other)! / MOST_RATIO));
  for (let round = 0; round < masses.size; round++) {
    for (const bone of masses.keys()) {
      if (!bone.parent) continue;
      lift(bone, bone.parent);
      lift(bone.parent, bone);
    }
  }
  const factor = wanted / total([...masses.values()]);
  return new Map([...masses].map(([bone, mass]) => [bone, factor * mass]));
}
