// Finds the bodies that everyday poses push into each other. If those collided, a powered ragdoll could not walk.
import { conjugate, dot, minus, multiply, plus, plusRotated, times } from "../../rig/math.ts";
import type { Transform, Vector3 } from "../../rig/rig.ts";
import { distance } from "../body/measure.ts";
import type { Bone } from "./bones.ts";
import type { Capsule } from "./capsules.ts";

type Pose = readonly Transform[];

/** Capsules count as touching within this share of their radii, since a powered body strays a little from its pose. */
const CLEARANCE = 1.06;
const PROBES = 8;

function moved({ from, to, radius }: Capsule, start: Transform, end: Transform): Capsule {
  const turn = multiply(end.r, conjugate(start.r));
  const carry = (point: Vector3) => plusRotated(end.t, turn, minus(point, start.t));
  return { from: carry(from), to: carry(to), radius };
}

function touch(a: Capsule, b: Capsule, clearance: number): boolean {
  const [along, reach] = [minus(b.to, b.from), clearance * (a.radius + b.radius)];
  if (distance(a.from, b.from) > distance(a.from, a.to) + distance(b.from, b.to) + reach) return false;
  for (let probe = 0; probe <= PROBES; probe++) {
    const point = plus(a.from, times(minus(a.to, a.from), probe / PROBES));
    const share = dot(minus(point, b.from), along) / (dot(along, along) || 1);
    if (distance(point, plus(b.from, times(along, Math.max(0, Math.min(1, share))))) < reach) return true;
  }
  return false;
}

/** By bone, the earlier ones that it touches in some pose. Those that the runtime never lets collide are left out. */
export function findOverlaps(
  capsules: ReadonlyMap<Bone, Capsule>,
  { standing, rest, poses }: { standing: Pose; rest: Pose; poses: readonly Pose[] },
): Map<Bone, Bone[]> {
  const bones = [...capsules.keys()];
  const capsulesIn = (pose: Pose) =>
    bones.map((bone) => moved(capsules.get(bone)!, standing[bone.joint]!, pose[bone.joint]!));
  const [resting, posed] = [capsulesIn(rest), [standing, ...poses].map(capsulesIn)];
  const overlaps = (one: number, other: number) =>
    bones[one]!.parent !== bones[other] &&
    bones[other]!.parent !== bones[one] &&
    !touch(resting[one]!, resting[other]!, CLEARANCE) &&
    posed.some((pose) => touch(pose[one]!, pose[other]!, CLEARANCE));
  return new Map(bones.map((bone, one) => [bone, bones.filter((_, other) => other < one && overlaps(one, other))]));
}
