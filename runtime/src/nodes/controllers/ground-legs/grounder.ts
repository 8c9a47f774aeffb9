import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import { PoseMemory } from "../../../graph/node/pose-memory.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { EASE_RATE } from "../footplant/footing.ts";
import { readWeight, type Solver } from "../kit/controller.ts";
import { Ease } from "../kit/ease.ts";
import { dot, Real, Vec, WHOLE } from "../kit/geometry.ts";
import { JointSpace } from "../kit/joint-space.ts";
import { EasedPlane } from "./eased-plane.ts";
import { Feet } from "./feet.ts";
import { JointedLeg } from "./jointed-leg.ts";
import type { LegChain } from "./leg-chains.ts";
import { PlaneFit, slopeOf } from "./plane-fit.ts";
import { type Leaning, Trunk } from "./trunk.ts";

export interface GrounderSettings extends Omit<Leaning, "steepest"> {
  /** In degrees. */
  readonly maxSlope: number;
  readonly maxStep: number;
  readonly bodyBlendSpeed: number;
}

/** In lengths of a leg. Feet that are closer together than about this leave the slope between them to the normals. */
const NORMAL_LEVER = 0.2;
/** The shares of its height that the body gives up, to a bump under it and to a foot that is out of reach. */
const BUMP_ALLOWANCE = 0.2;
const DEEPEST_DROP = 0.6;

const target = /* @__PURE__ */ new Vec();
const from = /* @__PURE__ */ new Vec();
const to = /* @__PURE__ */ new Vec();
const amount = /* @__PURE__ */ new Real();

/** Ground Legs' work: it finds the ground under the feet, lays the body over that, and bends the legs. */
export class Grounder implements Solver {
  private readonly space: JointSpace;
  private readonly trunk: Trunk;
  private readonly legs: readonly JointedLeg[];
  private readonly feet: Feet;
  private readonly fit = new PlaneFit();
  private readonly plane: EasedPlane;
  private readonly underBody = new Vec();
  /** What is known of the ground before the feet's rays are cast. */
  private readonly guesses: readonly [Vec, Vec];
  private readonly ease = new Ease();
  private readonly memory: PoseMemory;
  private readonly weight = new Real();
  private readonly weightInput: Slot;
  private readonly legLength: Real;
  /** How far below the ground's own plane the body is heading, for its feet to reach. */
  private readonly crouch: Slot;
  /** That plane's height in this update. */
  private readonly groundHeight = new Real();

  constructor(node: NodeBuilder, body: number, chains: readonly LegChain[], settings: GrounderSettings) {
    const space = new JointSpace(node);
    this.space = space;
    const bodyFrame = space.frame(body);
    const steepest = Math.tan((settings.maxSlope * Math.PI) / 180);
    this.legs = chains.map((chain) => new JointedLeg(node.poses.heap, space, chain));
    this.feet = new Feet(node, this.legs, space.character, { step: settings.maxStep, slope: steepest });
    this.trunk = new Trunk(bodyFrame, this.feet.character, { ...settings, steepest });
    this.plane = new EasedPlane(node);
    this.guesses = [this.underBody, this.plane.value];
    this.memory = new PoseMemory(node, chains.map(({ foot }) => foot).join());
    this.crouch = node.memory("crouch", [0]);
    this.weightInput = node.input("weight");
    this.legLength = new Real(chains.reduce((sum, { length }) => sum + length, 0) / chains.length);
    this.ease.rate.value = EASE_RATE * settings.bodyBlendSpeed;
  }

  solve(state: State, pose: Address): void {
    const { space, trunk, legs, feet, plane, weight, memory } = this;
    if (!readWeight(weight, state, this.weightInput)) return memory.forget(state);
    space.read(state, pose);
    for (let index = 0; index < legs.length; index++) legs[index]!.begin();
    if (!feet.findFloor()) return memory.forget(state);
    trunk.findPivot(legs);
    const visit = memory.visit(state);
    feet.footing.recall(state, visit);
    plane.read(state);
    if (visit !== "again") this.plan(state, visit === "afresh");

    trunk.plan(feet.floor, plane.value, weight);
    feet.setGoals(state, weight);
    trunk.write(pose);
    space.refresh();
    for (let index = 0; index < legs.length; index++) legs[index]!.bend(pose);
  }

  guides(state: State): Guide[] {
    if (!readWeight(this.weight, state, this.weightInput) || !this.feet.findFloor()) return [];
    return this.legs.flatMap((leg, index): Guide[] => [
      { kind: "point", at: leg.goal.toArray() },
      { kind: "chain", points: leg.points() },
      ...this.feet.rayGuides(index),
    ]);
  }

  /** Once in an update: asks for the ground, and moves on all that is eased. */
  private plan(state: State, isFresh: boolean): void {
    const { feet, fit, plane, ease } = this;
    ease.seconds.value = isFresh ? 0 : state[this.memory.elapsed];
    const isOverGround = this.castUnderBody(state);
    if (isFresh) plane.value.copy(feet.floor);
    feet.castRays(state, ease.seconds, isFresh, this.guesses);
    fit.clear();
    feet.addHits(fit);
    amount.value = NORMAL_LEVER * this.legLength.value * this.space.character.scale.y;
    fit.solve(target.copy(feet.floor), amount);
    if (isOverGround) this.clearBump();
    this.groundHeight.value = target.y;
    if (!isFresh) target.y -= state[this.crouch]!;
    plane.follow(state, target, feet.footing.moved, isFresh ? WHOLE : ease.share());
    feet.plan(state, plane.value);
    this.keepInReach(state);
  }

  /** Lowers the body at once for a foot that it must reach now, and starts it down for one that it soon must. */
  private keepInReach(state: State): void {
    const { feet, plane, trunk, legs } = this;
    trunk.plan(feet.floor, plane.value, WHOLE);
    feet.setGoals(state, WHOLE);
    const lowered = this.groundHeight.value - plane.value.y;
    let drop = 0;
    let crouch = 0;
    for (let index = 0; index < legs.length; index++) {
      const leg = legs[index]!;
      const top = trunk.carry(leg.top.position);
      drop = Math.max(drop, leg.dropFrom(top).value);
      top.y += lowered;
      feet.lookAhead(index);
      crouch = Math.max(crouch, leg.dropFrom(top).value);
    }
    const deepest = DEEPEST_DROP * feet.heightOf(trunk.pivot).value;
    crouch = Math.min(crouch, deepest);
    state[this.crouch] = crouch < Infinity ? crouch : 0;
    amount.value = Math.max(0, Math.min(drop, deepest - lowered));
    plane.lower(state, amount);
  }

  /** Sets `underBody` to the plane of the ground there. Returns false, and sets it to the floor, if there is none. */
  private castUnderBody(state: State): boolean {
    const { feet, underBody } = this;
    const { pivot } = this.trunk;
    const { position, scale } = feet.character;
    const { ground } = feet.footing;
    const height = feet.heightOf(pivot).value;
    // A body that is slung between high knees may have to rise by more than its own height.
    const reach = Math.max(height, (this.legLength.value * scale.y) / 2);
    from.copy(pivot).y += reach - height;
    to.copy(pivot).y -= reach + height;
    underBody.copy(feet.floor);
    if (!(Number.isFinite(from.x + from.y + from.z + to.y) && ground.cast(state, from, to))) return false;
    slopeOf(underBody, ground.normal);
    const { x, y, z } = from.subtract(ground.point, position);
    underBody.y = y - underBody.x * x - underBody.z * z;
    return true;
  }

  /** Raises the target over ground between the feet, which a low body would sink into. */
  private clearBump(): void {
    const { feet, trunk } = this;
    from.subtract(trunk.pivot, feet.character.position).y = 1;
    const bump = dot(to.subtract(this.underBody, target), from).value;
    target.y += Math.max(0, bump - BUMP_ALLOWANCE * feet.heightOf(trunk.pivot).value);
  }
}
