import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import { PoseMemory, type Visit } from "../../../graph/node/pose-memory.ts";
import { LONG_GAP, type Slot, type State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { optionalJoint, requiredJoint } from "../kit/controller.ts";
import { Ease } from "../kit/ease.ts";
import type { Frame, JointFrame } from "../kit/frame.ts";
import { distance, Real, UP, Vec, WHOLE } from "../kit/geometry.ts";
import { JointFrames } from "../kit/joint-frames.ts";
import { carrierOf, type Feet, type LegJoints, legJoints } from "../kit/leg-joints.ts";
import { Leg } from "./leg.ts";
import { solesOf } from "./soles.ts";

/** The hip rises again at this rate. Any faster, and it would bounce with each step. */
const RISE_RATE = 5;
/** In lengths of a leg. A hip or a foot that is this near its place is there. */
const NEGLIGIBLE = 1e-4;
/** Legs with stretched bones are solved so many times, each nearer to where their feet are drawn. */
const SHEARED_ROUNDS = 3;

const point = /* @__PURE__ */ new Vec();
const NO_TIME = /* @__PURE__ */ new Real();
const amount = /* @__PURE__ */ new Real();

/** The hip and both legs, for a node that moves the feet. In each pose call `read`, move the goals, then `reach`. */
export class Legs {
  readonly space: JointFrames;
  readonly hip: JointFrame;
  /** The left one first. */
  readonly each: readonly Leg[];
  readonly memory: PoseMemory;
  /** What the latest `read` found of the memory. */
  visit: Visit = "afresh";
  /** How far the hip was last lowered, in metres. */
  readonly drop: Slot;
  /** The slots that a saved state holds. */
  readonly remembered: readonly Slot[];
  private readonly rise = new Ease();

  constructor(node: NodeBuilder, hip: number, legs: readonly LegJoints[], soles = solesOf(node, legs)) {
    this.space = new JointFrames(node);
    this.hip = this.space.frame(hip);
    const pitches = legs.map((_, side) => node.state(`heel lift ${side}`, 0));
    this.each = legs.map((joints, side) => new Leg(node.poses.heap, this.space, joints, soles[side]!, pitches[side]!));
    this.memory = new PoseMemory(node);
    this.drop = node.state("hip drop", 0);
    this.remembered = [this.drop, ...pitches];
    for (const slot of this.remembered) this.memory.save(node, "legs", slot, "fixed");
    this.rise.rate.value = RISE_RATE;
  }

  read(state: State, pose: Address): void {
    this.visit = this.memory.visit(state);
    this.readAgain(pose);
  }

  /** Reads another pose of the same update. */
  readAgain(pose: Address): void {
    this.space.readFrames(pose);
    for (let side = 0; side < this.each.length; side++) this.each[side]!.begin();
  }

  /** Moves the hip with all that it carries. The goals stay. */
  raiseHip(pose: Address, by: Real): void {
    const { hip } = this;
    if (by.value === 0) return;
    hip.setPosition(point.addScaled(hip.position, UP, by));
    hip.writePosition(pose, WHOLE);
    for (let side = 0; side < this.each.length; side++) this.each[side]!.rise(by);
  }

  /** Lowers the hip as far as the planted feet need, bends the legs to their goals, and writes both. */
  reach(state: State, pose: Address): void {
    const { each, rise } = this;
    const least = NEGLIGIBLE * each[0]!.length;
    rise.seconds.value = this.visit === "next" ? state[this.memory.elapsed] : 0;
    // With nothing remembered, it is as if the pose had been like this for long.
    if (this.visit === "afresh") rise.seconds.value = LONG_GAP;
    let drop = this.visit === "next" ? Math.max(0, state[this.drop] * (1 - rise.share().value) - least) : 0;
    let isMoved = false;
    for (let side = 0; side < each.length; side++) {
      const leg = each[side]!;
      drop = Math.max(drop, leg.stretch(state, rise.seconds).value);
      isMoved ||= distance(leg.goal, leg.foot.position).value > least;
    }
    if (this.visit !== "again") state[this.drop] = drop > least && drop < Infinity ? drop : 0;
    if (!isMoved && state[this.drop] === 0) return;
    amount.value = -state[this.drop];
    this.bend(state, pose, amount);
  }

  /** As `reach`, for a pose whose hip is placed already. It changes nothing that is remembered. */
  reachAgain(state: State, pose: Address): void {
    let drop = 0;
    for (let side = 0; side < this.each.length; side++)
      drop = Math.max(drop, this.each[side]!.stretch(state, NO_TIME).value);
    amount.value = drop < Infinity ? -drop : 0;
    this.bend(state, pose, amount);
  }

  guides(character: Frame): Guide[] {
    this.space.refresh(this.hip);
    const inWorld = ({ position }: JointFrame) => character.toOuter(point, position).toArray();
    return this.each.map(({ thigh, knee, foot }) => ({ kind: "chain", points: [thigh, knee, foot].map(inWorld) }));
  }

  private bend(state: State, pose: Address, hipRise: Real): void {
    const { each, hip, space } = this;
    this.raiseHip(pose, hipRise);
    const rounds = each[0]!.isSheared || each[1]!.isSheared ? SHEARED_ROUNDS : 1;
    for (let round = 1; ; round++) {
      for (let side = 0; side < each.length; side++) each[side]!.bend(state, pose);
      if (round === rounds) return;
      space.refresh(hip);
      for (let side = 0; side < each.length; side++) each[side]!.aimAgain();
    }
  }
}

/** The legs that a node's attributes name, unless one is missing or does not fit. */
export function chosenLegs(node: NodeBuilder, feet?: Feet): Legs | undefined {
  const named = requiredJoint(node, "hip");
  const ankles = feet ? [optionalJoint(node, "leftFoot"), optionalJoint(node, "rightFoot")] : [];
  const hip = named === undefined ? undefined : carrierOf(node, named, ankles);
  const [left, right] = [legJoints(node, "left", hip, feet), legJoints(node, "right", hip, feet)];
  return hip !== undefined && left && right ? new Legs(node, hip, [left, right]) : undefined;
}
