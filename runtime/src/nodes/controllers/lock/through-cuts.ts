import { offsetCurve } from "../../../graph/blending/inertializer.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { SHOWS_CUTS, type Slot, type State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { Real } from "../kit/geometry.ts";
import type { Legs } from "../legs/legs.ts";
import type { FootLocker } from "./foot-locker.ts";

const rise = /* @__PURE__ */ new Real();

/**
 * Locks feet while an inertialization hides a cut. That works from past poses, which a saved state lacks, so a loaded
 * character would plant its feet elsewhere and keep them there. The lock therefore follows the pose with its cuts left
 * in, and splices the feet's paths itself. The legs that are shown then reach for those feet.
 */
export class ThroughCuts {
  private readonly legs: Legs;
  private readonly locker: FootLocker;
  /** Works out the input again, into the pose that is being solved. */
  private readonly poseAgain: (state: State, pose: Address) => void;
  /** The seconds over which a cut since the last pose is hidden. */
  private readonly pending: Slot;
  private readonly duration: Slot;
  private readonly left: Slot;
  /** The share of the cut that is still hidden, and how much higher the hip was shown before it. */
  private readonly share: Slot;
  private readonly hipGap: Slot;

  constructor(node: NodeBuilder, input: Address, legs: Legs, locker: FootLocker) {
    const posesBefore = node.posesBefore();
    const { poses } = node;
    this.legs = legs;
    this.locker = locker;
    this.poseAgain = (state, pose) => {
      posesBefore?.(state);
      poses.copy(pose, input);
    };
    this.pending = node.state("cut pending", 0);
    this.duration = node.state("cut duration", 0);
    this.left = node.state("cut left", 0);
    this.share = node.state("cut share", 0);
    this.hipGap = node.state("cut hip gap", 0);
    legs.memory.save(node, "unposed", this.pending, "amount");
    node.world.cutListeners.push(this.pending);
  }

  /** Does what `hold` and `reach` do. Call it after the legs' `read`. */
  plant(state: State, pose: Address, weight: Real): void {
    const { legs, locker, pending, left, share, hipGap } = this;
    const isNew = legs.visit !== "again";
    const isCut = isNew && state[pending] > 0;
    if (isNew) {
      if (legs.visit === "afresh") state[left] = state[share] = 0;
      state[left] = Math.max(0, state[left] - state[legs.memory.elapsed]);
      if (isCut) state[left] = state[this.duration] = Math.max(state[left], state[pending]);
      state[pending] = 0;
    }
    if (state[left] === 0) {
      state[share] = 0;
      locker.hold(state, pose, weight);
      return legs.reach(state, pose);
    }
    if (isNew) {
      if (isCut) {
        state[hipGap] = this.hipRise(state, weight).value + state[hipGap] * state[share];
        locker.cut(state);
      }
      this.followCutPose(state, pose, weight);
      if (isCut) state[hipGap] = legs.visit === "afresh" ? 0 : state[hipGap] - this.hipRise(state, weight).value;
      state[share] = 1 - state[left] / state[this.duration];
      offsetCurve(state, share);
    }
    locker.holdAlike(state, weight);
    this.hipRise(state, weight).value += state[hipGap] * state[share];
    legs.raiseHip(pose, rise);
    legs.reachAgain(state, pose);
  }

  private followCutPose(state: State, pose: Address, weight: Real): void {
    const { legs } = this;
    state[SHOWS_CUTS] = 1;
    this.poseAgain(state, pose);
    state[SHOWS_CUTS] = 0;
    legs.readAgain(pose);
    this.locker.hold(state, pose, weight);
    legs.reach(state, pose);
    this.poseAgain(state, pose);
    legs.readAgain(pose);
  }

  private hipRise(state: State, weight: Real): Real {
    rise.value = this.locker.depth(state, weight).value - state[this.legs.drop];
    return rise;
  }
}
