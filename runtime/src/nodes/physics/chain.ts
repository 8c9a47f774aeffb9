import type { Slot, State } from "../../graph/state/state.ts";
import { distance, length, ORIGIN, Quat, Real, Vec } from "../controllers/kit/geometry.ts";
import type { Anchor, Particle } from "./particles.ts";

export const SUBSTEP = 1 / 60;

// Speeds are in metres a second and lengths in metres, for a character at scale 1.
/** A root whose velocity changes by this much between two poses, or that strays this far from its course, was put there. */
export const JUMP_SPEED = 40;
const JUMP_DISTANCE = 1.5;
/** So was one that turns faster than this, in radians a second, or by more than this between two poses. */
const JUMP_TURN_SPEED = 60;
const JUMP_TURN = 2;
/** The air goes along with a faster root, or its drag would outgrow every other force. */
const TOP_WIND = 10;
/** A sine or a length below this is rounding. */
const ROUNDING = 1e-9;

const amount = /* @__PURE__ */ new Real();
const change = /* @__PURE__ */ new Vec();

/** What has passed since the last pose. */
export class Interval {
  /** The time to simulate. */
  readonly seconds = new Real();
  /** The factor by which the character has grown. */
  readonly growth = new Real();
  /** The seconds by which the particles were behind the last pose. */
  readonly lag = new Real();
  /** The greatest change of a root's velocity that its particles feel. */
  readonly mostFelt = new Real();
}

/** A chain's particles, and how its root moves through the world. */
export class Chain {
  /** How many slots `store` fills. */
  static readonly SIZE = 10;
  /** The root first, and parents before their children. */
  readonly particles: readonly Particle[];
  /** The root's, without its jumps. */
  readonly velocity = new Vec();
  /** How far the root goes in a substep, and how far the air around it does. */
  readonly stride = new Vec();
  readonly airStride = new Vec();
  private readonly root: Anchor;
  private readonly scale: Real;
  /** The root's velocity with any jump, up to this pose and up to the one before. */
  private readonly measured = new Vec();
  private readonly measuredBefore = new Vec();
  private readonly rotationBefore = new Quat();
  /** Of the root, since the last pose. */
  private readonly turn = new Quat();

  /** `scale` is the character's. */
  constructor(particles: readonly Particle[], scale: Real) {
    this.particles = particles;
    this.root = particles[0]!.anchor;
    this.scale = scale;
  }

  load(state: State, at: Slot): void {
    this.velocity.load(state, at);
    this.measured.copy(this.measuredBefore.load(state, at + 3));
    this.rotationBefore.load(state, at + 6);
  }

  store(state: State, at: Slot): void {
    this.velocity.store(state, at);
    this.measured.store(state, at + 3);
    this.root.frame.rotation.store(state, at + 6);
  }

  /** Puts it at rest where the animation has it. */
  start(): void {
    for (let index = 0; index < this.particles.length; index++) {
      const { position, previous, strain, anchor } = this.particles[index]!;
      previous.copy(position.copy(anchor.now));
      strain.copy(ORIGIN);
    }
    this.velocity.copy(this.measured.copy(this.measuredBefore.copy(ORIGIN)));
    this.rotationBefore.copy(this.root.frame.rotation);
  }

  /** Finds how the root has moved since the last pose. */
  measure({ seconds }: Interval): void {
    const { root, turn } = this;
    turn.multiply(root.frame.rotation, turn.invert(this.rotationBefore)).normalize();
    if (seconds.value === 0) return;
    amount.value = 1 / seconds.value;
    this.measured.subtract(root.now, root.before).scale(this.measured, amount);
  }

  /** A jump is told from speed by its suddenness. While the velocity is unknown, the same move twice running is speed. */
  hasJumped({ seconds }: Interval, isVelocityKnown: boolean): boolean {
    const { x, y, z, w } = this.turn;
    if (seconds.value === 0)
      return distance(this.root.before, this.root.now).value + Math.abs(x) + Math.abs(y) + Math.abs(z) > ROUNDING;
    if (Math.abs(w) < Math.cos(Math.min(JUMP_TURN, JUMP_TURN_SPEED * seconds.value) / 2)) return true;
    const most = this.scale.value * Math.min(JUMP_SPEED, JUMP_DISTANCE / seconds.value);
    if (distance(this.measured, this.velocity).value <= most) return false;
    return isVelocityKnown || !(distance(this.measured, this.measuredBefore).value <= most);
  }

  /**
   * Takes on the measured velocity. After a change too great to be felt, the particles move as if they had had it all
   * along. A carried chain instead moves, turns and grows as one piece with its root, as if that had kept its velocity.
   * The rare cases are in this hot function so that they are optimised, and allocate nothing.
   */
  follow({ seconds, growth, lag, mostFelt }: Interval, isCarried: boolean): void {
    const { root, turn, velocity, particles } = this;
    if (isCarried) {
      velocity.rotate(turn, velocity).scale(velocity, growth);
      amount.value = -seconds.value;
      const start = change.addScaled(root.now, velocity, amount);
      // Backward, so that the root's own `before` is the last to change.
      for (let index = particles.length - 1; index >= 0; index--) {
        const { position, previous, strain, anchor } = particles[index]!;
        position.subtract(position, root.before).rotate(turn, position).addScaled(start, position, growth);
        previous.subtract(previous, root.before).rotate(turn, previous).addScaled(start, previous, growth);
        strain.rotate(turn, strain).scale(strain, growth);
        anchor.before.addScaled(anchor.now, velocity, amount);
      }
      return;
    }
    change.subtract(velocity, this.measured);
    velocity.copy(this.measured);
    if (length(change).value <= mostFelt.value * this.scale.value) return;
    amount.value = lag.value + SUBSTEP;
    for (let index = 0; index < particles.length; index++) {
      const { position, previous } = particles[index]!;
      position.addScaled(position, change, lag);
      previous.addScaled(previous, change, amount);
    }
  }

  /** Works `stride` and `airStride` out from the velocity. */
  prepareSubstep(): void {
    const speed = length(this.velocity).value;
    const wind = TOP_WIND * this.scale.value;
    amount.value = SUBSTEP;
    this.stride.scale(this.velocity, amount);
    amount.value = speed > wind ? 1 - wind / speed : 0;
    this.airStride.scale(this.stride, amount);
  }
}
