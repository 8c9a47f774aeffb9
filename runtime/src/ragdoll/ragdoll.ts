import { quote } from "../format/diagnostics.ts";
import { refuseName } from "../format/nearest-name.ts";
import { feed } from "../graph/instance/feed.ts";
import type { Instance } from "../graph/instance/instance.ts";
import { MOVING, NOT_SIMULATED, RAGDOLL_FEED, RESTS_FACE_DOWN, RESTS_FACE_UP } from "../graph/state/feeds.ts";
import { POSE_CLOCK } from "../graph/state/state.ts";
import { Vec } from "../nodes/controllers/kit/geometry.ts";
import { ragdollIn, type RagdollRig } from "../nodes/physics/ragdoll/ragdoll-rig.ts";
import { lineage } from "../rig/model-space.ts";
import type { Engine } from "./engine.ts";
import { Pushes } from "./pushes.ts";
import { Simulation } from "./simulation.ts";

/** A vector of any engine. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface RagdollOptions {
  /**
   * Keeps the bodies in the world while nothing is simulated, where they follow the animation. Rays then hit them, and
   * they push other things aside. By default they are there only while a node activates them.
   */
  readonly hitboxes?: boolean;
}

const NO_ANSWER = /* @__PURE__ */ Float64Array.of(NOT_SIMULATED);

const attached = /* @__PURE__ */ new WeakSet<Instance>();

function vectorOf(point: Point, what: string): Vec {
  const parts = [point?.x, point?.y, point?.z];
  if (parts.every(Number.isFinite)) return new Vec(parts);
  throw new TypeError(`The ${what} cannot be ${quote(point)}. Pass a vector with a finite x, y and z.`);
}

/** One character's ragdoll in a physics engine's world. `Collider` is what that engine's queries give. */
export class Ragdoll<Collider> {
  /** @internal */
  onDispose: (() => void) | undefined = undefined;
  private readonly instance: Instance;
  private readonly engine: Engine<Collider>;
  private readonly hitboxes: boolean;
  private simulation: Simulation<Collider> | undefined = undefined;
  private pushes = new Pushes();
  private isStepping = false;
  private isDisposed = false;

  /** @internal */
  constructor(instance: Instance, engine: Engine<Collider>, { hitboxes = false }: RagdollOptions) {
    if (!(instance as Partial<Instance> | undefined)?.program)
      throw new TypeError("A ragdoll takes an instance first. Pass the result of graph.createInstance().");
    if (!ragdollIn(instance.program.registry.world)?.drives.activators.length)
      throw new Error('This graph has nothing to simulate. Give it a "ragdoll" and an Activate Ragdoll Joints node.');
    if (attached.has(instance)) throw new Error("This instance has a ragdoll already. Dispose that one first.");
    attached.add(instance);
    this.instance = instance;
    this.engine = engine;
    this.hitboxes = hitboxes;
  }

  /** Whether any body was simulated in the last step. */
  get isActive(): boolean {
    return this.status !== NOT_SIMULATED;
  }

  /** Whether the whole body is simulated, and has come to rest. */
  get isAtRest(): boolean {
    return this.status > MOVING;
  }

  /** Whether it has come to rest on its back. */
  get isFaceUp(): boolean {
    return this.status === RESTS_FACE_UP;
  }

  /** Hands the animation to the engine. Call it once the character is updated and placed, before each physics step. */
  beforeStep(): void {
    const { instance } = this;
    if (instance.isDisposed) this.dispose();
    if (this.isDisposed) return;
    const rig = ragdollIn(instance.program.registry.world);
    if (this.simulation?.key !== rig?.key) this.replaceSimulation(rig);
    const { simulation } = this;
    if (!simulation || !rig) return;
    const isActive = rig.drives.isActive(instance.shown());
    this.isStepping = isActive && simulation.drive(instance, rig);
    if (!this.isStepping) this.withdraw();
    if (!isActive) simulation.follow(instance, rig, this.hitboxes);
    if (!this.pushes.isEmpty) this.pushes.apply(simulation, instance.live()[POSE_CLOCK]);
  }

  /** Takes the bodies into the pose. Call it after each physics step, and before `applyPose`. */
  afterStep(): void {
    const { instance, simulation } = this;
    if (!this.isStepping || !simulation || instance.isDisposed) return;
    this.isStepping = false;
    const answer = simulation.read();
    if (!answer) return this.replaceSimulation(undefined);
    answer[0] = !simulation.isAtRest ? MOVING : simulation.isFaceUp ? RESTS_FACE_UP : RESTS_FACE_DOWN;
    feed(instance, RAGDOLL_FEED, answer);
  }

  /**
   * Pushes the body that carries a joint, in the next step in which that body is simulated. If a quarter of a second
   * passes without one, the push is dropped. If the top body comes loose in that time, as when a stagger becomes a
   * fall, the ragdoll gets the whole impulse.
   *
   * @param impulse In newton seconds, in the engine's world.
   * @param point Where it acts. By default, at the body's centre.
   */
  push(joint: string, impulse: Point, point?: Point): void {
    const { graph, program } = this.instance;
    const names = graph.rig.joints.map(({ name }) => name);
    const index = names.indexOf(String(joint).normalize());
    if (index < 0) refuseName("The character has no joint", joint, names);
    const bodies = ragdollIn(program.registry.world)?.bodies.map(({ frame }) => frame.joint) ?? [];
    const carrier = lineage(graph.rig, index).find((each) => bodies.includes(each));
    this.pushes.add({
      body: Math.max(0, bodies.indexOf(carrier!)),
      impulse: vectorOf(impulse, "impulse"),
      point: point && vectorOf(point, "point"),
      time: this.instance.live()[POSE_CLOCK],
    });
  }

  /** The name of the joint whose body this is, or undefined if it is not of this ragdoll. */
  jointOf(collider: Collider | null | undefined): string | undefined {
    return this.simulation?.jointOf(collider);
  }

  /** Takes the bodies out of the world. The character plays on, and its ragdoll nodes pass their poses through. */
  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.replaceSimulation(undefined);
    attached.delete(this.instance);
    this.onDispose?.();
  }

  private get status(): number {
    const { instance } = this;
    const rig = instance.isDisposed || this.isDisposed ? undefined : ragdollIn(instance.program.registry.world);
    return rig ? instance.live()[rig.answer] : NOT_SIMULATED;
  }

  private withdraw(): void {
    const { instance } = this;
    const rig = instance.isDisposed ? undefined : ragdollIn(instance.program.registry.world);
    if (rig && instance.live()[rig.answer] !== NOT_SIMULATED) feed(instance, RAGDOLL_FEED, NO_ANSWER);
  }

  /** After an edit of the ragdoll, new bodies go on from the pose that is shown. */
  private replaceSimulation(rig: RagdollRig | undefined): void {
    if (this.simulation) this.pushes = new Pushes();
    this.simulation?.leaveWorld();
    this.simulation = rig && new Simulation(this.engine, rig);
    if (!rig) this.withdraw();
  }
}
