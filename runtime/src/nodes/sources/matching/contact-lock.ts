import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { dot, Real, Vec, WHOLE } from "../../controllers/kit/geometry.ts";
import type { LegJoints } from "../../controllers/kit/leg-joints.ts";
import type { Leg } from "../../controllers/legs/leg.ts";
import { Legs } from "../../controllers/legs/legs.ts";
import { FootLocker } from "../../controllers/lock/foot-locker.ts";
import type { MatchedBody } from "./body.ts";
import type { Cursor } from "./cursor.ts";

/** In lengths of a leg: the furthest that a planted foot is brought down to the floor. */
const HIGHEST_CONTACT = 0.04;
const PRESS_RATE = 30;
/** The sine of the least that a knee bends. */
const LEAST_BEND = 0.05;

/** The shortest steps lift a foot by this share less. */
const SHUFFLE = 0.5;

const fold = /* @__PURE__ */ new Vec();
const shin = /* @__PURE__ */ new Vec();
const straightened = /* @__PURE__ */ new Vec();
const lack = /* @__PURE__ */ new Real();

/** Foot Lock, for captured feet. They seldom lie just on the floor, so those that the take plants are pressed onto it. */
export class ContactLock {
  private readonly legs: Legs;
  private readonly locker: FootLocker;
  private readonly cursor: Cursor;
  private readonly stride: Slot;
  private readonly folds: readonly Vec[];
  /** For each foot, how far it is pressed down. */
  private readonly presses: Slot;

  constructor(
    node: NodeBuilder,
    { carrier, feet }: MatchedBody,
    legs: readonly LegJoints[],
    cursor: Cursor,
    stride: Slot,
  ) {
    this.legs = new Legs(
      node,
      carrier,
      legs,
      feet.map(({ sole }) => sole),
    );
    const locker = (this.locker = new FootLocker(node, this.legs, "placement"));
    this.cursor = cursor;
    this.stride = stride;
    this.folds = legs.map((leg) => new Vec(leg.fold));
    this.presses = node.state("presses", 0, 0);
    for (const side of [0, 1]) this.legs.memory.save(node, "presses", this.presses + side, "fixed");
    node.world.rootMotionFilters.push((state, rootMotion) => {
      locker.follow(state, rootMotion);
      return rootMotion;
    });
  }

  plant(state: State, pose: Address): void {
    const { legs, cursor, presses } = this;
    legs.read(state, pose);
    if (this.straighten(pose)) legs.readAgain(pose);
    cursor.read(state);
    const ease =
      legs.visit === "next" ? Math.min(1, PRESS_RATE * state[legs.memory.elapsed]) : legs.visit === "afresh" ? 1 : 0;
    for (let side = 0; side < 2; side++) {
      const leg = legs.each[side]!;
      leg.measureLifts();
      const lift = Math.max(0, Math.min(leg.heelLift.value, leg.ballLift.value));
      const wanted = cursor.isPlanted(side) ? Math.max(0, Math.min(lift, 2 * HIGHEST_CONTACT - lift)) : 0;
      const press = state[presses + side]! + (wanted - state[presses + side]!) * ease;
      state[presses + side] = press > 1e-6 ? press : 0;
      leg.goal.y -= Math.min(lift, state[presses + side]!) * leg.length;
      if (state[this.stride] < 1) this.shortenStep(state, leg);
    }
    this.locker.hold(state, pose, WHOLE);
    legs.reach(state, pose);
  }

  private shortenStep(state: State, leg: Leg): void {
    const { goal, restingFoot } = leg;
    const cut = 1 - state[this.stride];
    leg.measureLifts();
    goal.x -= cut * (goal.x - restingFoot.x);
    goal.y -= cut * SHUFFLE * Math.max(0, Math.min(leg.heelLift.value, leg.ballLift.value)) * leg.length;
    goal.z -= cut * (goal.z - restingFoot.z);
  }

  /** An inertialized knee may swing on past straight. Returns whether it had to stop one. */
  private straighten(pose: Address): boolean {
    let hasStopped = false;
    for (let side = 0; side < 2; side++) {
      const leg = this.legs.each[side]!;
      const { thigh, knee, foot } = leg;
      fold.rotate(knee.parent.rotation, fold.multiply(this.folds[side]!, knee.parent.scale)).normalize();
      shin.subtract(foot.position, knee.position).normalize();
      lack.value = LEAST_BEND - dot(shin, fold).value;
      if (lack.value <= 0 || dot(shin, straightened.subtract(knee.position, thigh.position)).value <= 0) continue;
      knee.swing(shin, straightened.addScaled(shin, fold, lack));
      knee.writeRotation(pose, WHOLE);
      leg.carryFoot(pose);
      hasStopped = true;
    }
    return hasStopped;
  }
}
