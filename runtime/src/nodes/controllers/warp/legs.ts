import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import { PoseMemory } from "../../../graph/node/pose-memory.ts";
import { type Slot, type State, TICK } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { requiredJoint } from "../kit/controller.ts";
import { Ease } from "../kit/ease.ts";
import type { Frame, JointFrame } from "../kit/frame.ts";
import { distance, length, ORIGIN, Quat, Real, Vec, WHOLE } from "../kit/geometry.ts";
import { Hinge } from "../kit/hinge.ts";
import { JointSpace } from "../kit/joint-space.ts";
import { type LegJoints, legJoints } from "../kit/leg-joints.ts";

/** As shares of a leg's length: a foot counts as planted up to the first height, and as in the air from the second. */
const PLANTED = 0.03;
const AIRBORNE = 0.16;
/** As a share of a leg's length. */
const DEEPEST_DROP = 0.4;
/** How much of its slack a knee gives up before the hip drops. A knee that locked would snap. */
const STRAIGHTENING = 0.85;
/** The hip rises again at this rate. Any faster, and it would bounce with each step. */
const RISE_RATE = 3;
/** In metres. A hip that is this near its height has risen. */
const LEAST_DROP = 1e-4;

const point = /* @__PURE__ */ new Vec();
const amount = /* @__PURE__ */ new Real();

/** One leg in model space, with where its foot is to go. */
class Leg {
  readonly thigh: JointFrame;
  readonly knee: JointFrame;
  readonly foot: JointFrame;
  readonly toe: JointFrame;
  /** In the bind pose. */
  readonly restingFoot: Vec;
  readonly length: number;
  readonly goal = new Vec();
  readonly footRotation = new Quat();
  private readonly restingToe: Vec;
  private readonly hinge: Hinge;
  /** How far from its top the leg may reach, and how firmly it is planted, from 0 to 1. */
  private readonly reach = new Real();
  private readonly contact = new Real();

  constructor(space: JointSpace, { thigh, knee, foot, toe, fold }: LegJoints) {
    this.thigh = space.frame(thigh);
    this.knee = space.frame(knee);
    this.foot = space.frame(foot);
    this.toe = space.frame(toe);
    this.restingFoot = new Vec().copy(this.foot.position);
    this.restingToe = new Vec().copy(this.toe.position);
    this.length = this.measure().value;
    this.hinge = new Hinge(this.thigh, this.knee, this.foot, fold);
  }

  /** Starts the goal at the animated foot. */
  begin(): void {
    const { foot, toe } = this;
    this.goal.copy(foot.position);
    this.footRotation.copy(foot.rotation);
    const span = distance(this.thigh.position, foot.position).value;
    this.reach.value = span + STRAIGHTENING * (this.measure().value - span);
    const height = Math.min(foot.position.y - this.restingFoot.y, toe.position.y - this.restingToe.y) / this.length;
    const contact = height < AIRBORNE ? Math.min(1, (AIRBORNE - height) / (AIRBORNE - PLANTED)) : 0;
    this.contact.value = contact * contact * (3 - 2 * contact);
  }

  /** How far the hip must drop for a planted foot to reach its goal. */
  neededDrop(): Real {
    const { x, y, z } = point.subtract(this.thigh.position, this.goal);
    const drop = y - Math.sqrt(Math.max(0, this.reach.value * this.reach.value - x * x - z * z));
    amount.value = drop > 0 ? this.contact.value * Math.min(drop, DEEPEST_DROP * this.length) : 0;
    return amount;
  }

  bend(): void {
    const { goal, thigh, reach } = this;
    // A foot in the air falls short before its knee locks.
    const furthest = reach.value + this.contact.value * (this.measure().value - reach.value);
    amount.value = furthest / length(point.subtract(goal, thigh.position)).value;
    if (amount.value < 1) goal.addScaled(thigh.position, point, amount);
    this.hinge.solve(this.foot.position, goal, ORIGIN);
  }

  private measure(): Real {
    amount.value = distance(this.thigh.position, this.knee.position).value;
    amount.value += distance(this.knee.position, this.foot.position).value;
    return amount;
  }
}

/** The hip and both legs, for a node that moves the feet. Call `space.read` and `begin`, set the goals, then `reach`. */
export class Legs {
  readonly space: JointSpace;
  readonly hip: JointFrame;
  readonly each: readonly Leg[];
  private readonly memory: PoseMemory;
  private readonly drop: Slot;
  private readonly reachedIn: Slot;
  private readonly rise = new Ease();

  constructor(node: NodeBuilder, hip: number, legs: readonly LegJoints[]) {
    this.space = new JointSpace(node, "model");
    this.hip = this.space.frame(hip);
    this.each = legs.map((joints) => new Leg(this.space, joints));
    this.memory = new PoseMemory(node);
    this.drop = node.state("hip drop", 0);
    this.reachedIn = node.slot(-1);
    this.rise.rate.value = RISE_RATE;
  }

  /** Whether the hip has yet to rise from the last `reach`. Asked again in one update, it gives the same answer. */
  isLowered(state: State): boolean {
    return state[this.drop] > 0 || state[this.reachedIn] === state[TICK];
  }

  begin(): void {
    for (let side = 0; side < this.each.length; side++) this.each[side]!.begin();
  }

  /** Lowers the hip as far as the planted feet need, bends the legs to their goals, and writes both. */
  reach(state: State, pose: Address): void {
    const { each, hip, space, memory, rise } = this;
    state[this.reachedIn] = state[TICK];
    if (memory.visit(state) !== "again") {
      rise.seconds.value = state[memory.elapsed];
      let drop = state[this.drop] * (1 - rise.share().value);
      for (let side = 0; side < each.length; side++) drop = Math.max(drop, each[side]!.neededDrop().value);
      state[this.drop] = drop > LEAST_DROP && drop < Infinity ? drop : 0;
    }
    point.copy(hip.position).y -= state[this.drop];
    hip.setPosition(point);
    hip.writePosition(pose, WHOLE);
    space.refresh(hip);
    for (let side = 0; side < each.length; side++) each[side]!.bend();
    space.refresh(hip);
    for (let side = 0; side < each.length; side++) {
      const { thigh, knee, foot, footRotation } = each[side]!;
      foot.setRotation(footRotation);
      thigh.writeRotation(pose, WHOLE);
      knee.writeRotation(pose, WHOLE);
      foot.writeRotation(pose, WHOLE);
    }
  }

  guides(character: Frame): Guide[] {
    const inWorld = ({ position }: JointFrame) => character.toOuter(point, position).toArray();
    return this.each.map(({ thigh, knee, foot }) => ({ kind: "chain", points: [thigh, knee, foot].map(inWorld) }));
  }
}

/** The legs that a node's attributes name, unless one is missing or does not fit. */
export function chosenLegs(node: NodeBuilder): Legs | undefined {
  const hip = requiredJoint(node, "hip");
  const [left, right] = [legJoints(node, "left", hip), legJoints(node, "right", hip)];
  return hip !== undefined && left && right ? new Legs(node, hip, [left, right]) : undefined;
}
