// A fade turns each joint by the shortest way, which between a fallen body and a clip often leads through the floor.
import { isShown } from "../../../graph/playback/pose-link.ts";
import { NOT_SIMULATED } from "../../../graph/state/feeds.ts";
import type { State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import type { Frame } from "../../controllers/kit/frame.ts";
import { length, ORIGIN, Real, UP, Vec } from "../../controllers/kit/geometry.ts";
import type { RagdollRig } from "./ragdoll-rig.ts";
import type { Capsule } from "./read-ragdoll.ts";
import { Rigid } from "./rigid.ts";

/** Below this weight the guard lets go by degrees, since a clip may itself dip into the floor. */
const FULL_FROM = 0.2;
/** As shares of the top body's standing height. One that is still on its feet is near the clip, and needs no guard. */
const STANDING = 0.85;
const FALLEN = 0.65;
/** In the same shares. A leap over a shin that swings under the body looks worse than that shin in the floor. */
const MOST_LIFT = 0.15;
/** A limb swings out to at most so many times its angle from straight down, where it has no side to swing to. */
const MOST_SPREAD = 3;

const placed = /* @__PURE__ */ new Rigid();
const swing = /* @__PURE__ */ new Rigid();
const bone = /* @__PURE__ */ new Vec();
const axis = /* @__PURE__ */ new Vec();
const angle = /* @__PURE__ */ new Real();
const share = /* @__PURE__ */ new Real();
const floor = /* @__PURE__ */ new Real();
const lowest = /* @__PURE__ */ new Real();

function lowerTo(height: Real, { from, to, radius }: Capsule, pose: Rigid): void {
  height.value = Math.min(height.value, pose.toOuter(bone, from).y - radius, pose.toOuter(axis, to).y - radius);
}

/** Keeps a pose that is partly a fallen ragdoll's out of the floor. It swings limbs up, and then raises the whole body. */
export class FloorGuard {
  private readonly rig: RagdollRig;
  /** By body: the end of its capsule that is further from its joint. */
  private readonly tips: readonly Vec[];
  /** By body: how it is moved, in model space. */
  private readonly moves: readonly Rigid[];
  private readonly standingHeight: number;

  constructor(rig: RagdollRig) {
    this.rig = rig;
    this.tips = rig.bodies.map(({ from, to }) => (length(from).value > length(to).value ? from : to));
    this.moves = rig.bodies.map(() => new Rigid());
    lowest.value = Infinity;
    for (const body of rig.bodies) lowerTo(lowest, body, body.rest);
    this.standingHeight = Math.max(1e-3, rig.bodies[0]!.rest.position.y - lowest.value);
  }

  apply(state: State, pose: Address): void {
    const { rig, moves } = this;
    const { bodies } = rig;
    const character = this.weigh(state);
    if (!character) return;
    // The character stands at a height of 0, but its body may lie lower, as on a slope.
    floor.value = lowest.value = 0;
    for (let body = 0; body < bodies.length; body++)
      lowerTo(floor, bodies[body]!, rig.shown.inModel(state, character, body));
    const height = (rig.shown.inModel(state, character, 0).position.y - floor.value) / this.standingHeight;
    if (!(height < STANDING)) return;
    share.value *= Math.min(1, (STANDING - height) / (STANDING - FALLEN));
    rig.frames.readFrames(pose);
    moves[0]!.position.copy(ORIGIN);
    for (let body = 0; body < bodies.length; body++) {
      if (body > 0) this.swingUp(body);
      lowerTo(lowest, bodies[body]!, placed.copy(bodies[body]!.frame).compose(moves[body]!, placed));
    }
    const lift = share.value * Math.min(MOST_LIFT * this.standingHeight, Math.max(0, floor.value - lowest.value));
    for (let body = 0; body < bodies.length; body++) moves[body]!.position.y += lift;
    rig.shown.move(pose, moves);
  }

  /** Sets `share`, and returns the character's place. Undefined unless the top body is partly physics and partly not. */
  private weigh(state: State): Frame | undefined {
    const { answer, isAiming, drives } = this.rig;
    if (state[answer] === NOT_SIMULATED || state[isAiming] !== 0) return undefined;
    let weight = 0;
    let place: Frame | undefined;
    for (let index = 0; index < drives.activators.length; index++) {
      const { link, isOn, weights, character } = drives.activators[index]!;
      if (!isShown(state, link) || state[isOn] === 0) continue;
      weight += state[link.weight] * weights[0]!;
      place = character;
    }
    share.value = Math.min(1, weight / FULL_FROM);
    return weight > 0 && weight < 1 - 1e-6 ? place : undefined;
  }

  private swingUp(body: number): void {
    const { frame, parent, radius } = this.rig.bodies[body]!;
    const move = this.moves[body]!.copy(this.moves[parent]!);
    const { position, rotation } = placed.copy(frame).compose(move, placed);
    const reach = length(bone.rotate(rotation, this.tips[body]!)).value;
    const room = Math.max(0, position.y - radius - floor.value);
    if (-bone.y <= room || !axis.cross(bone, UP).normalize()) return;
    const fromDown = Math.acos(Math.min(1, -bone.y / reach));
    angle.value = share.value * (Math.min(Math.acos(room / reach), MOST_SPREAD * fromDown) - fromDown);
    swing.rotation.axisAngle(axis, angle);
    swing.position.subtract(position, bone.rotate(swing.rotation, position));
    move.compose(swing, move);
  }
}
