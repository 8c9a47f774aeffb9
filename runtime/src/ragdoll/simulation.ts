import type { Instance } from "../graph/instance/instance.ts";
import { PLACEMENT, type State } from "../graph/state/state.ts";
import { PLACED_SCALE } from "../graph/state/world.ts";
import { distance, length, Real, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Drive } from "../nodes/physics/ragdoll/drives.ts";
import type { RagdollRig } from "../nodes/physics/ragdoll/ragdoll-rig.ts";
import { RIGID_SIZE } from "../nodes/physics/ragdoll/rigid.ts";
import type { Address } from "../pose/heap.ts";
import type { Engine } from "./engine.ts";
import { Limb, ROW_SIZE } from "./limb.ts";
import { layoutOf, planBody } from "./plan-bodies.ts";
import { readRejoined } from "./rejoin.ts";
import { FARTHEST, STRETCH, Trail } from "./trail.ts";

/** A ragdoll rests once no part has moved by this share of its extent for so many seconds. */
const STIR = 0.015;
const CALM_SECONDS = 0.35;
/** It takes more to end a rest, so that a slight rocking does not. */
const WAKING_STIR = 0.06;

// Numbers past these would corrupt the game's whole physics world.
const MOST_SIZE = 1000;
const SHORTEST_STEP = 1e-4;
/** In metres a second, for the body that is pushed. */
const HARDEST_PUSH = 1000;

/** A body that is wholly limp needs the animation only for the joints between its bodies, so not in every step. */
const LIMP_POSE_EVERY = 4;

const isSlack = ({ weight, strength }: Drive) => weight > 0 && strength === 0;

const velocity = /* @__PURE__ */ new Vec();
const spin = /* @__PURE__ */ new Vec();
const stir = /* @__PURE__ */ new Real();
const step = { seconds: 0.5 };

const copies = /* @__PURE__ */ new WeakMap<RagdollRig, State>();

/** Poses a copy of the state, so that springs and fades remember only the pose that is shown. */
function poseAside(instance: Instance, rig: RagdollRig, isAiming: 0 | 1): Address {
  const { program } = instance;
  const state = copies.get(rig) ?? copies.set(rig, program.createState()).get(rig)!;
  state.set(instance.shown());
  state[rig.isAiming] = isAiming;
  program.registry.world.ground = instance.ground;
  program.space.heldPose = program.space.heldMatrices = -1;
  return program.pose(state);
}

/** The bodies of one description of a ragdoll, which come into an engine's world and leave it again. */
export class Simulation<Collider> {
  readonly key: string;
  private readonly engine: Engine<Collider>;
  private readonly trail: Trail;
  private readonly answer: Float64Array;
  private readonly extent: number;
  /** In the top body's own axes. */
  private readonly front: Vec;
  /** Empty while it is out of the world. */
  private readonly limbs: Limb<Collider>[] = [];
  /** The character's scale when the bodies were made. */
  private size = 0.5;
  private calmSeconds = 0.5;
  private limpSteps = 0;

  constructor(engine: Engine<Collider>, { key, bodies, description }: RagdollRig) {
    this.key = key;
    this.engine = engine;
    this.extent = layoutOf(bodies).extent;
    this.trail = new Trail(bodies.length, this.extent, engine.isMirrored);
    this.answer = new Float64Array(1 + RIGID_SIZE * bodies.length);
    this.front = new Vec().unrotate(bodies[0]!.rest.rotation, description.front);
    if (engine.isMirrored) this.front.x *= -1;
  }

  /** Whether the top body is simulated, so that the animation holds nothing up. */
  get isLoose(): boolean {
    return this.limbs[0]?.isSimulated === true;
  }

  get isAtRest(): boolean {
    return this.isLoose && this.calmSeconds >= CALM_SECONDS;
  }

  get isFaceUp(): boolean {
    return velocity.rotate(this.limbs[0]!.pose.rotation, this.front).y > 0;
  }

  /** While nothing is simulated: keeps up with the animation, to start from it later. */
  follow(instance: Instance, rig: RagdollRig, staysInWorld: boolean): void {
    const state = instance.live();
    this.trail.note(state, rig, instance.pose());
    if (!staysInWorld || !this.enterWorld(state, rig)) return this.leaveWorld();
    this.limpSteps = 0;
    for (let body = 0; body < this.limbs.length; body++) this.simulate(body, false);
    this.moveAnimated();
  }

  /** Returns false, and leaves the world, if the character is nowhere that an engine could take. */
  drive(instance: Instance, rig: RagdollRig): boolean {
    const { trail } = this;
    const { each } = rig.drives;
    const state = instance.live();
    // The bodies start from the last update's pose, which this step then takes on to the present.
    if (this.limbs.length === 0 && !trail.isFresh(state)) trail.note(state, rig, poseAside(instance, rig, 0));
    if (!this.enterWorld(state, rig)) return this.giveUp();
    rig.drives.weigh(instance.shown());
    const isLimp = each.every(isSlack);
    const hadTargets = this.limpSteps % LIMP_POSE_EVERY === 1 || this.limpSteps === 0;
    this.limpSteps = isLimp ? this.limpSteps + 1 : 0;
    if (isLimp && this.limpSteps % LIMP_POSE_EVERY !== 1) return true;
    const pose = poseAside(instance, rig, 1);
    step.seconds = Math.max(SHORTEST_STEP, this.engine.step.seconds);
    let isAnyAnimated = false;
    for (let body = 0; body < each.length; body++) {
      const drive = each[body]!;
      if (drive.weight > 0 && !(length(drive.target.position).value < STRETCH * this.extent)) return this.giveUp();
      this.simulate(body, drive.weight > 0);
      if (drive.weight > 0) this.limbs[body]!.drive(drive, step, hadTargets);
      else isAnyAnimated = true;
    }
    if (!isAnyAnimated) return true;
    trail.note(state, rig, pose);
    if (!trail.isSound) return this.giveUp();
    this.moveAnimated();
    return true;
  }

  /** The feed after a step, but for its status. Undefined if the engine has lost the bodies to infinity. */
  read(): Float64Array | undefined {
    const { limbs, answer } = this;
    const poses = readRejoined(limbs);
    if (this.isLoose) this.timeCalm();
    for (let body = 0; body < limbs.length; body++)
      (this.engine.isMirrored ? poses[body]!.mirror() : poses[body]!).store(answer, 1 + RIGID_SIZE * body);
    let sum = 0;
    for (let at = 1; at < answer.length; at++) sum += Math.abs(answer[at]!);
    return sum < FARTHEST * answer.length ? answer : undefined;
  }

  /** Returns false if the body is not simulated. */
  push(body: number, impulse: Vec, point: Vec | undefined): boolean {
    const limb = this.limbs[body];
    if (!limb?.isSimulated) return false;
    const centre = limb.pose.toOuter(velocity, limb.centre);
    const isOnBody = point && distance(point, centre).value < STRETCH * this.extent * this.size;
    stir.value = Math.min(1, (HARDEST_PUSH * limb.plan.mass) / length(impulse).value);
    limb.body.push(spin.scale(impulse, stir), isOnBody ? point : centre);
    this.calmSeconds = 0;
    return true;
  }

  momentum(): Vec {
    const sum = new Vec();
    for (const { body, plan } of this.limbs) {
      body.readVelocity(velocity);
      sum.addScaled(sum, velocity, new Real(plan.mass));
    }
    return sum;
  }

  jointOf(collider: Collider | null | undefined): string | undefined {
    const { limbs } = this;
    for (let body = 0; body < limbs.length; body++)
      if (limbs[body]!.body.collider === collider) return limbs[body]!.plan.name;
    return undefined;
  }

  leaveWorld(): void {
    this.limpSteps = 0;
    while (this.limbs.length > 0) this.limbs.pop()!.body.dispose();
  }

  private timeCalm(): void {
    const { limbs } = this;
    stir.value = (this.isAtRest ? WAKING_STIR : STIR) * this.extent * this.size;
    let hasStirred = false;
    for (let body = 0; body < limbs.length && !hasStirred; body++) hasStirred = limbs[body]!.hasStirred(stir);
    this.calmSeconds = hasStirred ? 0 : this.calmSeconds + this.engine.step.seconds;
    if (hasStirred) for (let body = 0; body < limbs.length; body++) limbs[body]!.calmDown();
  }

  private giveUp(): false {
    this.leaveWorld();
    this.trail.forget();
    return false;
  }

  /** Returns false if the bodies cannot be where the trail ends. */
  private enterWorld(state: State, rig: RagdollRig): boolean {
    // A body that lies loose keeps its size, since the animation no longer says where it is.
    if (this.isLoose) return true;
    const size = state[PLACEMENT + PLACED_SCALE]!;
    if (!this.trail.isSound || size < 1 / MOST_SIZE || size > MOST_SIZE) return false;
    if (this.limbs.length > 0 && Math.abs(size / this.size - 1) < 0.01) return true;
    this.size = size;
    this.addBodies(rig);
    return true;
  }

  private addBodies({ bodies }: RagdollRig): void {
    const { engine, trail, size, limbs } = this;
    const { ignored, loads } = layoutOf(bodies);
    const rows = new Float64Array(ROW_SIZE * bodies.length);
    this.leaveWorld();
    for (const [index, body] of bodies.entries()) {
      const [plan, pose] = [planBody(body, loads[index]!, this.extent, size, engine.isMirrored), trail.latest[index]!];
      const limb = new Limb(plan, engine.addBody(plan, pose), pose, rows, index);
      if (body.parent >= 0) limb.join(limbs[body.parent]!, body, loads[index]!, size, engine.isMirrored);
      for (const other of ignored[index]!) limb.body.ignore(limbs[other]!.body);
      limbs.push(limb);
    }
  }

  private simulate(body: number, isSimulated: boolean): void {
    const limb = this.limbs[body]!;
    if (limb.isSimulated === isSimulated) return;
    limb.body.setSimulated((limb.isSimulated = isSimulated));
    this.calmSeconds = 0;
    if (isSimulated) this.launch(body);
  }

  private launch(body: number): void {
    const limb = this.limbs[body]!;
    const { trail } = this;
    trail.measure(body, limb.centre, velocity, spin);
    limb.launch(trail.latest[body]!, limb.parent < 0 ? undefined : trail.latest[limb.parent], velocity, spin);
  }

  private moveAnimated(): void {
    const { limbs, trail } = this;
    const isTeleported = trail.hasJumped && !this.isLoose;
    for (let body = 0; body < limbs.length; body++) {
      if (isTeleported) this.launch(body);
      if (!limbs[body]!.isSimulated) limbs[body]!.body.moveTo(trail.latest[body]!);
    }
  }
}
