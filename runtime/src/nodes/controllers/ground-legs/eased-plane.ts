import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import { ORIGIN, Real, Vec } from "../kit/geometry.ts";

const change = /* @__PURE__ */ new Vec();
const lag = /* @__PURE__ */ new Vec();
const amount = /* @__PURE__ */ new Real();

/** The plane that a body stands on, which follows the ground smoothly. It is a `PlaneFit`'s, from the placement. */
export class EasedPlane {
  /** After `read`. */
  readonly value = new Vec();
  private readonly target: Slot;
  /** From the target to the value. */
  private readonly lag: Slot;

  constructor(node: NodeBuilder) {
    this.target = node.memory("plane", [0, 0, 0]);
    this.lag = node.memory("plane lag", [0, 0, 0]);
  }

  /** `share` of the gap to the target closes, while the placement moves by `moved`. */
  follow(state: State, target: Vec, moved: Vec, share: Real): void {
    change.subtract(target, change.load(state, this.target));
    // A height that is steady either from the placement, as on a lift, or in the world, as when a game lifts the
    // character onto a stair, needs no easing. So only the change that both have in common is eased.
    const inWorld = change.y + moved.y - target.x * moved.x - target.z * moved.z;
    change.y = Math.max(Math.min(change.y, inWorld), Math.min(Math.max(change.y, inWorld), 0));
    amount.value = 1 - share.value;
    lag.scale(lag.load(state, this.lag), amount);
    // The target is taken to have moved evenly through the step, which gives one curve at any frame rate.
    amount.value = share.value > 0 ? share.value / Math.log1p(-share.value) : -1;
    lag.addScaled(lag, change, amount);
    (share.value < 1 ? lag : ORIGIN).store(state, this.lag);
    target.store(state, this.target);
    this.read(state);
  }

  /** Takes it down at once. It eases back from there. */
  lower(state: State, by: Real): void {
    state[this.lag + 1]! -= by.value;
    this.read(state);
  }

  read(state: State): void {
    // Loading cuts off what has overflowed, so storing it again keeps the state finite.
    change.load(state, this.target).store(state, this.target);
    lag.load(state, this.lag).store(state, this.lag);
    this.value.add(change, lag);
  }
}
