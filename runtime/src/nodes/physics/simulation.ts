import type { NodeBuilder } from "../../graph/definition.ts";
import { DT, type Slot, type State } from "../../graph/state.ts";
import type { Address } from "../../pose/heap.ts";
import { distance, length, ORIGIN, Quat, Real, Vec, WHOLE } from "../controllers/kit/geometry.ts";
import { PoseMemory } from "../../graph/poses/pose-memory.ts";
import type { Chains } from "./build-chains.ts";
import type { Anchor, Particle } from "./particles.ts";

const SUBSTEP = 1 / 60;
/** A sum of steps falls short of a substep by less than this. */
const ROUNDING = 1e-9;
const WARM_UP_SUBSTEPS = 7;
/** The seconds that one update simulates at most. */
const LONGEST_STEP = 0.25;
const GRAVITY = 9.81;
/** Of a particle, in metres a second. */
const TOP_SPEED = 10;
/** A root that moves or turns faster than this, in metres or radians a second, has been put there. */
const JUMP_SPEED = 40;
const JUMP_TURN = 60;
const LARGEST_FACTOR = 1000;
/** How often a shown joint alternates between a collider and its bone's length. */
const CONTACT_ROUNDS = 4;

const amount = /* @__PURE__ */ new Real();
const from = /* @__PURE__ */ new Vec();
const to = /* @__PURE__ */ new Vec();
const scratch = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();

export interface SimulationSettings {
  readonly iterations: number;
  readonly stiffness: Slot;
  readonly gravity: Slot;
  readonly damping: Slot;
}

/**
 * Verlet particles on a fixed clock. Each substep sees the animation as it was at its own moment, between two updates.
 * The time left over is simulated for show and then forgotten, so the pose neither lags nor depends on the frame rate.
 */
export class Simulation {
  /** The character's size, for radii and speeds. */
  readonly scale = new Real(1);
  readonly particles: readonly Particle[];
  private readonly chains: Chains["chains"];
  private readonly anchors: readonly Anchor[];
  private readonly settings: SimulationSettings;
  private readonly memory: PoseMemory;
  /** Each chain's root's rotation in the update before. */
  private readonly rootTurns: readonly Quat[];
  /** All that is kept from one update to the next, with `rootTurns`. */
  private readonly vectors: readonly Vec[];
  private readonly kept: Slot;
  /** The seconds since the last substep. */
  private readonly leftOver: Slot;
  /** Of the substep to take: its share of a whole one, and how far it ends from the last update toward this one. */
  private readonly share = new Real();
  private readonly moment = new Real();

  constructor(node: NodeBuilder, { chains, colliders }: Chains, settings: SimulationSettings) {
    this.chains = chains;
    this.settings = settings;
    this.particles = chains.flat();
    const ends = colliders.flatMap((collider) => [collider.from, collider.to]);
    this.anchors = [...new Set([...this.particles.map(({ anchor }) => anchor), ...ends])];
    this.memory = new PoseMemory(
      node,
      JSON.stringify([chains.map((chain) => chain.length), this.anchors.map(({ frame }) => frame.joint)]),
    );
    this.rootTurns = chains.map(() => new Quat());
    this.vectors = [
      ...this.particles.flatMap(({ position, previous, strain }) => [position, previous, strain]),
      ...this.anchors.map(({ before }) => before),
    ];
    this.kept = node.memory("particles", new Float64Array(3 * this.vectors.length + 4 * chains.length));
    this.leftOver = node.memory("left over", [0]);
  }

  /** Brings the particles up to this update. The frames must hold the input pose. Frozen, they only go along with it. */
  advance(state: State, isFrozen: boolean): void {
    const { anchors } = this;
    for (let index = 0; index < anchors.length; index++) {
      const { frame, now, offset } = anchors[index]!;
      frame.toOuter(now, offset);
    }
    this.load(state);
    const visit = this.memory.visit(state);
    if (visit === "again") return;
    if (visit === "afresh") this.start(state);
    const isHitch = state[DT] > LONGEST_STEP;
    const isCarried = isFrozen || state[DT] === 0 || (visit === "next" && !isHitch && this.hasJumped(state));
    if (isCarried || isHitch) this.carry(isHitch);
    if (!isCarried) this.simulate(state);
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
    const { vectors, rootTurns, kept } = this;
    for (let index = 0; index < vectors.length; index++) vectors[index]!.load(state, kept + 3 * index);
    for (let index = 0; index < rootTurns.length; index++)
      rootTurns[index]!.load(state, kept + 3 * vectors.length + 4 * index);
  }

  private store(state: State): void {
    const { vectors, kept } = this;
    this.forgetMovement();
    for (let index = 0; index < vectors.length; index++) vectors[index]!.store(state, kept + 3 * index);
    for (let index = 0; index < this.rootTurns.length; index++)
      this.rootTurns[index]!.store(state, kept + 3 * vectors.length + 4 * index);
    // Asking again starts from the state, so this must too.
    this.load(state);
  }

  /** Takes the present pose for that of the update before. */
  private forgetMovement(): void {
    const { anchors, chains } = this;
    for (let index = 0; index < anchors.length; index++) anchors[index]!.before.copy(anchors[index]!.now);
    for (let index = 0; index < chains.length; index++)
      this.rootTurns[index]!.copy(chains[index]![0]!.anchor.frame.rotation);
  }

  private start(state: State): void {
    this.forgetMovement();
    for (let index = 0; index < this.particles.length; index++) {
      const { position, previous, strain, anchor } = this.particles[index]!;
      previous.copy(position.copy(anchor.now));
      strain.copy(ORIGIN);
    }
    state[this.leftOver] = 0;
    this.share.value = this.moment.value = 1;
    for (let count = 0; count < WARM_UP_SUBSTEPS; count++) this.substep(state);
  }

  private hasJumped(state: State): boolean {
    const leastCosine = Math.cos(Math.min(Math.PI, JUMP_TURN * state[DT]) / 2);
    for (let index = 0; index < this.chains.length; index++) {
      const { before, now, frame } = this.chains[index]![0]!.anchor;
      if (distance(before, now).value > JUMP_SPEED * this.scale.value * state[DT]) return true;
      if (Math.abs(turn.relative(this.rootTurns[index]!, frame.rotation).normalize().w) < leastCosine) return true;
    }
    return false;
  }

  /** Moves each chain as one piece with its root, so that it feels nothing of the move. */
  private carry(stops: boolean): void {
    for (let index = 0; index < this.chains.length; index++) {
      const chain = this.chains[index]!;
      const { before, now, frame } = chain[0]!.anchor;
      turn.multiply(frame.rotation, turn.invert(this.rootTurns[index]!)).normalize();
      for (let each = 0; each < chain.length; each++) {
        const { position, previous, strain } = chain[each]!;
        position.subtract(position, before).rotate(turn, position).add(position, now);
        if (stops) previous.copy(position);
        else previous.subtract(previous, before).rotate(turn, previous).add(previous, now);
        strain.rotate(turn, strain);
      }
    }
    this.forgetMovement();
  }

  private simulate(state: State): void {
    const { leftOver } = this;
    const step = Math.min(LONGEST_STEP, state[DT]);
    state[leftOver] += step;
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
    const { particles } = this;
    this.placeAnchors();
    for (let index = 0; index < particles.length; index++) this.move(state, particles[index]!);
    for (let round = 0; round < this.settings.iterations; round++) {
      for (let index = 0; index < particles.length; index++) {
        const particle = particles[index]!;
        if (!particle.parent) continue;
        particle.keepLength(particle.parent, true);
        if (!particle.settings.pinned) particle.keepInCone(particle.parent);
      }
      for (let index = 0; index < particles.length; index++) {
        const particle = particles[index]!;
        if (particle.settings.pinned || !particle.collide(this.scale)) continue;
        amount.value = particle.settings.friction;
        particle.previous.lerp(particle.previous, particle.position, amount);
      }
    }
    for (let index = 0; index < particles.length; index++) {
      const { strain, anchor, position } = particles[index]!;
      strain.subtract(anchor.at, position);
    }
  }

  private move(state: State, { position, previous, strain, anchor, settings: own }: Particle): void {
    const { stiffness, gravity, damping } = this.settings;
    const share = this.share.value;
    const speed = length(scratch.subtract(position, previous)).value / (SUBSTEP * this.scale.value);
    previous.copy(position);
    if (own.pinned) {
      position.copy(anchor.at);
      return;
    }
    const lost = Math.max(0, Math.min(1, own.damping * state[damping]));
    amount.value = share * (1 - lost) * (speed > TOP_SPEED ? TOP_SPEED / speed : 1);
    position.addScaled(position, scratch, amount);
    const push = (own.mass * SUBSTEP * SUBSTEP * share * (share + 1)) / 2;
    // A spring that overshot its anchor in one substep would gain energy.
    amount.value = Math.max(0, Math.min(share, push * own.stiffness * state[stiffness]));
    position.addScaled(position, strain, amount);
    position.y -=
      push * GRAVITY * own.gravityFactor * Math.max(-LARGEST_FACTOR, Math.min(LARGEST_FACTOR, state[gravity]));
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
