// A rig in one pose, cut down to the joints that shape its mesh.
import { byAxis, dot, minus, plus, times, toParent, unit } from "../../rig/math.ts";
import { restPose, toModelSpace } from "../../rig/pose.ts";
import type { JointBounds, Rig, Transform, Vector3 } from "../../rig/rig.ts";
import { namedLimbs } from "./by-name.ts";
import type { JointLabel } from "./joint-labels.ts";
import { best, distance, longestSide } from "./measure.ts";

/** Joints from a parent outward. */
export type Chain = readonly number[];

/** The part of the mesh that a joint moves, in model space. */
interface Flesh {
  readonly centre: Vector3;
  /** Where it ends, seen from the joint. */
  readonly tip: Vector3;
  readonly volume: number;
}

export interface Figure {
  readonly rig: Rig;
  readonly labels: readonly JointLabel[];
  /** By joint, its local transform. */
  readonly pose: readonly Transform[];
  /** By joint, its place in model space. */
  readonly at: readonly Vector3[];
  readonly flesh: readonly (Flesh | undefined)[];
  /** By joint, whether it moves vertices, as far as the file shows. */
  readonly deforms: readonly boolean[];
  /** The joints that deform, those above them, and those that mark where a last bone ends. */
  readonly joints: readonly number[];
  /** Among `joints`, the one with the longest reach first. */
  readonly children: readonly (readonly number[])[];
  /** By joint, the length of the longest path down from it. */
  readonly reach: readonly number[];
  /** The pairs of limbs that the names of `joints` spell out, each from its upper bone to its hand or foot. */
  readonly named: readonly (readonly [Chain, Chain])[];
  /** The longest side of the box around the joints that deform. */
  readonly size: number;
}

/** No limb has more joints. Stopping here keeps the work in proportion to the rig. */
const LONGEST_CHAIN = 24;
/** Joints nearer than this share of the rig's size are in one place. */
const SAME_PLACE = 1e-3;

function fleshOf({ centre, min, max }: JointBounds, placed: Transform): Flesh {
  const middle = byAxis((axis) => (min[axis] + max[axis]) / 2);
  const outward = unit(middle);
  const exits = ([0, 1, 2] as const).map((axis) =>
    Math.abs(outward[axis]) < 1e-6 ? Infinity : (outward[axis] > 0 ? max : min)[axis] / outward[axis],
  );
  const [x, y, z] = byAxis((axis) => (max[axis] - min[axis]) * placed.s[axis]);
  const length = Math.min(...exits);
  const tip = toParent(placed, times(outward, Number.isFinite(length) ? length : 0));
  return { centre: toParent(placed, centre), tip, volume: Math.abs(x * y * z) };
}

function isNearBounds({ min, max }: JointBounds, point: Vector3): boolean {
  const nearest = byAxis((axis) => Math.max(min[axis], Math.min(max[axis], point[axis])));
  return distance(point, nearest) < 0.25 * distance(min, max);
}

/** Without weights, any joint of a skin may deform. Of several in one place, names tell which are the controls. */
function mayDeform(rig: Rig, labels: readonly JointLabel[]): boolean[] {
  const skinned = new Set(rig.skins.flatMap(({ joints }) => joints));
  const rest = toModelSpace(rig, restPose(rig)).map(({ t }) => t);
  const cell = SAME_PLACE * longestSide(rest) || 1;
  const places = rest.map((point) => point.map((part) => Math.round(part / cell)).join());
  const ranks = rig.joints.map(({ name }, joint) => (/^def[-_]/i.test(name) ? 2 : Number(!labels[joint]!.isHelper)));
  const highest = new Map<string, number>();
  for (const [joint, place] of places.entries()) highest.set(place, Math.max(highest.get(place) ?? 0, ranks[joint]!));
  const parents = new Set(rig.joints.map(({ parent }) => parent));
  return places.map((place, joint) => {
    // Some converters leave the end joints that have no weights at the origin.
    const isStray = place === "0,0,0" && !parents.has(joint);
    return (skinned.size === 0 || skinned.has(joint)) && !isStray && ranks[joint] === highest.get(place);
  });
}

/** @param bounds The rig's own, or undefined to read it without them. */
export function figureOf(
  rig: Rig,
  labels: readonly JointLabel[],
  pose: readonly Transform[],
  bounds: Rig["bounds"],
): Figure {
  const placed = toModelSpace(rig, pose);
  const at = placed.map(({ t }) => t);
  const flesh = placed.map((place, joint) => bounds?.[joint] && fleshOf(bounds[joint], place));
  const deforms = bounds ? flesh.map((each) => each !== undefined) : mayDeform(rig, labels);
  const carries = [...deforms];
  const isLast = [...deforms];
  for (let joint = at.length - 1; joint >= 0; joint--) {
    const { parent } = rig.joints[joint]!;
    if (carries[joint] && parent >= 0) [carries[parent], isLast[parent]] = [true, false];
  }
  const joints = [...at.keys()].filter((joint) => {
    const { parent } = rig.joints[joint]!;
    const around = isLast[parent] && bounds?.[parent];
    return carries[joint] || (around && isNearBounds(around, pose[joint]!.t));
  });

  const children = at.map((): number[] => []);
  const reach = at.map((place, joint) => (isLast[joint] ? distance(place, flesh[joint]?.centre ?? place) : 0));
  const through = (joint: number) => reach[joint]! + distance(at[joint]!, at[rig.joints[joint]!.parent] ?? at[joint]!);
  for (const joint of joints.toReversed()) {
    const below = children[joint]!.reverse().sort((a, b) => through(b) - through(a));
    reach[joint] = Math.max(reach[joint]!, below[0] === undefined ? 0 : through(below[0]));
    children[rig.joints[joint]!.parent]?.push(joint);
  }
  const size = longestSide(
    joints.flatMap((joint) => (deforms[joint] ? [at[joint]!, flesh[joint]?.centre ?? at[joint]!] : [])),
  );
  return { rig, labels, pose, at, flesh, deforms, joints, children, reach, named: namedLimbs(labels, joints), size };
}

/** The longest path down from a joint, which passes by twist joints and other side branches. */
export function chainFrom({ children }: Figure, start: number): Chain {
  const chain = [start];
  for (let next = children[start]![0]; next !== undefined && chain.length < LONGEST_CHAIN; next = children[next]![0]) {
    chain.push(next);
  }
  return chain;
}

/** The places of a chain's joints, and then the end of the last one's flesh if that is known. */
export function pathOf({ at, flesh }: Figure, chain: Chain): Vector3[] {
  const tip = flesh[chain.at(-1) ?? -1]?.tip;
  return [...chain.map((joint) => at[joint]!), ...(tip ? [tip] : [])];
}

export function lowestOf(path: readonly Vector3[], up: Vector3): Vector3 {
  return best(path, (point) => -dot(point, up)) ?? [0, 0, 0];
}

/** Where a chain would end if its last joint had a bone nearly as long as the one before. */
export function continued(path: readonly Vector3[]): Vector3 {
  const last = path.at(-1)!;
  return plus(last, times(minus(last, path.at(-2) ?? last), 0.8));
}
