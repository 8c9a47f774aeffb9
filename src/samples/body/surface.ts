import { MathUtils, type Matrix4, Vector3 } from "three";

export type Triangle = readonly [number, number, number];

export interface Surface {
  readonly points: readonly Vector3[];
  /** Counter-clockwise from outside. */
  readonly triangles: readonly Triangle[];
}

/** A cross-section at height `y`: its half width, its front and back along Z, and its centre along X. */
export type Section = readonly [y: number, halfWidth: number, front: number, back: number, x?: number];

export interface LoftOptions {
  readonly around: number;
  readonly rings: number;
  /** The exponent of the cross-section: 2 is an ellipse, and more is boxier. */
  readonly squareness?: number;
}

/** A closed shell about the Y axis. The sections, bottom first, are the control points of a cubic B-spline. */
export function loft(sections: readonly Section[], { around, rings, squareness = 2 }: LoftOptions): Surface {
  const controls = sections.map(([y, halfWidth, front, back, x = 0]) => ({
    centre: new Vector3(x, y, (front + back) / 2),
    radii: new Vector3(halfWidth, 0, (front - back) / 2),
  }));
  const ends = controls.map(({ centre }) => ({ centre, radii: new Vector3() }));
  const closed = [...ends.slice(0, 1), ...controls, ...ends.slice(-1)];
  const centres = closed.map(({ centre }) => centre);
  const allRadii = closed.map(({ radii }) => radii);

  return ball(around, rings, (along, angle) => {
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    const reach = (Math.abs(sin) ** squareness + Math.abs(cos) ** squareness) ** (-1 / squareness);
    return new Vector3(sin * reach, 0, cos * reach).multiply(bSpline(allRadii, along)).add(bSpline(centres, along));
  });
}

export function ellipsoid(centre: Vector3, radii: Vector3, around: number): Surface {
  return ball(around, Math.round(around * 0.6) - 1, (along, angle) =>
    new Vector3()
      .setFromSphericalCoords(1, Math.PI * (1 - along), angle)
      .multiply(radii)
      .add(centre),
  );
}

/** Rings between two poles. `along` runs from 0 at the bottom to 1 at the top, and `angle` from +Z towards +X. */
function ball(around: number, rings: number, pointAt: (along: number, angle: number) => Vector3): Surface {
  const points = [pointAt(0, 0)];
  const triangles: Triangle[] = [];
  const index = (ring: number, step: number) => 1 + ring * around + (step % around);
  for (let ring = 0; ring < rings; ring++) {
    for (let step = 0; step < around; step++) {
      points.push(pointAt((ring + 1) / (rings + 1), (2 * Math.PI * step) / around));
      const [here, next] = [index(ring, step), index(ring, step + 1)];
      if (ring === 0) triangles.push([0, next, here]);
      if (ring === rings - 1) triangles.push([here, next, index(rings, 0)]);
      // The diagonals mirror about the centre line, or the two halves of a face would shade differently.
      else if (step < around / 2) triangles.push([here, next, next + around], [here, next + around, here + around]);
      else triangles.push([here, next, here + around], [next, next + around, here + around]);
    }
  }
  points.push(pointAt(1, 0));
  return { points, triangles };
}

/** A uniform cubic B-spline that starts and ends on its end points. */
function bSpline(controls: readonly Vector3[], along: number): Vector3 {
  const last = controls.length - 1;
  const span = Math.min(Math.floor(along * last), last - 1);
  const t = along * last - span;
  const control = (index: number): Vector3 => {
    const end = MathUtils.clamp(index, 0, last);
    return (
      controls[index]?.clone() ??
      control(end)
        .multiplyScalar(2)
        .sub(control(2 * end - index))
    );
  };
  const weights = [(1 - t) ** 3, 3 * t ** 3 - 6 * t ** 2 + 4, -3 * t ** 3 + 3 * t ** 2 + 3 * t + 1, t ** 3];
  return weights.reduce(
    (sum, weight, offset) => sum.addScaledVector(control(span + offset - 1), weight / 6),
    new Vector3(),
  );
}

/** Moves every point; `move` gets a copy that it may change. */
export function reshape({ points, triangles }: Surface, move: (point: Vector3) => Vector3): Surface {
  return { points: points.map((point) => move(point.clone())), triangles };
}

export function transform(surface: Surface, matrix: Matrix4): Surface {
  const { points, triangles } = reshape(surface, (point) => point.applyMatrix4(matrix));
  return { points, triangles: matrix.determinant() < 0 ? triangles.map(([a, b, c]) => [a, c, b]) : triangles };
}

type Triple = readonly [x: number, y: number, z: number];

/** A soft push by `by`, strongest at `at` and fading over `size`. It is repeated across the centre line. */
export interface Bulge {
  readonly at: Triple;
  readonly size: Triple;
  readonly by: Triple;
}

export function sculpt(surface: Surface, bulges: readonly Bulge[]): Surface {
  return reshape(surface, (point) => {
    const moved = point.clone();
    for (const { at, size, by } of bulges) {
      for (const sign of at[0] === 0 ? [1] : [1, -1]) {
        const distance = new Vector3(sign * at[0], at[1], at[2]).sub(point).divide(new Vector3(...size));
        moved.addScaledVector(new Vector3(sign * by[0], by[1], by[2]), Math.exp(-distance.lengthSq()));
      }
    }
    return moved;
  });
}

export function smoothNormals({ points, triangles }: Surface): Vector3[] {
  const normals = points.map(() => new Vector3());
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map((index) => points[index]);
    if (!a || !b || !c) throw new Error(`The triangle ${triangle.join(", ")} names a point that its surface lacks.`);
    const normal = b.clone().sub(a).cross(c.clone().sub(a));
    for (const index of triangle) normals[index]?.add(normal);
  }
  return normals.map((normal) => normal.normalize());
}
