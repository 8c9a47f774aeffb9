import type { Address } from "../../../pose/heap.ts";
import type { Frame, JointFrame } from "../kit/frame.ts";
import { dot, FORWARD, length, ORIGIN, Quat, Real, UP, Vec, WHOLE } from "../kit/geometry.ts";
import type { JointedLeg } from "./jointed-leg.ts";

export interface Leaning {
  /** The shares of the slope that the body follows. */
  readonly pitch: number;
  readonly roll: number;
  /** The most that it leans, as a rise over a run. */
  readonly steepest: number;
}

/**
 * How far the legs turn with the body's pitch: at 0 they stay upright, and at 1 they are square to the slope. Upright
 * legs must reach far for the downhill end of each stride, which makes the body bob.
 */
const SWAY = 0.6;

const ahead = /* @__PURE__ */ new Vec();
const slope = /* @__PURE__ */ new Vec();
const point = /* @__PURE__ */ new Vec();
const up = /* @__PURE__ */ new Vec();
const rotation = /* @__PURE__ */ new Quat();
const amount = /* @__PURE__ */ new Real();

/**
 * Lays the body over a plane. It turns about the middle of the legs' tops, so it stays above its feet, where a turn
 * about the floor would tip it downhill.
 */
export class Trunk {
  /** In the world, as animated. */
  readonly pivot = new Vec();
  private readonly steepest: Real;
  private readonly body: JointFrame;
  private readonly character: Frame;
  private readonly pitch: Real;
  private readonly roll: Real;
  private readonly turn = new Quat();
  private readonly shift = new Vec();

  constructor(body: JointFrame, character: Frame, { pitch, roll, steepest }: Leaning) {
    this.body = body;
    this.character = character;
    this.pitch = new Real(pitch);
    this.roll = new Real(roll);
    this.steepest = new Real(steepest);
  }

  findPivot(legs: readonly JointedLeg[]): void {
    const { pivot } = this;
    pivot.copy(ORIGIN);
    amount.value = 1 / legs.length;
    for (let index = 0; index < legs.length; index++) pivot.addScaled(pivot, legs[index]!.top.position, amount);
  }

  /** Works out how to move from the floor that the clip was made on to another plane. Both are as `PlaneFit` has them. */
  plan(floor: Vec, plane: Vec, weight: Real): void {
    const { character, shift } = this;
    slope.subtract(plane, floor).y = 0;
    ahead.rotate(character.rotation, FORWARD).y = 0;
    ahead.normalize();
    amount.value = (this.pitch.value - this.roll.value) * dot(slope, ahead).value;
    slope.scale(slope, this.roll).addScaled(slope, ahead, amount);
    const steepness = length(slope).value;
    amount.value = weight.value * (steepness > this.steepest.value ? this.steepest.value / steepness : 1);
    slope.scale(slope, amount);
    // A plane's normal is straight up less its slope.
    this.turn.arc(up.subtract(UP, floor), point.subtract(up, slope));

    const { x, y, z } = point.subtract(this.pivot, character.position);
    amount.value = -SWAY * (y - floor.x * x - floor.z * z) * dot(slope, ahead).value;
    shift.scale(ahead, amount);
    const rise = plane.y + (plane.x - floor.x) * (x + shift.x) + (plane.z - floor.z) * (z + shift.z);
    shift.y = weight.value * rise + floor.x * shift.x + floor.z * shift.z;
  }

  /** Where a point of the animated body goes. The result is reused by the next call. */
  carry(position: Vec): Vec {
    point.rotate(this.turn, point.subtract(position, this.pivot)).add(point, this.pivot);
    return point.add(point, this.shift);
  }

  write(pose: Address): void {
    const { body } = this;
    body.setPosition(this.carry(body.position));
    body.setRotation(rotation.multiply(this.turn, body.rotation));
    body.writePosition(pose, WHOLE);
    body.writeRotation(pose, WHOLE);
  }
}
