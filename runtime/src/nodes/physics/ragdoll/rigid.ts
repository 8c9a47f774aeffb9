import { Quat, Vec } from "../../controllers/kit/geometry.ts";

/** How many numbers a stored one takes. */
export const RIGID_SIZE = 7;

const offset = /* @__PURE__ */ new Vec();

interface Placed {
  readonly position: Vec;
  readonly rotation: Quat;
}

/** A position and a rotation. Every operation writes to `this`, which may also be an operand. */
export class Rigid {
  readonly position = new Vec();
  readonly rotation = new Quat();

  copy({ position, rotation }: Placed): this {
    this.position.copy(position);
    this.rotation.copy(rotation);
    return this;
  }

  /** Takes `inner` out of the frame of `outer`. */
  compose(outer: Placed, inner: Placed): this {
    this.position.add(outer.position, offset.rotate(outer.rotation, inner.position));
    this.rotation.multiply(outer.rotation, inner.rotation);
    return this;
  }

  /** What `other` is in the frame of `outer`. */
  relative(outer: Placed, other: Placed): this {
    this.position.unrotate(outer.rotation, offset.subtract(other.position, outer.position));
    this.rotation.relative(outer.rotation, other.rotation);
    return this;
  }

  toOuter(out: Vec, point: Vec): Vec {
    return out.add(this.position, offset.rotate(this.rotation, point));
  }

  /** As it is in a world whose X is negated. */
  mirror(): this {
    this.position.x = -this.position.x;
    this.rotation.y = -this.rotation.y;
    this.rotation.z = -this.rotation.z;
    return this;
  }

  load(from: Float64Array, at: number): this {
    this.position.load(from, at);
    this.rotation.load(from, at + 3).normalize();
    return this;
  }

  store(to: Float64Array, at: number): void {
    this.position.store(to, at);
    this.rotation.store(to, at + 3);
  }
}
