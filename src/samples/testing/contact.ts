import { Vector3 } from "three";

export const lowest = (points) => points.reduce((best, point, index) => (point.y < points[best].y ? index : best), 0);
export const height = (points) => points[lowest(points)].y;

/** The farthest that the contact drifts: the motion of whichever vertex is lowest, added up while under `ceiling`. */
export function slide(trail, ceiling = Number.POSITIVE_INFINITY) {
  const drift = new Vector3();
  let farthest = 0;
  for (const [step, points] of trail.slice(1).entries()) {
    if (height(points) > ceiling || height(trail[step]) > ceiling) continue;
    const contact = lowest(points);
    drift.add(points[contact]).sub(trail[step][contact]).setY(0);
    farthest = Math.max(farthest, drift.length());
  }
  return farthest;
}
