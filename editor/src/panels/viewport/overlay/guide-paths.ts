import type { Guide } from "@animgraph/runtime/authoring";
import type { Lens, Pixel, Projected } from "../scene/lens.ts";
import { pointText, polyline } from "./svg-path.ts";

export const guideStyles = ["collider", "ray", "chain", "bead", "mark"] as const;
export type GuidePaths = Record<(typeof guideStyles)[number], string>;

/** In pixels. */
const BEAD_RADIUS = 3;
const CROSS = 5;
const NORMAL_LENGTH = 16;

const cross = (at: Pixel) => `M${pointText(at)}m${-CROSS} 0h${2 * CROSS}m${-CROSS} ${-CROSS}v${2 * CROSS}`;

function circle({ x, y }: Pixel, radius: number): string {
  const half = (to: number) => `A${radius} ${radius} 0 0 1 ${pointText({ x: x + to, y })}`;
  return `M${pointText({ x: x - radius, y })}${half(radius)}${half(-radius)}Z`;
}

/** The outline of two balls and the tangents between them. */
function capsule(from: Projected, to: Projected, radius: number): string {
  const [near, far] = from.scale > to.scale ? [from, to] : [to, from];
  const [large, small] = [near.scale * radius, far.scale * radius];
  const span = Math.hypot(far.x - near.x, far.y - near.y);
  if (span <= large - small) return circle(near, large);
  const [heading, spread] = [Math.atan2(far.y - near.y, far.x - near.x), Math.acos((large - small) / span)];
  const rim = ({ x, y }: Pixel, size: number, side: number) =>
    pointText({ x: x + size * Math.cos(heading + side * spread), y: y + size * Math.sin(heading + side * spread) });
  return (
    `M${rim(near, large, 1)}A${large} ${large} 0 1 1 ${rim(near, large, -1)}` +
    `L${rim(far, small, -1)}A${small} ${small} 0 0 1 ${rim(far, small, 1)}Z`
  );
}

/** SVG path data for each style of line. What reaches behind the camera is left out. */
export function guidePaths(guides: readonly Guide[], lens: Pick<Lens, "project">): GuidePaths {
  const paths: GuidePaths = { collider: "", ray: "", chain: "", bead: "", mark: "" };
  function draw(
    style: keyof GuidePaths,
    points: readonly (readonly number[])[],
    trace: (...places: Projected[]) => string,
  ) {
    const places = points.map((point) => lens.project(point));
    if (places.length > 0 && places.every(({ scale }) => scale > 0)) paths[style] += trace(...places);
  }
  const line = (...places: Pixel[]) => polyline(places);
  const bead = (at: Pixel) => circle(at, BEAD_RADIUS);

  for (const guide of guides) {
    switch (guide.kind) {
      case "point":
        draw("mark", [guide.at], cross);
        break;
      case "chain":
        draw("chain", guide.points, line);
        for (const point of guide.points) draw("bead", [point], bead);
        break;
      case "ray": {
        const { from, to, hit } = guide;
        draw("ray", [from, hit?.point ?? to], line);
        if (!hit) break;
        const metres = NORMAL_LENGTH / lens.project(hit.point).scale;
        const tip = hit.point.map((part, axis) => part + (hit.normal[axis] ?? 0) * metres);
        draw("mark", [hit.point, tip], (at, end) => bead(at) + line(at, end));
        break;
      }
      case "sphere":
        draw("collider", [guide.center], (at) => circle(at, at.scale * guide.radius));
        break;
      case "capsule":
        draw("collider", [guide.from, guide.to], (from, to) => capsule(from, to, guide.radius));
    }
  }
  return paths;
}
