import type { Address, Heap } from "../../../pose/heap.ts";
import * as layout from "../../../pose/layout.ts";
import { Quat, type Real, Vec } from "./geometry.ts";

const LARGEST_VALUE = 1e30;
// Copies, because V8 folds a module's own constants and looks an import up at each use.
// Destructuring would put the whole namespace in every bundle.
const channelStarts = layout.channelStarts;
const groupBit = layout.groupBit;
const jointStart = layout.jointStart;
const LANES = layout.LANES;
const MOVED_INDEX = layout.MOVED_INDEX;
const { rotation: ROTATION, scale: SCALE } = channelStarts;

const offset = /* @__PURE__ */ new Vec();
const turned = /* @__PURE__ */ new Quat();

/** A transform in the space that a `JointSpace` works in. Shear, from a turn under an uneven scale, is lost. */
export class Frame {
  readonly position = new Vec();
  readonly rotation = new Quat();
  readonly scale = new Vec([1, 1, 1]);

  /** Takes a point from this frame's own space to the outer one. */
  toOuter(out: Vec, point: Vec): Vec {
    return out.rotate(this.rotation, out.multiply(point, this.scale)).add(out, this.position);
  }

  toInner(out: Vec, point: Vec): Vec {
    return out.unrotate(this.rotation, out.subtract(point, this.position)).divide(out, this.scale);
  }

  rotationToOuter(out: Quat, rotation: Quat): Quat {
    return out.multiply(this.rotation, this.isMirrored ? this.mirror(out.copy(rotation)) : rotation);
  }

  rotationToInner(out: Quat, rotation: Quat): Quat {
    out.relative(this.rotation, rotation);
    return this.isMirrored ? this.mirror(out) : out;
  }

  private get isMirrored(): boolean {
    return this.scale.x < 0 || this.scale.y < 0 || this.scale.z < 0;
  }

  /** A negative scale reverses the turns about the other two axes. */
  private mirror(rotation: Quat): Quat {
    const { x, y, z } = this.scale;
    if (y * z < 0) rotation.x = -rotation.x;
    if (x * z < 0) rotation.y = -rotation.y;
    if (x * y < 0) rotation.z = -rotation.z;
    return rotation;
  }
}

/**
 * One joint while a node works on it. All characters take turns in it, so it holds nothing from one step to the next.
 * Setting a value changes the local one too, but not the joint's children: `refresh` those, parents first.
 */
export class JointFrame extends Frame {
  readonly joint: number;
  readonly parent: Frame;
  readonly localPosition = new Vec();
  readonly localRotation = new Quat();
  readonly localScale = new Vec();
  private readonly heap: Heap;
  private readonly start: number;

  constructor(heap: Heap, joint: number, parent: Frame) {
    super();
    this.heap = heap;
    this.joint = joint;
    this.parent = parent;
    this.start = jointStart(joint);
  }

  /** Reads the local transform alone. */
  read(pose: Address, start = this.start): void {
    const at = (pose >> 2) + start;
    this.readVector(this.localPosition, at);
    this.readRotation(this.localRotation, at + ROTATION);
    this.readVector(this.localScale, at + SCALE);
  }

  /** Works the transform out from the local one and the parent's. */
  refresh(parent = this.parent): void {
    parent.toOuter(this.position, this.localPosition);
    parent.rotationToOuter(this.rotation, this.localRotation);
    this.scale.multiply(parent.scale, this.localScale);
  }

  setPosition(position: Vec): void {
    this.parent.toInner(this.localPosition, this.position.copy(position));
  }

  setRotation(rotation: Quat): void {
    this.parent.rotationToInner(this.localRotation, this.rotation.copy(rotation));
  }

  setScale(scale: Vec): void {
    this.localScale.divide(this.scale.copy(scale), this.parent.scale);
  }

  /** Turns the joint by the shortest arc that takes one direction to another. */
  swing(from: Vec, to: Vec): void {
    this.setRotation(turned.arc(from, to).multiply(turned, this.rotation));
  }

  /** These blend from what the pose has to the local value, and leave the result in both. */
  writeRotation(pose: Address, weight: Real): void {
    const { f32 } = this.heap;
    const at = (pose >> 2) + this.start + ROTATION;
    const { localRotation } = this;
    if (weight.value < 1) localRotation.nlerp(this.readRotation(turned, at), localRotation, weight);
    else localRotation.normalize();
    f32[at] = localRotation.x;
    f32[at + LANES] = localRotation.y;
    f32[at + 2 * LANES] = localRotation.z;
    f32[at + 3 * LANES] = localRotation.w;
  }

  writePosition(pose: Address, weight: Real): void {
    this.writeVector(pose, this.start, this.localPosition, weight);
  }

  writeScale(pose: Address, weight: Real): void {
    this.writeVector(pose, this.start + SCALE, this.localScale, weight);
  }

  private readVector(out: Vec, at: number): Vec {
    const { f32 } = this.heap;
    out.x = f32[at]!;
    out.y = f32[at + LANES]!;
    out.z = f32[at + 2 * LANES]!;
    return out;
  }

  private readRotation(out: Quat, at: number): Quat {
    const { f32 } = this.heap;
    out.x = f32[at]!;
    out.y = f32[at + LANES]!;
    out.z = f32[at + 2 * LANES]!;
    out.w = f32[at + 3 * LANES]!;
    return out;
  }

  private writeVector(pose: Address, place: number, value: Vec, weight: Real): void {
    const { f32, i32 } = this.heap;
    const at = (pose >> 2) + place;
    if (weight.value < 1) value.lerp(this.readVector(offset, at), value, weight);
    if (!(Math.abs(value.x) + Math.abs(value.y) + Math.abs(value.z) < LARGEST_VALUE)) return;
    i32[(pose >> 2) + MOVED_INDEX]! |= groupBit(place);
    f32[at] = value.x;
    f32[at + LANES] = value.y;
    f32[at + 2 * LANES] = value.z;
  }
}
