import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import { EASE_RATE, Footing } from "../footplant/footing.ts";
import * as layout from "../footplant/layout.ts";
import { footingRecords, type LegSizes, type Records } from "../footplant/records.ts";
import { Ease } from "../kit/ease.ts";
import { Frame } from "../kit/frame.ts";
import { dot, length, Quat, Real, UP, Vec } from "../kit/geometry.ts";
import { type ControllerKernels, kernelsFor } from "../kit/kernels.ts";
import type { JointedLeg } from "./jointed-leg.ts";
import { type PlaneFit, slopeOf } from "./plane-fit.ts";
import { standingOf } from "./standing.ts";

// Copies, because V8 folds a module's own constants and looks an import up at each use.
const { goal, leg, ray, stance } = layout;

/** In lengths of a leg. The body comes down for a foot up to the first height, and not for one above the second. */
const PLANTED = 0.03;
const AIRBORNE = 0.25;

const NO_TURN = /* @__PURE__ */ new Quat();
const point = /* @__PURE__ */ new Vec();
const normal = /* @__PURE__ */ new Vec();
const tilt = /* @__PURE__ */ new Quat();
const height = /* @__PURE__ */ new Real();

function readVector(out: Vec, floats: Float32Array, at: number): Vec {
  out.x = floats[at]!;
  out.y = floats[at + 1]!;
  out.z = floats[at + 2]!;
  return out;
}

function writeVector(floats: Float32Array, at: number, { x, y, z }: Vec): void {
  floats[at] = x;
  floats[at + 1] = y;
  floats[at + 2] = z;
}

/** Finds where each foot goes, with the kernels that do so for Footplant IK. */
export class Feet {
  readonly footing: Footing;
  /** The placement, brought down to the floor if the rig's origin is in its body. Planes start from here. */
  readonly character = new Frame();
  /** The plane that the clips were made on, which tilts with the character. */
  readonly floor = new Vec();
  private readonly legs: readonly JointedLeg[];
  private readonly placement: Frame;
  private readonly floorHeight: Real;
  private readonly sizes: readonly LegSizes[];
  private readonly records: Records;
  private readonly kernels: ControllerKernels;
  private readonly ease = new Ease();
  private readonly maxStep: Real;
  private readonly maxSlope: Real;
  /** For each leg, its contact in this update. */
  private readonly contacts: Slot;

  /** The most `step` is in lengths of a leg, and the most `slope` is a rise over a run. */
  constructor(
    node: NodeBuilder,
    legs: readonly JointedLeg[],
    placement: Frame,
    most: Record<"step" | "slope", number>,
  ) {
    const { floor, sizes } = standingOf(legs.map(({ chain }) => chain));
    this.legs = legs;
    this.placement = placement;
    this.floorHeight = new Real(floor);
    this.sizes = sizes;
    this.records = footingRecords(node, sizes);
    this.footing = new Footing(node, this.records, this.character);
    this.kernels = kernelsFor(node);
    this.maxStep = new Real(most.step);
    this.maxSlope = new Real(most.slope);
    this.contacts = node.slot(...legs.map(() => 0));
    this.ease.rate.value = EASE_RATE;
  }

  /** Returns false for a character on a wall, of which upright rays say nothing. */
  findFloor(): boolean {
    const { character, placement } = this;
    placement.toOuter(character.position, point.scale(UP, this.floorHeight));
    character.rotation.copy(placement.rotation);
    character.scale.copy(placement.scale);
    return slopeOf(this.floor, normal.rotate(character.rotation, UP));
  }

  /** How far a point of the world is above the floor. The result is reused by the next call. */
  heightOf(position: Vec): Real {
    const { x, y, z } = point.subtract(position, this.character.position);
    height.value = Math.max(0, y - this.floor.x * x - this.floor.z * z);
    return height;
  }

  /**
   * A ray starts a step above the higher of two `guesses` at the ground's slope. From as high as Max Slope allows, it
   * would hit a table that the animal walks under.
   */
  castRays(state: State, seconds: Real, isFresh: boolean, guesses: readonly [Vec, Vec]): void {
    const { footing, kernels, legs, records, ease } = this;
    const { position, rotation, scale } = this.character;
    const { address, f32 } = records.stance;
    const kept = records.kept.f32;
    footing.writePlacement();
    footing.writeMovement(state);
    f32[stance.seconds] = ease.seconds.value = seconds.value;
    f32[stance.legShare] = f32[stance.footShare] = isFresh ? 1 : ease.share().value;
    kernels.beginUpdate(address, isFresh ? 1 : 0);
    const perHeight = normal.rotate(rotation, UP).y / scale.y;
    for (let index = 0; index < legs.length; index++) {
      const { foot, toe, chain } = legs[index]!;
      const record = records.legs[index]!;
      // The bind pose may hold a foot up, so a clip that has it lower is believed, down to the floor.
      const { ankleHeight, toeHeight } = this.sizes[index]!;
      record.f32[leg.bindSizes] = Math.min(ankleHeight, this.heightOf(foot.position).value * perHeight);
      record.f32[leg.bindSizes + 1] = Math.min(toeHeight, this.heightOf(toe.position).value * perHeight);
      writeVector(record.f32, leg.toeAt, point.subtract(toe.position, position));
      writeVector(record.f32, leg.ankleAt, point.subtract(foot.position, position));
      point.y = 0;
      const step = this.maxStep.value * chain.length * scale.y;
      const steepest = this.maxSlope.value * length(point).value;
      const one = dot(guesses[0], point).value;
      const expected = Math.max(one, dot(guesses[1], point).value) - dot(this.floor, point).value;
      f32[stance.mostRise] = step + Math.max(0, Math.min(steepest, expected));
      f32[stance.mostDrop] = step + steepest;
      kernels.aimFoot(record.address, address);
      if (toe === foot) kept[records.layout.ray(index, 1) + ray.isHit] = 0;
    }
    footing.castRays(state);
  }

  /** Adds the ground under each ankle, from the placement. */
  addHits(fit: PlaneFit): void {
    const { f32 } = this.records.kept;
    for (let index = 0; index < this.legs.length; index++) {
      const at = this.records.layout.ray(index, 0);
      if (f32[at + ray.isHit] === 0) continue;
      readVector(point, f32, at + ray.end).y = f32[at + ray.height]!;
      fit.add(point, readVector(normal, f32, at + ray.normal));
    }
  }

  /** A foot that is high in the air, or has no ground under it, goes with the plane that the body stands on. */
  plan(state: State, plane: Vec): void {
    const { kernels, legs, records, floor } = this;
    const { address, f32 } = records.stance;
    // The rays have reached no further than they may.
    f32[stance.mostRise] = Infinity;
    for (let index = 0; index < legs.length; index++) {
      const record = records.legs[index]!;
      const { x, z } = readVector(point, record.f32, leg.ankleAt);
      f32[stance.drop] = plane.y + (plane.x - floor.x) * x + (plane.z - floor.z) * z;
      kernels.planFoot(record.address, address);
      const lift = record.f32[leg.lift]! / (legs[index]!.chain.length * this.character.scale.y);
      const isFound = records.kept.f32[records.layout.ray(index, 0) + ray.isHit] !== 0;
      const contact = isFound && lift < AIRBORNE ? Math.min(1, (AIRBORNE - lift) / (AIRBORNE - PLANTED)) : 0;
      state[this.contacts + index] = contact * contact * (3 - 2 * contact);
    }
    kernels.endUpdate(address);
    this.footing.remember(state);
  }

  /** Gives each leg its goal, from the animated foot. */
  setGoals(state: State, weight: Real): void {
    const { legs, records } = this;
    const { f32 } = records.kept;
    for (let index = 0; index < legs.length; index++) {
      const each = legs[index]!;
      const at = records.layout.goal(index);
      each.goal.addScaled(each.foot.position, readVector(point, f32, at + goal.position), weight);
      tilt.x = f32[at + goal.rotation]!;
      tilt.y = f32[at + goal.rotation + 1]!;
      tilt.z = f32[at + goal.rotation + 2]!;
      tilt.w = f32[at + goal.rotation + 3]!;
      each.footRotation.multiply(tilt.nlerp(NO_TURN, tilt, weight), each.foot.rotation);
      each.contact.value = state[this.contacts + index]!;
    }
  }

  /** Straight after `plan`: lowers a leg's goal to any step down that its foot is heading for. */
  lookAhead(index: number): void {
    const { goal: place, foot } = this.legs[index]!;
    place.y = Math.min(place.y, foot.position.y + this.records.legs[index]!.f32[leg.lowestRise]!);
  }

  rayGuides(index: number): Guide[] {
    const { foot, toe } = this.legs[index]!;
    return (toe === foot ? [0] : [0, 1]).map((which) => this.footing.rayGuide(this.records.layout.ray(index, which)));
  }
}
