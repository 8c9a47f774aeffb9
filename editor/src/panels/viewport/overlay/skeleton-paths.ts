import type { Rig } from "@animgraph/runtime";
import type { Projected } from "../scene/lens.ts";

/** A bone is widest so far along it, and there it is this share of its length wide on each side. */
const WAIST = 0.2;
const HALF_WIDTH = 0.07;
/** In pixels. */
const MOST_HALF_WIDTH = 4;

const text = (x: number, y: number) => `${x.toFixed(1)} ${y.toFixed(1)}`;

function bone(from: Projected, to: Projected): string {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const width = Math.min(HALF_WIDTH, MOST_HALF_WIDTH / Math.hypot(dx, dy));
  const waist = (side: number) =>
    text(from.x + dx * WAIST - side * dy * width, from.y + dy * WAIST + side * dx * width);
  return `M${text(from.x, from.y)}L${waist(1)}L${text(to.x, to.y)}L${waist(-1)}Z`;
}

/** SVG path data for a skeleton: tapered bones, and lines of no length whose round caps are the joints. */
export function skeletonPaths(joints: Rig["joints"], places: readonly Projected[]): { bones: string; beads: string } {
  const paths = { bones: "", beads: "" };
  // Above the hips is only what carries the body, and a bone from the floor would hide the legs.
  const hips = joints.findIndex((_, joint) => joints.filter(({ parent }) => parent === joint).length > 1);
  for (const [joint, { parent }] of joints.entries()) {
    const [from, to] = [places[parent], places[joint]];
    if (!to || to.scale <= 0) continue;
    paths.beads += `M${text(to.x, to.y)}h0`;
    if (from && from.scale > 0 && joint !== hips) paths.bones += bone(from, to);
  }
  return paths;
}
