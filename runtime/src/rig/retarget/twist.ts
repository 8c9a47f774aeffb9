import { conjugate, dot, multiply, NO_ROTATION, unit } from "../math.ts";
import { ON_BONE } from "./limbs.ts";
import { about, boneOf, carried, fade, type Frame, lengthOf, nearestOnBone } from "./pose.ts";
import type { Transfer } from "./transfer.ts";
import type { Vector3 } from "../rig.ts";

/** Per key, how far a joint rolls about an axis, in radians, from how it rests on another. */
function rolls(frames: readonly Frame[], from: number, joint: number, axis: Vector3): number[] {
  let before = 0;
  return frames.map(({ own: { turns } }) => {
    const [x, y, z, w] = multiply(conjugate(turns[from] ?? NO_ROTATION), turns[joint]!);
    const sine = dot([x, y, z], axis);
    // A bone swung half a turn has no definite roll.
    const weight = 1 - fade(Math.hypot(sine, w), 0.1, 0.3);
    const angle = 2 * Math.atan2(sine, w);
    before = weight === 0 ? 0 : angle - 2 * Math.PI * Math.round((angle - before) / (2 * Math.PI));
    return weight * before;
  });
}

/**
 * Spreads the roll of each limb's bones over the twist joints that lie along them, and returns those joints.
 *
 * @param idle By joint that the clip gives no rotation of its own, the matched joint that carries it.
 */
export function shareRoll(transfer: Transfer, frames: readonly Frame[], idle: ReadonlyMap<number, number>): number[] {
  const { own, anatomy, limbs, sources } = transfer;
  const at = (joint: number) => own.joints[joint]!.t;
  const direction = (from: number, to: number) => unit(own.between(from, to));
  const twistsOn = (start: number, end: number) =>
    [...idle].flatMap(([joint, carrier]) => {
      if (carrier !== start || joint === end) return [];
      const { share, distance } = nearestOnBone(at(joint), at(start), at(end));
      return distance < ON_BONE * lengthOf(own.between(start, end)) ? [{ joint, share }] : [];
    });

  // All rolls are measured before any is shared, since a bone's is measured against its neighbours.
  const bones = limbs.flatMap(({ top, middle, end }) => {
    if (end === undefined) return [];
    const [upper, lower] = [twistsOn(top, middle), twistsOn(middle, end)];
    const lowerRolls = (from: number, joint: number) => rolls(frames, from, joint, direction(middle, end));
    const straightness = ({ own: pose }: Frame) =>
      Math.max(0, dot(unit(boneOf(pose, top, middle)), unit(boneOf(pose, middle, end))));
    const bone = (start: number, next: number, twists: typeof upper, atStart: number[], atEnd: number[]) => ({
      start,
      next,
      twists,
      atStart,
      atEnd,
    });
    return [
      ...(upper.length > 0
        ? [
            bone(
              top,
              middle,
              upper,
              rolls(frames, anatomy.parents[top]!, top, direction(top, middle)),
              lowerRolls(top, middle).map((roll, key) => roll * straightness(frames[key]!)),
            ),
          ]
        : []),
      ...(lower.length > 0 ? [bone(middle, end, lower, [], lowerRolls(middle, end))] : []),
    ];
  });

  return bones.flatMap(({ start, next, twists, atStart, atEnd }) => {
    const line = [next, ...own.ancestors(next)];
    const inLine = (joint: number) => line.includes(joint);
    // Joints in line each carry a length of the bone's skin, so the first of them gives up its roll too.
    const sharing = twists.some(({ joint, share }) => inLine(joint) && share > 0.1 && share < 0.9)
      ? [...twists, { joint: start, share: 0 }]
      : twists;
    const rolling = sharing.map(({ joint, share }) => {
      // Rolling about the line to its child leaves that child in place.
      const toChild = own.between(joint, line[line.indexOf(joint) - 1] ?? joint);
      const isAlong = dot(unit(toChild), direction(start, next)) > 0.9;
      return {
        joint,
        share,
        offset: own.between(start, joint),
        axis: isAlong ? unit(toChild) : direction(start, next),
      };
    });
    for (const [key, { own: pose }] of frames.entries()) {
      const turn = pose.turns[start]!;
      for (const { joint, share, offset, axis } of rolling) {
        pose.positions[joint] = carried(pose, start, offset);
        pose.turns[joint] = multiply(turn, about(axis, share * atEnd[key]! - (1 - share) * (atStart[key] ?? 0)));
      }
    }
    return twists.map(({ joint }) => joint).filter((joint) => sources[joint]! < 0);
  });
}
