import type { Pixel } from "../scene/lens.ts";

/** In pixels: how near the pointer is when it is on a joint or a bone, and how far a joint attracts it otherwise. */
const TOUCH = 9;
const ATTRACTION = 22;

function distanceToBone(point: Pixel, from: Pixel, to: Pixel): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const along = Math.max(0, Math.min(share, 1));
  return Math.hypot(from.x + dx * along - point.x, from.y + dy * along - point.y);
}

/** The index of the joint at a pixel. A bone stands for the joint that turns it. */
export function jointUnder(
  pointer: Pixel,
  places: readonly (Pixel | undefined)[],
  joints: readonly { readonly parent: number }[],
): number | undefined {
  const nearest = (reach: number, measure: (place: Pixel, joint: number) => number) => {
    const distances = places.map((place, joint) => (place ? measure(place, joint) : Infinity));
    const least = Math.min(...distances);
    return least <= reach ? distances.indexOf(least) : undefined;
  };
  const toJoint = ({ x, y }: Pixel) => Math.hypot(x - pointer.x, y - pointer.y);
  const parentOf = (joint: number) => joints[joint]?.parent ?? -1;
  const boneEnd = nearest(TOUCH, (place, joint) => {
    const from = places[parentOf(joint)];
    return from ? distanceToBone(pointer, from, place) : Infinity;
  });
  return nearest(TOUCH, toJoint) ?? (boneEnd === undefined ? nearest(ATTRACTION, toJoint) : parentOf(boneEnd));
}
