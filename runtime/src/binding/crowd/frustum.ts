/** Where a light's rays come from: a point with `w` 1, or with `w` 0 the direction toward a light at infinity. */
export const LIGHT_FLOATS = 4;
const SIDES = 4;

/**
 * The four sides of a view, in world space. They meet at a perspective camera, so they also shut out what is behind it.
 * The near and far planes are left out, since they differ between graphics APIs and with reversed depth.
 */
export class Frustum {
  /** Unit planes that face inward. */
  private readonly sides = new Float64Array(4 * SIDES);
  private readonly matrix = new Float64Array(16).fill(NaN);

  /** Takes a column-major view-projection matrix, and tells whether it differs from the last. */
  set(viewProjection: ArrayLike<number>): boolean {
    const { sides, matrix } = this;
    let isNew = false;
    for (let at = 0; at < 16; at++) {
      if (matrix[at] !== viewProjection[at]) isNew = true;
      matrix[at] = viewProjection[at]!;
    }
    if (!isNew) return false;
    for (let side = 0; side < SIDES; side++) {
      const at = 4 * side;
      const sign = side & 1 ? -1 : 1;
      for (let part = 0; part < 4; part++) {
        sides[at + part] = matrix[4 * part + 3]! + sign * matrix[4 * part + (side >> 1)]!;
      }
      const length = Math.sqrt(sides[at]! ** 2 + sides[at + 1]! ** 2 + sides[at + 2]! ** 2);
      for (let part = 0; part < 4; part++) sides[at + part]! /= length;
    }
    return true;
  }

  /** Makes the next matrix count as new. */
  forget(): void {
    this.matrix[0] = NaN;
  }

  /** Whether a sphere (x, y, z, radius), or a shadow that it casts from one of so many lights, may be in view. */
  sees(spheres: Float64Array, at: number, lights: readonly number[], lightCount: number): boolean {
    if (this.touches(spheres, at)) return true;
    for (let light = 0; light < lightCount; light++) {
      if (this.seesShadow(spheres, at, lights, light * LIGHT_FLOATS)) return true;
    }
    return false;
  }

  private touches(spheres: Float64Array, at: number): boolean {
    const { sides } = this;
    for (let side = 0; side < sides.length; side += 4) {
      const depth =
        sides[side]! * spheres[at]! + sides[side + 1]! * spheres[at + 1]! + sides[side + 2]! * spheres[at + 2]!;
      if (depth + sides[side + 3]! < -spheres[at + 3]!) return false;
    }
    return true;
  }

  /** Sweeps the sphere away from the light, and clips the sweep to each side. Under a point light it grows as it goes. */
  private seesShadow(spheres: Float64Array, at: number, lights: readonly number[], light: number): boolean {
    const { sides } = this;
    const w = lights[light + 3]!;
    const radius = spheres[at + 3]!;
    let enters = 0;
    let leaves = Infinity;
    for (let side = 0; side < sides.length; side += 4) {
      let depth = sides[side + 3]! + radius;
      let rate = w * radius;
      for (let axis = 0; axis < 3; axis++) {
        depth += sides[side + axis]! * spheres[at + axis]!;
        rate += sides[side + axis]! * (w * spheres[at + axis]! - lights[light + axis]!);
      }
      if (rate > 0) enters = Math.max(enters, -depth / rate);
      else if (rate < 0) leaves = Math.min(leaves, -depth / rate);
      else if (depth < 0) return false;
    }
    return enters <= leaves;
  }
}
