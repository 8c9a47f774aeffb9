/** Each end of a box gets this share of its side and half a radius to spare. It is refitted once it has thrice that. */
const SLACK = 0.05;

/** A box around moving spheres that seldom changes, since a shadow map that is fitted to it shimmers whenever it does. */
export class LooseBox {
  readonly low = new Float64Array(3);
  readonly high = new Float64Array(3);
  /** Around the spheres' centres. */
  private readonly tightLow = new Float64Array(3).fill(Infinity);
  private readonly tightHigh = new Float64Array(3).fill(-Infinity);
  /** The largest radius. */
  private readonly largest = new Float64Array(1);

  /** Takes in a sphere: x, y, z and radius. */
  include(spheres: Float64Array, at: number): void {
    const { tightLow, tightHigh, largest } = this;
    const radius = spheres[at + 3]!;
    if (radius > largest[0]!) largest[0] = radius;
    const x = spheres[at]!;
    const y = spheres[at + 1]!;
    const z = spheres[at + 2]!;
    if (x < tightLow[0]!) tightLow[0] = x;
    if (x > tightHigh[0]!) tightHigh[0] = x;
    if (y < tightLow[1]!) tightLow[1] = y;
    if (y > tightHigh[1]!) tightHigh[1] = y;
    if (z < tightLow[2]!) tightLow[2] = z;
    if (z > tightHigh[2]!) tightHigh[2] = z;
  }

  /** Fits the box to the spheres since the last call, and tells whether it had to change. */
  refit(): boolean {
    const { low, high, tightLow, tightHigh } = this;
    let hasChanged = false;
    for (let axis = 0; axis < 3; axis++) {
      const least = tightLow[axis]! - this.largest[0]!;
      const most = tightHigh[axis]! + this.largest[0]!;
      tightLow[axis] = Infinity;
      tightHigh[axis] = -Infinity;
      if (least > most) continue;
      const slack = SLACK * (most - least) + this.largest[0]! / 2;
      const below = least - low[axis]!;
      const above = high[axis]! - most;
      if (below >= 0 && above >= 0 && Math.max(below, above) <= 3 * slack) continue;
      low[axis] = least - slack;
      high[axis] = most + slack;
      hasChanged = true;
    }
    this.largest[0] = 0;
    return hasChanged;
  }
}
