import { type Real, Vec } from "../kit/geometry.ts";

/** A surface whose normal has less height than this is a wall, and says nothing of the slope. */
const STEEPEST = 0.5;

const slope = /* @__PURE__ */ new Vec();

/** Sets `out` to the plane through the origin that has a normal, unless that is a wall's. */
export function slopeOf(out: Vec, normal: Vec): boolean {
  if (!(normal.y >= STEEPEST)) return false;
  out.x = -normal.x / normal.y;
  out.y = 0;
  out.z = -normal.z / normal.y;
  return true;
}

/**
 * The plane that comes nearest to some hits on the ground, by least squares. Their normals count too, since feet that
 * stand in a line tell nothing of the slope across it.
 *
 * A plane is a `Vec`: its x and z are how much it rises along those axes, and its y is its height at the origin.
 */
export class PlaneFit {
  private count = 0;
  private readonly points = new Vec();
  private readonly slopes = new Vec();
  /** Sums of products: x·x, x·z and z·z, and then each coordinate times y. */
  private readonly spread = new Vec();
  private readonly rise = new Vec();

  clear(): void {
    const { points, slopes, spread, rise } = this;
    this.count = 0;
    points.x = points.y = points.z = slopes.x = slopes.z = spread.x = spread.y = spread.z = rise.x = rise.z = 0;
  }

  add(point: Vec, normal: Vec): void {
    const { slopes, spread, rise } = this;
    const { x, y, z } = point;
    this.count++;
    this.points.add(this.points, point);
    spread.x += x * x;
    spread.y += x * z;
    spread.z += z * z;
    rise.x += x * y;
    rise.z += z * y;
    if (slopeOf(slope, normal)) slopes.add(slopes, slope);
  }

  /** A normal counts as much as a hit that is `lever` from the middle. With no hit, it leaves `plane` as it is. */
  solve(plane: Vec, lever: Real): void {
    const { count, points, slopes, spread, rise } = this;
    if (count === 0) return;
    const weight = lever.value * lever.value;
    const xx = spread.x - (points.x * points.x) / count + weight * count;
    const xz = spread.y - (points.x * points.z) / count;
    const zz = spread.z - (points.z * points.z) / count + weight * count;
    const xy = rise.x - (points.x * points.y) / count + weight * slopes.x;
    const zy = rise.z - (points.z * points.y) / count + weight * slopes.z;
    const determinant = xx * zz - xz * xz;
    if (!(determinant > 0)) return;
    plane.x = (xy * zz - zy * xz) / determinant;
    plane.z = (zy * xx - xy * xz) / determinant;
    plane.y = (points.y - plane.x * points.x - plane.z * points.z) / count;
  }
}
