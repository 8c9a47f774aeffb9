import type { Instance } from "../graph/instance/instance.ts";
import { type GroundQuery, isPlacement, PLACED_ROTATION, PLACED_SCALE, PLACEMENT_SIZE } from "../graph/state/world.ts";
import type { EngineGround } from "./engine-binding.ts";

/** What the vectors and quaternions of both engines have. */
export interface Tuple {
  toArray(array: number[]): unknown;
}

export interface EngineVector extends Tuple {
  fromArray(array: number[]): unknown;
}

/**
 * Converts between an engine's world and an instance's. They are the same, unless the model is mirrored, as in a
 * left-handed scene: the instance's world is then the engine's with X negated.
 */
export class EngineWorld {
  private readonly instance: Instance;
  private readonly placement = new Float64Array(PLACEMENT_SIZE);
  private readonly axes = new Float64Array(9);
  private readonly vector = [0.5, 0.5, 0.5];
  private readonly quaternion = [0.5, 0.5, 0.5, 0.5];
  /** What X is multiplied by. */
  private side: number;

  /** @param side -1 for a mirrored model. `read` finds it out. */
  constructor(instance: Instance, side = 1) {
    this.side = side;
    this.instance = instance;
  }

  /** Takes the world matrix of the model's root, column-major. */
  read(m: ArrayLike<number>): void {
    const { placement, axes } = this;
    const determinant =
      m[0]! * (m[5]! * m[10]! - m[6]! * m[9]!) +
      m[1]! * (m[6]! * m[8]! - m[4]! * m[10]!) +
      m[2]! * (m[4]! * m[9]! - m[5]! * m[8]!);
    if (determinant !== 0) this.side = determinant < 0 ? -1 : 1;
    for (let axis = 0; axis < 3; axis++) {
      const at = 4 * axis;
      const length = Math.sqrt(m[at]! * m[at]! + m[at + 1]! * m[at + 1]! + m[at + 2]! * m[at + 2]!);
      for (let row = 0; row < 3; row++) axes[3 * axis + row] = (m[at + row]! * (row === 0 ? this.side : 1)) / length;
      placement[axis] = m[12 + axis]! * (axis === 0 ? this.side : 1);
      // Of an uneven scale, the height's counts.
      if (axis === 1) placement[PLACED_SCALE] = length;
    }
    this.readRotation();
  }

  /** A model that is scaled to nothing keeps its last placement. */
  place(): void {
    if (isPlacement(this.placement)) this.instance.takePlacement(this.placement, true);
  }

  set(name: string, value: Tuple): void {
    if (!(value as Partial<Tuple> | undefined)?.toArray) {
      throw new TypeError("setWorld takes the engine's own Vector3 or Quaternion. For an array, use instance.set.");
    }
    const { vector, quaternion, side } = this;
    if ("w" in value) {
      value.toArray(quaternion);
      quaternion[1]! *= side;
      quaternion[2]! *= side;
      this.instance.set(name, quaternion);
    } else {
      value.toArray(vector);
      vector[0]! *= side;
      this.instance.set(name, vector);
    }
  }

  adapt<Vector extends EngineVector>(query: EngineGround<Vector>, newVector: () => Vector): GroundQuery {
    const own = { from: newVector(), to: newVector(), point: newVector(), normal: newVector() };
    return (ray) => {
      this.toEngine(own.from, ray.from);
      this.toEngine(own.to, ray.to);
      this.toEngine(own.normal, ray.normal);
      if (!query(own)) return false;
      this.fromEngine(ray.point, own.point);
      this.fromEngine(ray.normal, own.normal);
      return true;
    };
  }

  private toEngine(out: EngineVector, from: Float64Array): void {
    for (let axis = 0; axis < 3; axis++) this.vector[axis] = from[axis]! * (axis === 0 ? this.side : 1);
    out.fromArray(this.vector);
  }

  private fromEngine(out: Float64Array, from: EngineVector): void {
    from.toArray(this.vector);
    for (let axis = 0; axis < 3; axis++) out[axis] = this.vector[axis]! * (axis === 0 ? this.side : 1);
  }

  /** Starts from the quaternion's largest component, which is exact for any turn. The result is not normalised. */
  private readRotation(): void {
    const { placement, axes } = this;
    const trace = axes[0]! + axes[4]! + axes[8]!;
    let largest = axes[4]! > axes[0]! ? 1 : 0;
    if (axes[8]! > axes[4 * largest]!) largest = 2;
    const isSmallTurn = trace > axes[4 * largest]!;
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const last = (axis + 2) % 3;
      const skew = axes[3 * next + last]! - axes[3 * last + next]!;
      const shared = axes[3 * axis + largest]! + axes[3 * largest + axis]! + (axis === largest ? 1 - trace : 0);
      placement[PLACED_ROTATION + axis] = isSmallTurn ? skew : shared;
      if (axis === largest) placement[PLACED_ROTATION + 3] = isSmallTurn ? 1 + trace : skew;
    }
  }
}
