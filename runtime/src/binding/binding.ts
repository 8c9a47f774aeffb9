import { quote } from "../format/diagnostics.ts";
import { nearestName } from "../format/nearest-name.ts";
import type { Graph, Instance, RootMotion } from "../graph/instance/instance.ts";
import type { Correction } from "../rig/correction.ts";
import type { Morph, Rig } from "../rig/rig.ts";
import type { EngineBinding, EngineGround, WorldMotion } from "./engine-binding.ts";
import { type EngineVector, EngineWorld, type Tuple } from "./engine-world.ts";
import { type FileNode, findJoints } from "./fit-rig.ts";
import { type MorphDriver, MorphWriter } from "./morph-writer.ts";
import type { Undo } from "./override.ts";
import { type HookDriver, ShownModel } from "./shown-model.ts";

/** The name of the node that carries the document's `scale`, `up` and `facing`, which leaves the root to the game. */
export const CORRECTION_NAME = "animgraph correction";

/** What an engine does for a binding. `Target` is one morph target of one primitive. */
export interface Driver<Node, Target, Vector, Quaternion> extends MorphDriver<Target>, HookDriver<Node> {
  readonly root: Node;
  /** By their index in the file. */
  readonly nodes: ReadonlyMap<number, FileNode<Node>>;
  /** For each morph, a target in every primitive of its mesh. */
  findTargets(morphs: readonly Morph[]): Target[][];
  /** Readies the model to be posed. Nothing is changed before this. */
  takeOver(rig: Rig): Undo;
  saveJoint(node: Node): Undo;
  saveTarget(target: Target): Undo;
  correct(correction: Correction): void;
  /** Throws if the game has disposed the model. */
  checkAlive?(): void;
  move(step: RootMotion): void;
  toWorld(step: RootMotion): WorldMotion<Vector, Quaternion>;
  /** The root's, brought up to date. Column-major. */
  worldMatrix(): ArrayLike<number>;
  newVector(): Vector;
}

/** A model's parts, in a rig's order. */
interface Fit<Node, Target> {
  readonly rig: Rig;
  readonly joints: readonly (Node | undefined)[];
  readonly targets: readonly (readonly Target[])[];
}

const boundRoots = new WeakSet<object>();

function refuseDisposed(): never {
  throw new Error("This binding was disposed. Bind the model again.");
}

/** The part of a binding that is the same in every engine. */
export class Binding<Node extends object, Target extends object, Vector extends EngineVector, Quaternion extends Tuple>
  implements EngineBinding<Node, Vector, Quaternion>
{
  readonly root: Node;
  private readonly instance: Instance;
  private readonly driver: Driver<Node, Target, Vector, Quaternion>;
  /** How to put back each thing that the binding writes to. */
  private readonly undos = new Map<object, Undo>();
  private readonly world: EngineWorld;
  private fit: Fit<Node, Target> | undefined;
  private correction: Correction;
  private shown: ShownModel<Node>;
  private morphs: MorphWriter<Target>;

  constructor(instance: Instance, driver: Driver<Node, Target, Vector, Quaternion>) {
    if (!(instance as Partial<Instance> | undefined)?.graph) {
      throw new TypeError("A binding takes an instance first. Pass the result of graph.createInstance().");
    }
    if (boundRoots.has(driver.root)) {
      throw new Error("This model is bound already. Dispose that binding first, or bind a clone of the model.");
    }
    this.root = driver.root;
    this.instance = instance;
    this.driver = driver;
    this.fit = this.fitTo(instance.graph.rig);
    this.undos.set(this.root, driver.takeOver(instance.graph.rig));
    this.morphs = this.takeMorphs(instance.graph, this.fit);
    this.correction = instance.graph.correction;
    driver.correct(this.correction);
    this.world = new EngineWorld(instance);
    this.world.read(driver.worldMatrix());
    this.place();
    this.shown = this.show(this.fit);
    boundRoots.add(this.root);
  }

  get joints(): readonly (Node | undefined)[] {
    return this.current().joints;
  }

  joint(name: string): Node {
    const { rig, joints } = this.current();
    const names = rig.joints.map((joint) => joint.name);
    const index = names.indexOf(name.normalize());
    const node = joints[index];
    if (node) return node;
    if (index >= 0) throw new Error(`The joint ${quote(name)} is not in this model. Load the scene that has it.`);
    const nearest = names.find((each) => each.startsWith(`${name}#`)) ?? nearestName(name, names);
    const fix = nearest === undefined ? "See graph.rig.joints for the names." : `Did you mean ${quote(nearest)}?`;
    throw new Error(`The rig has no joint ${quote(name)}. ${fix}`);
  }

  applyPose(): void {
    const fit = this.current();
    const { instance, driver } = this;
    driver.checkAlive?.();
    if (instance.graph.correction !== this.correction) {
      this.correction = instance.graph.correction;
      driver.correct(this.correction);
    }
    this.place();
    if (!this.shown.plays(instance.graph.program)) this.play(instance.graph, fit);
    this.shown.applyPose();
  }

  applyRootMotion(): void {
    if (!this.fit) refuseDisposed();
    this.driver.move(this.instance.rootMotion);
    this.place();
  }

  readRootMotion(): WorldMotion<Vector, Quaternion> {
    if (!this.fit) refuseDisposed();
    return this.driver.toWorld(this.instance.rootMotion);
  }

  setWorld(parameter: string, value: Vector | Quaternion): void {
    if (!this.fit) refuseDisposed();
    this.world.set(parameter, value);
  }

  setGround(query: EngineGround<Vector> | undefined): void {
    if (!this.fit) refuseDisposed();
    this.instance.ground = query && this.world.adapt(query, () => this.driver.newVector());
  }

  dispose(): void {
    if (!this.fit) return;
    this.fit = undefined;
    this.shown.release();
    for (const undo of this.undos.values()) undo();
    this.undos.clear();
    boundRoots.delete(this.root);
  }

  private place(): void {
    if (!this.instance.graph.program.registry.world.isUsed) return;
    this.world.read(this.driver.worldMatrix());
    this.world.place();
  }

  private current(): Fit<Node, Target> {
    const { rig } = this.instance.graph;
    if (!this.fit) refuseDisposed();
    if (this.fit.rig === rig) return this.fit;
    this.fit = this.fitTo(rig);
    this.shown.release();
    this.shown = this.show(this.fit);
    return this.fit;
  }

  private fitTo(rig: Rig): Fit<Node, Target> {
    return { rig, joints: findJoints(rig, this.driver.nodes), targets: this.driver.findTargets(rig.morphs) };
  }

  private show({ rig, joints }: Fit<Node, Target>): ShownModel<Node> {
    const { driver, undos } = this;
    for (const node of joints) if (node && !undos.has(node)) undos.set(node, driver.saveJoint(node));
    return new ShownModel(this.instance, rig, joints, driver);
  }

  private play(graph: Graph, fit: Fit<Node, Target>): void {
    const { program } = graph;
    if (program.drivenMorphs !== this.morphs.driven) {
      this.morphs.release();
      this.morphs = this.takeMorphs(graph, fit);
    }
    this.shown.play(program, this.morphs);
  }

  private takeMorphs({ rig, program }: Graph, { targets }: Fit<Node, Target>): MorphWriter<Target> {
    const { driver, undos } = this;
    const morphs = new MorphWriter(driver, rig.morphs, targets, program.drivenMorphs);
    for (const target of morphs.targets.flat()) if (!undos.has(target)) undos.set(target, driver.saveTarget(target));
    return morphs;
  }
}
