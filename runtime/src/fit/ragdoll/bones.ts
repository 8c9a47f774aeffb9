// Chooses the joints that get a body, and joins them into one tree.
import { dot, minus, unit } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import { chainFrom } from "../body/figure.ts";
import { commonAncestor, isBelow, lineage } from "../body/hierarchy.ts";
import { best, centreOf, distance, total } from "../body/measure.ts";
import { sides } from "../body/parts.ts";
import type { Side } from "../body/sides.ts";
import { BACKWARD, type Subject } from "./subject.ts";

const TRUNK = ["hips", "spine", "chest"] as const;
const ARM = ["upperArm", "lowerArm", "hand"] as const;
const LEG = ["upperLeg", "lowerLeg", "foot"] as const;
/** The leg of anything but a biped. */
const ANIMAL_LEG = ["thigh", "shank", "paw"] as const;

/** A `link` is a piece of a tail, a wing, a snake or anything else that has no name. */
export type Role = (typeof TRUNK | typeof ARM | typeof LEG | typeof ANIMAL_LEG)[number] | "neck" | "head" | "link";

/** A joint that gets a body. */
export interface Bone {
  readonly joint: number;
  readonly role: Role;
  readonly side?: Side | undefined;
  /** The bone that it is joined to. Only the top has none. */
  readonly parent: Bone | undefined;
  /** The joint at its far end, if it has one. */
  readonly end: number | undefined;
}

/** A bone that may not have found its parent yet. */
type Draft = { -readonly [key in keyof Bone]: Bone[key] };

/** As shares of the character's size: no bone is shorter, and a link is about so long. */
const SHORTEST = 0.025;
const LINK_LENGTH = 0.17;
/** A branch with less of the surface gets no body of its own. */
const LEAST_SURFACE = 0.012;
/** Past this many bodies, branches get none. */
const MOST_BODIES = 32;

export function isTrunk({ role }: Bone): boolean {
  return TRUNK.some((each) => each === role);
}

/** The nearest bone at or above a joint in the hierarchy. */
export function boneAbove<Each extends Bone>(
  { rig }: Subject,
  bones: readonly Each[],
  joint: number,
): Each | undefined {
  for (let at = joint; at >= 0; at = rig.joints[at]!.parent) {
    const bone = bones.find((each) => each.joint === at);
    if (bone) return bone;
  }
  return undefined;
}

export function nearestBone({ at }: Subject, bones: readonly Bone[], point: Vector3): Bone | undefined {
  return best(bones, ({ joint, end = joint }) => {
    const [bone, offset] = [minus(at[end]!, at[joint]!), minus(point, at[joint]!)];
    const along = Math.max(0, Math.min(Math.hypot(...bone), dot(offset, unit(bone))));
    return along * (2 * dot(offset, unit(bone)) - along) - dot(offset, offset);
  });
}

/** The hips, or else the highest joint that has flesh of its own and carries the most. */
function topOf({ rig, parts, figure: { joints, deforms, reach } }: Subject): number {
  const fleshy = joints.filter((joint) => deforms[joint]);
  const fork = commonAncestor(rig, fleshy);
  return parts.hips ?? (fork !== undefined && deforms[fork] ? fork : (best(fleshy, (joint) => reach[joint]!) ?? 0));
}

function trunkOf(subject: Subject): [number | undefined, Role][] {
  const { at, parts, size, isBiped } = subject;
  const { spine, neck, head, left, right } = parts;
  const hips = topOf(subject);
  const shoulders = [left.upperArm, right.upperArm].flatMap((joint) => (at[joint ?? -1]?.length ? [at[joint!]!] : []));
  const top = shoulders.length > 0 ? centreOf(shoulders) : at[neck[0] ?? head ?? spine.at(-1) ?? hips]!;
  const length = distance(at[hips]!, top);
  const shareOf = (joint: number) => 1 - distance(at[joint]!, top) / length;
  const near = (share: number, least: number, most: number) =>
    best(
      spine.filter((joint) => shareOf(joint) > least && shareOf(joint) < most),
      (joint) => -Math.abs(shareOf(joint) - share),
    );
  const chest = near(0.6, 0.15, 0.9);
  const belly = chest === undefined ? undefined : near(shareOf(chest) / 2, 0.12, shareOf(chest) - 0.2);
  const neckLength = neck[0] === undefined || head === undefined ? 0 : distance(at[neck[0]]!, at[head]!);
  const hasNeck = neckLength > (isBiped ? 0.12 : 0.07) * size;
  return [
    [hips, parts.hips === undefined ? "link" : "hips"],
    [belly, "spine"],
    [chest, "chest"],
    [hasNeck ? neck[0] : undefined, "neck"],
    [head, "head"],
  ];
}

/** By joint: the share of the surface that is at or below it, and the point of that which is furthest away. */
function measureBranches({ rig, figure, at, skin }: Subject) {
  const deforming = figure.joints.filter((joint) => figure.deforms[joint]);
  const patches = skin.length > 0 ? skin : deforming.map((joint) => ({ joint, points: [at[joint]!] }));
  const whole = total(patches.map(({ points }) => points.length));
  const [shares, tips] = [at.map(() => 0), [...at]];
  const offer = (joint: number, point: Vector3) => {
    if (distance(point, at[joint]!) > distance(tips[joint]!, at[joint]!)) tips[joint] = point;
  };
  for (const { joint, points } of patches) {
    shares[joint]! += points.length / whole;
    for (const point of points) offer(joint, point);
  }
  for (const joint of figure.joints.toReversed()) {
    const { parent } = rig.joints[joint]!;
    if (parent < 0) continue;
    shares[parent]! += shares[joint]!;
    offer(parent, tips[joint]!);
  }
  return { shares, tips };
}

class Skeleton {
  readonly bones: Draft[] = [];
  private readonly subject: Subject;

  constructor(subject: Subject) {
    this.subject = subject;
  }

  /** Joins each joint to the one before. It leaves out what is missing, too short, or above a body already. */
  addChain(chain: readonly (readonly [number | undefined, Role])[], side?: Side): void {
    const { rig, figure, at, size } = this.subject;
    let parent: Draft | undefined;
    for (const [joint, role] of chain) {
      if (joint === undefined || this.bones.some((bone) => bone.joint === joint || isBelow(rig, bone.joint, joint)))
        continue;
      const isEndMark = !figure.deforms[joint] && figure.children[joint]!.length === 0;
      if (parent && isEndMark) parent.end = joint;
      if (parent && (isEndMark || distance(at[joint]!, at[parent.joint]!) < SHORTEST * size)) continue;
      if (parent) parent.end = joint;
      parent = { joint, role, side, parent, end: undefined };
      this.bones.push(parent);
    }
  }

  addLimbs(): void {
    const { parts, isBiped } = this.subject;
    for (const { side, joints } of parts.legs) {
      // A bird's leg has a third long bone, which its foot goes with.
      const roles = isBiped ? LEG : ANIMAL_LEG;
      const chain = roles.map((role, index) => [joints[index], role] as const);
      this.addChain(chain, side);
    }
    // Where the arms are the front legs, they have their bodies already.
    const isLeg = (joint?: number) => this.bones.some((bone) => bone.side && bone.joint === joint);
    for (const side of sides.filter(() => isBiped)) {
      const arm = ARM.map((role) => [parts[side][role], role] as const);
      if (!arm.some(([joint]) => isLeg(joint))) this.addChain(arm, side);
    }
  }

  /** Tails, wings and the like. On a biped only a tail counts, since its other branches are hair and clothes. */
  addBranches(): void {
    const { rig, figure, at, size, isBiped } = this.subject;
    const { shares, tips } = measureBranches(this.subject);
    const carriers = new Set(this.bones.flatMap(({ joint }) => lineage(rig, joint)));
    // A snake is all links, and coils tightly.
    const linkLength = (this.bones.length > 1 ? 1 : 0.45) * LINK_LENGTH * size;
    const reachOf = (joint: number) => distance(at[joint]!, tips[joint]!);
    for (const joint of figure.joints) {
      if (this.bones.length >= MOST_BODIES) return;
      if (carriers.has(joint) || !figure.deforms[joint] || shares[joint]! < LEAST_SURFACE) continue;
      const above = boneAbove(this.subject, this.bones, joint);
      const continues = above?.role === "link" && chainFrom(figure, above.joint).includes(joint);
      if (continues) {
        if (distance(at[joint]!, at[above.joint]!) < linkLength) continue;
        if (reachOf(joint) < 0.5 * linkLength) continue;
        above.end = joint;
      } else {
        if (reachOf(joint) < LINK_LENGTH * size || above?.side || above?.role === "head") continue;
        const isTail =
          /tail/.test(figure.labels[joint]!.letters) || dot(unit(minus(tips[joint]!, at[joint]!)), BACKWARD) > 0.7;
        if (isBiped && !(isTail && above?.role === "hips")) continue;
      }
      this.bones.push({ joint, role: "link", parent: continues ? above : undefined, end: undefined });
    }
  }

  /** Joins each chain to the body above it or, if it hangs from a control, to the nearest part of the trunk. */
  join(): void {
    const { rig, at } = this.subject;
    const [top, ...others] = this.bones;
    const isJoined = (bone: Bone | undefined): boolean => bone === top || (bone !== undefined && isJoined(bone.parent));
    const loose = others.filter(({ parent }) => !parent).sort((a, b) => a.joint - b.joint);
    for (const bone of loose) {
      const hosts = this.bones.filter((each) => isJoined(each) && !each.side && each.role !== "head");
      const above = boneAbove(this.subject, hosts, rig.joints[bone.joint]!.parent);
      bone.parent = above ?? nearestBone(this.subject, hosts, at[bone.joint]!);
    }
  }
}

/** The top comes first. */
export function chooseBones(subject: Subject): Bone[] {
  const skeleton = new Skeleton(subject);
  skeleton.addChain(trunkOf(subject));
  skeleton.addLimbs();
  skeleton.addBranches();
  skeleton.join();
  return skeleton.bones;
}
