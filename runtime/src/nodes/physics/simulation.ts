import type { NodeBuilder } from "../../graph/node/definition.ts";
import { PoseMemory } from "../../graph/node/pose-memory.ts";
import { DT, LONG_GAP, type Slot, type State } from "../../graph/state/state.ts";
import type { Address } from "../../pose/heap.ts";
import { length, ORIGIN, Real, Vec, WHOLE } from "../controllers/kit/geometry.ts";
import type { Chains } from "./build-chains.ts";
import { Chain, Interval, JUMP_SPEED, SUBSTEP } from "./chain.ts";
import type { Anchor, Particle } from "./particles.ts";

/** A sum of steps falls short of a substep by less than this. */
const ROUNDING = 1e-9;
const WARM_UP_SUBSTEPS = 7;
/** It is scaled with the character, whose chains then hang and swing alike at any size. */
const GRAVITY = 9.81;
/** Of a particle past its chain's root, in metres a second. */
const TOP_SPEED = 10;
/** A character whose scale changes by more than this share between two poses has jumped. */
const JUMP_GROWTH = 0.1;
/** A new character that is first seen slower than this has just set off. A faster one was made in motion. */
const SETTING_OFF_SPEED = 5;
/** After a jump or a gap, a greater change of speed than this is taken to have happened unseen. */
const SLIGHT_SPEED = 0.5;
const LARGEST_FACTOR = 1000;
/** How often a shown joint alternates between a collider and its bone's length. */
const CONTACT_ROUNDS = 4;

const amount = /* @__PURE__ */ new Real();
const from = /* @__PURE__ */ new Vec();
const to = /* @__PURE__ */ new Vec();
const scratch = /* @__PURE__ */ new Vec();

export interface SimulationSettings {
  readonly iterations: number;
  readonly stiffness: Slot;
  readonly gravity: Slot;
  readonly damping: Slot;
}

/**
 * Verlet particles on a fixed clock. Each substep sees the animation as it was at its own moment, between two poses.
 * The time left over is simulated for show and then forgotten, so the pose neither lags nor depends on the frame rate.
 */
export class Simulation {
  /** The character's size, for radii, speeds and gravity. */
  readonly scale = new Real(1);
  readonly particles: readonly Particle[];
  private readonly chains: readonly Chain[];
  private readonly anchors: readonly Anchor[];
  private readonly settings: SimulationSettings;
  private readonly memory: PoseMemory;
  /** Kept from one pose to the next, before what the chains keep. */
  private readonly vectors: readonly Vec[];
  private readonly kept: Slot;
  /** The seconds since the last substep. */
  private readonly leftOver: Slot;
  private readonly scaleBefore: Slot;
  /** The greatest change of velocity that the next pose lets the chains feel. It is `JUMP_SPEED` in steady motion. */
  private readonly mostFelt: Slot;
  private readonly interval = new Interval();
  /** Of the substep to take: its share of a whole one, and how far it ends from the last pose toward this one. */
  private readonly share = new Real();
  private readonly moment = new Real();

  constructor(node: NodeBuilder, { chains, colliders }: Chains, settings: SimulationSettings) {
    this.chains = chains.map((particles) => new Chain(particles, this.scale));
    this.settings = settings;
    this.particles = chains.flat();
    const ends = colliders.flatMap((collider) => [collider.from, collider.to]);
    this.anchors = [...new Set([...this.particles.map(({ anchor }) => anchor), ...ends])];
    this.memory = new PoseMemory(
      node,
      JSON.stringify([chains.map((chain) => chain.length), this.anchors.map(({ frame }) => frame.joint)]),
    );
    this.vectors = [
      ...this.particles.flatMap(({ position, previous, strain }) => [position, previous, strain]),
      ...this.anchors.map(({ before }) => before),
    ];
    this.kept = node.memory("particles", new Float64Array(3 * this.vectors.length + Chain.SIZE * chains.length));
    this.leftOver = node.memory("left over", [0]);
    this.scaleBefore = node.memory("scale", [1]);
    this.mostFelt = node.memory("most felt", [0]);
  }

  /** Brings the particles up to this pose. The frames must hold the input pose. Frozen, they only go along with it. */
  advance(state: State, isFrozen: boolean): void {
    const { anchors } = this;
    for (let index = 0; index < anchors.length; index++) {
      const { frame, now, offset } = anchors[index]!;
      frame.toOuter(now, offset);
    }
    this.load(state);
    const visit = this.memory.visit(state);
    if (visit === "again") return;
    const isNew = state[this.mostFelt] === 0;
    if (visit === "afresh") this.start(state);
    const elapsed = state[visit === "afresh" ? DT : this.memory.elapsed];
    const { seconds, growth, lag, mostFelt } = this.interval;
    seconds.value = isFrozen ? 0 : Math.min(LONG_GAP, elapsed);
    growth.value = this.scale.value / state[this.scaleBefore];
    lag.value = state[this.leftOver];
    mostFelt.value = state[this.mostFelt];
    this.followRoots(state, isFrozen || elapsed > LONG_GAP);
    if (seconds.value > 0) this.simulate(state);
    if (visit === "afresh") state[this.mostFelt] = isNew ? SETTING_OFF_SPEED : SLIGHT_SPEED;
    this.store(state);
  }

  /** Turns each joint toward its particles. The particles are then where the joints are shown. */
  write(state: State, pose: Address): void {
    this.share.value = state[this.leftOver] / SUBSTEP;
    this.moment.value = 1;
    if (state[this.leftOver] > ROUNDING) this.substep(state);
    else this.placeAnchors();
    for (let index = 0; index < this.particles.length; index++) this.aim(this.particles[index]!, pose);
  }

  private load(state: State): void {
    const { vectors, chains, kept } = this;
    for (let index = 0; index < vectors.length; index++) vectors[index]!.load(state, kept + 3 * index);
    for (let index = 0; index < chains.length; index++)
      chains[index]!.load(state, kept + 3 * vectors.length + Chain.SIZE * index);
  }

  private store(state: State): void {
    const { vectors, chains, kept } = this;
    this.forgetMovement(state);
    for (let index = 0; index < vectors.length; index++) vectors[index]!.store(state, kept + 3 * index);
    for (let index = 0; index < chains.length; index++)
      chains[index]!.store(state, kept + 3 * vectors.length + Chain.SIZE * index);
    // Asking again starts from the state, so this must too.
    this.load(state);
  }

  /** Takes the present pose for the one before. */
  private forgetMovement(state: State): void {
    const { anchors } = this;
    for (let index = 0; index < anchors.length; index++) anchors[index]!.before.copy(anchors[index]!.now);
    state[this.scaleBefore] = this.scale.value;
  }

  private start(state: State): void {
    this.forgetMovement(state);
    for (let index = 0; index < this.chains.length; index++) this.chains[index]!.start();
    state[this.leftOver] = 0;
    this.share.value = this.moment.value = 1;
    for (let count = 0; count < WARM_UP_SUBSTEPS; count++) this.substep(state);
  }

  /** Finds the roots' velocities. The chains feel a change in those, but not a jump, nor the speed that follows one. */
  private followRoots(state: State, isBreak: boolean): void {
    const { anchors, chains, interval } = this;
    const { seconds, growth, mostFelt } = interval;
    const isInstant = seconds.value === 0;
    let hasJumped = isBreak || Math.abs(growth.value - 1) > JUMP_GROWTH;
    for (let index = 0; index < chains.length; index++) {
      chains[index]!.measure(interval);
      hasJumped ||= chains[index]!.hasJumped(interval, mostFelt.value === JUMP_SPEED);
    }
    const isCarried = hasJumped || isInstant;
    for (let index = 0; index < chains.length; index++) chains[index]!.follow(interval, isCarried);
    if (hasJumped) state[this.mostFelt] = SLIGHT_SPEED;
    else if (!isInstant) state[this.mostFelt] = JUMP_SPEED;
    if (!isCarried) return;
    amount.value = -seconds.value;
    // The colliders' anchors come after the particles'.
    for (let index = this.particles.length; index < anchors.length; index++)
      anchors[index]!.before.addScaled(anchors[index]!.now, chains[0]!.velocity, amount);
  }

  private simulate(state: State): void {
    const { leftOver } = this;
    const step = this.interval.seconds.value;
    // A restored snapshot may hold anything.
    state[leftOver] = Math.min(state[leftOver], SUBSTEP) + step;
    this.share.value = 1;
    while (state[leftOver] > SUBSTEP - ROUNDING) {
      state[leftOver] = Math.max(0, state[leftOver] - SUBSTEP);
      this.moment.value = Math.max(0, 1 - state[leftOver] / step);
      this.substep(state);
    }
  }

  private placeAnchors(): void {
    for (let index = 0; index < this.anchors.length; index++) {
      const { at, before, now } = this.anchors[index]!;
      at.lerp(before, now, this.moment);
    }
  }

  private substep(state: State): void {
    const { chains, particles } = this;
    this.placeAnchors();
    for (let index = 0; index < chains.length; index++) {
      const chain = chains[index]!;
      chain.prepareSubstep();
      for (let each = 0; each < chain.particles.length; each++) this.move(state, chain.particles[each]!, chain);
    }
    for (let round = 0; round < this.settings.iterations; round++) {
      for (let index = 0; index < particles.length; index++) {
        const particle = particles[index]!;
        if (!particle.parent) continue;
        particle.keepLength(particle.parent, true);
        if (!particle.settings.pinned) particle.keepInCone(particle.parent);
      }
      for (let index = 0; index < chains.length; index++) this.collide(chains[index]!);
    }
    for (let index = 0; index < particles.length; index++) {
      const { strain, anchor, position } = particles[index]!;
      strain.subtract(anchor.at, position);
    }
  }

  /** Friction slows a particle to the speed of its chain's root, since the colliders go along with that. */
  private collide({ particles, stride }: Chain): void {
    for (let index = 0; index < particles.length; index++) {
      const particle = particles[index]!;
      if (particle.settings.pinned || !particle.collide(this.scale)) continue;
      amount.value = particle.settings.friction;
      particle.previous.lerp(particle.previous, scratch.subtract(particle.position, stride), amount);
    }
  }

  private move(state: State, { position, previous, strain, anchor, settings: own }: Particle, chain: Chain): void {
    const { stiffness, gravity, damping } = this.settings;
    const share = this.share.value;
    const pastRoot = scratch.subtract(position, previous).subtract(scratch, chain.stride);
    previous.copy(position);
    if (own.pinned) {
      position.copy(anchor.at);
      return;
    }
    const speed = length(pastRoot).value / (SUBSTEP * this.scale.value);
    amount.value = speed > TOP_SPEED ? TOP_SPEED / speed : 1;
    const stride = scratch.addScaled(chain.stride, pastRoot, amount);
    amount.value = Math.max(0, Math.min(1, own.damping * state[damping]));
    position.addScaled(position, stride.lerp(stride, chain.airStride, amount), this.share);
    const push = (own.mass * SUBSTEP * SUBSTEP * share * (share + 1)) / 2;
    // A spring that overshot its anchor in one substep would gain energy.
    amount.value = Math.max(0, Math.min(share, push * own.stiffness * state[stiffness]));
    position.addScaled(position, strain, amount);
    const gravityFactor = own.gravityFactor * Math.max(-LARGEST_FACTOR, Math.min(LARGEST_FACTOR, state[gravity]));
    position.y -= push * GRAVITY * this.scale.value * gravityFactor;
  }

  /** A few iterations leave bones stretched and joints never are, so limits and colliders are applied again as shown. */
  private aim(particle: Particle, pose: Address): void {
    const { frame, offset } = particle.anchor;
    const { children, position } = particle;
    frame.refresh();
    frame.toOuter(position, offset);
    if (children.length === 0) return;
    from.copy(ORIGIN);
    to.copy(ORIGIN);
    for (let index = 0; index < children.length; index++) {
      const child = children[index]!;
      if (!child.settings.pinned) {
        child.keepLength(particle, false);
        child.keepInCone(particle);
        for (let round = 0; round < CONTACT_ROUNDS && child.collide(this.scale); round++)
          child.keepLength(particle, false);
      }
      frame.toOuter(scratch, child.anchor.frame === frame ? child.anchor.offset : child.anchor.frame.localPosition);
      from.add(from, scratch).subtract(from, position);
      to.add(to, child.position).subtract(to, position);
    }
    frame.swing(from, to);
    frame.writeRotation(pose, WHOLE);
  }
}
