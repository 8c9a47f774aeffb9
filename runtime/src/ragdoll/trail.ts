import { PLACEMENT, POSE_CLOCK, type State } from "../graph/state/state.ts";
import { Frame } from "../nodes/controllers/kit/frame.ts";
import { distance, length, ORIGIN, Quat, Real, Vec } from "../nodes/controllers/kit/geometry.ts";
import { readPlacement } from "../nodes/controllers/kit/placement.ts";
import type { RagdollRig } from "../nodes/physics/ragdoll/ragdoll-rig.ts";
import { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import type { Address } from "../pose/heap.ts";

/** In seconds. An older pose says nothing of how the character moves now. */
const STALE = 0.5;
/** In metres a second, for each metre of the ragdoll's extent. What is faster was a teleport. */
const FASTEST = 60;

/** In metres from the origin. */
export const FARTHEST = 1e7;
/** No part is further from another than so many times the ragdoll's extent. */
export const STRETCH = 20;

const character = /* @__PURE__ */ new Frame();
const turn = /* @__PURE__ */ new Quat();
const point = /* @__PURE__ */ new Vec();
const rate = /* @__PURE__ */ new Real();

/** Where the animation had each body in the engine's world, in the last two updates that were noted. */
export class Trail {
  latest: Rigid[];
  private before: Rigid[];
  private readonly isMirrored: boolean;
  private readonly extent: number;
  private time = -Infinity;
  /** Between the two. 0 if there is only one, or the character jumped from one to the other. */
  private seconds = 0.5;
  hasJumped = false;
  /** Whether an engine can take the latest. */
  isSound = false;

  constructor(count: number, extent: number, isMirrored: boolean) {
    this.latest = Array.from({ length: count }, () => new Rigid());
    this.before = Array.from({ length: count }, () => new Rigid());
    this.extent = extent;
    this.isMirrored = isMirrored;
  }

  isFresh(state: State): boolean {
    const age = state[POSE_CLOCK] - this.time;
    return age >= 0 && age <= STALE;
  }

  forget(): void {
    this.time = -Infinity;
  }

  /** Noting one update again replaces it. */
  note(state: State, { frames, bodies }: RagdollRig, pose: Address): void {
    if (state[POSE_CLOCK] !== this.time) {
      const { before } = this;
      this.before = this.latest;
      this.latest = before;
      this.seconds = this.isFresh(state) ? state[POSE_CLOCK] - this.time : 0;
      this.time = state[POSE_CLOCK];
    }
    frames.readFrames(pose);
    readPlacement(character, state, PLACEMENT);
    const top = this.latest[0]!.position;
    this.isSound = true;
    for (let body = 0; body < bodies.length; body++) {
      const { frame } = bodies[body]!;
      const placed = this.latest[body]!;
      character.toOuter(placed.position, frame.position);
      placed.rotation.multiply(character.rotation, frame.rotation).normalize();
      if (this.isMirrored) placed.mirror();
      this.isSound &&= distance(placed.position, top).value < STRETCH * this.extent * character.scale.x;
    }
    this.isSound &&= length(top).value < FARTHEST;
    const moved = distance(this.latest[0]!.position, this.before[0]!.position).value;
    this.hasJumped = !(this.seconds > 1e-4 && moved < FASTEST * this.extent * character.scale.x * this.seconds);
  }

  /** The velocity of a point of a body, and the body's spin. */
  measure(body: number, centre: Vec, velocity: Vec, spin: Vec): void {
    if (this.hasJumped) return void spin.copy(velocity.copy(ORIGIN));
    const now = this.latest[body]!;
    const before = this.before[body]!;
    rate.value = 1 / this.seconds;
    velocity.subtract(now.toOuter(velocity, centre), before.toOuter(point, centre)).scale(velocity, rate);
    turn.multiply(now.rotation, turn.invert(before.rotation));
    rate.value *= turn.w < 0 ? -2 : 2;
    spin.scale(turn, rate);
  }
}
