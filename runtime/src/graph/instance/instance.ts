import type { Parameter } from "../../format/checked.ts";
import { quote } from "../../format/diagnostics.ts";
import { refuseName } from "../../format/nearest-name.ts";
import { byName } from "../../format/spelling.ts";
import type { Literal } from "../../format/ports.ts";
import type { Address } from "../../pose/heap.ts";
import type { Correction } from "../../rig/correction.ts";
import { MATRIX_FLOATS, type Matrices } from "../../rig/matrices.ts";
import { LOCAL_POSE_STRIDE } from "../../rig/pose-space.ts";
import type { Rig } from "../../rig/rig.ts";
import type { PlayOptions, SlotControl } from "../node/definition.ts";
import { EventList, type GraphEvent, type StateChange } from "../state/events.ts";
import type { GraphNames, SectionName, Settable } from "../state/names.ts";
import { findParameter, readParameter, refuseValue, writeParameter } from "./parameter-values.ts";
import { isAsked } from "../playback/pose-link.ts";
import type { Program } from "./program.ts";
import {
  checkOptions,
  checkSeconds,
  type ClipSetOptions,
  type CrossFadeOptions,
  type InstanceOptions,
  NO_OPTIONS,
} from "./options.ts";
import { refuseDisposed, refusePlacement, refuseRoom, refuseSkin, refuseStep } from "./refusals.ts";
import { findSlotNode, stopSlot } from "./slot-node-calls.ts";
import { type Endings, handOver } from "./hand-over.ts";
import { readSavedState, type SavedState, writeSavedState } from "./saved-state.ts";
import { readSnapshot, type Texts, writeSnapshot } from "./snapshot.ts";
import { KEEPS_POSES, DT, PLACEMENT, RANDOM, type State } from "../state/state.ts";
import { type GroundQuery, isPlacement, PLACED_ROTATION, PLACED_SCALE, PLACEMENT_SIZE } from "../state/world.ts";
import type { GraphObserver, InstanceObserver, NameObserver, Run } from "./observer.ts";
import { NO_ROTATION } from "../../rig/math.ts";

/** A document compiled against a rig. It never changes, and any number of characters can share it. */
export interface Graph<out Names extends GraphNames = GraphNames> {
  readonly rig: Rig;
  readonly parameters: ReadonlyMap<string, Parameter>;
  /** The names of its clips' curves. */
  readonly curves: readonly string[];
  /** The names of its clip sets. */
  readonly clipSets: readonly string[];
  /** The document's `scale` and `facing`. */
  readonly correction: Correction;
  /** A new character, with default parameters and every clock at its start. */
  createInstance(options?: InstanceOptions): Instance<Names>;
  /**
   * Gives back the memory of its clips as soon as its last instance is disposed or swapped to another graph. Those play
   * on until then, but `createInstance` and a `swap` to this graph throw. Disposing again does nothing.
   * Without this call, the memory is given back some time after the graph is garbage-collected.
   */
  dispose(): void;
  /** @internal */
  readonly program: Program;
  /** @internal Set by hot reload. */
  observer: GraphObserver | undefined;
}

/** One update's step, in metres, in the character's frame at the start of the step. */
export interface RootMotion {
  readonly t: readonly [x: number, y: number, z: number];
  /** A turn about +Y, as a quaternion. */
  readonly r: readonly [x: number, y: number, z: number, w: number];
}

const placement = /* @__PURE__ */ new Float64Array(PLACEMENT_SIZE);

let lastVersion = 0;

/** A number that no other recent state of any instance has. It wraps while still a small integer. */
function nextVersion(): number {
  lastVersion = (lastVersion + 1) & 0x3fffffff;
  return lastVersion;
}

/** One character that plays a graph. Bad arguments throw and change nothing. */
export class Instance<out Names extends GraphNames = GraphNames> {
  /** What Footplant IK and Raycast ask. Without it, the ground is the level plane that the character is placed on. */
  ground: GroundQuery | undefined;
  /** @internal Left by a swap, for the next update. */
  endings: Endings | undefined = undefined;
  /** @internal Set by a recorder. */
  observer: InstanceObserver | undefined = undefined;
  /** @internal Set by the live link. */
  nameObserver: NameObserver | undefined = undefined;
  /** @internal That of its graph, or of the clip set that it plays. */
  program: Program;
  private current: Graph<Names>;
  private state: State | undefined;
  private version = nextVersion();
  private preview: { version: number; state: State } | undefined = undefined;
  private readonly eventList = new EventList();
  private step: { t: [number, number, number]; r: [number, number, number, number] } | undefined = undefined;
  private matrices: Float32Array | undefined = undefined;
  private joints: Float32Array | undefined = undefined;
  private morphs: Float32Array | undefined = undefined;
  /** The texts last set, for `get` and `swap`. To an update, all that the graph does not mention are alike. */
  private texts: Map<string, string> | undefined = undefined;

  /** @internal */
  constructor(graph: Graph<Names>, options: InstanceOptions = {}) {
    checkOptions("createInstance", options);
    const { seed = 0 } = options;
    if (!Number.isInteger(seed)) throw new TypeError(`The seed cannot be ${quote(seed)}. Pass a whole number.`);
    this.current = graph;
    this.program = graph.program;
    this.state = graph.program.createState();
    this.state[RANDOM] = seed | 0;
    graph.program.allocations.retain();
  }

  /** The graph that it plays now. */
  get graph(): Graph<Names> {
    return this.current;
  }

  /** The latest update's events. The array and its objects are reused: they are valid until the next `update`. */
  get events(): readonly GraphEvent<Names>[] {
    this.live();
    this.nameObserver?.willReadEvents();
    return this.eventList.events as readonly GraphEvent<Names>[];
  }

  /** The states that were entered and left in the latest update, in order. The array is reused as `events` is. */
  get stateChanges(): readonly StateChange<Names>[] {
    this.live();
    return this.eventList.changes as readonly StateChange<Names>[];
  }

  /** The paths of the active states, the current one first. It makes a new array: in every frame, prefer `isIn`. */
  get states(): Names["state"][] {
    return this.program.states.active(this.shown());
  }

  /** The latest update's root motion. The object is reused: it is valid until the next `update`. */
  get rootMotion(): RootMotion {
    const state = this.live();
    const total = this.program.rootMotion.total;
    const step = (this.step ??= { t: [0, 0, 0], r: [0, 0, 0, 1] });
    for (let axis = 0; axis < 3; axis++) step.t[axis] = state[total + axis]!;
    step.r[1] = state[total + 3]!;
    step.r[3] = state[total + 4]!;
    return step;
  }

  /** The clip set that was last chosen, or undefined for the graph's own clips. */
  get clipSet(): (Names["clipSet"] & string) | undefined {
    const state = this.live();
    return this.program.clipSets?.chosenIn(state);
  }

  /** A curve's value after the latest update, blended as the pose is. It needs no pose work. */
  curve(name: Names["curve"] & string): number {
    this.nameObserver?.willUse("curve", name);
    const { curves } = this.program.registry;
    return this.shown()[byName(curves, name) ?? refuseName("The graph has no curve", name, curves.keys())];
  }

  /**
   * Plays a set's clips from the next update on, or with undefined the graph's own. Each takes over in step with the
   * clip before, by their markers. Naming the set that is already chosen does nothing.
   */
  useClipSet(name: (Names["clipSet"] & string) | undefined, options: ClipSetOptions = NO_OPTIONS): void {
    checkOptions("useClipSet", options);
    const { duration = 0.2 } = options;
    checkSeconds(duration);
    if (name !== undefined) this.nameObserver?.willUse("clip set", name);
    if (name === this.clipSet) return;
    const state = this.live();
    (this.program.clipSets ?? refuseName("The graph has no clip set", name!, [])).choose(state, name, duration);
    this.program = this.program.of(state);
    this.changed(state);
    this.observer?.didCall({ call: "useClipSet", clipSet: name, duration });
  }

  /** Sets a parameter for the next update. A trigger is set with `true`. Minimum and maximum are not enforced. */
  set<Name extends keyof Names["parameters"] & string>(name: Name, value: Settable<Names["parameters"][Name]>): void {
    this.nameObserver?.willUse("parameter", name);
    const parameter = findParameter(this.program, name);
    const state = this.live();
    if (!writeParameter(state, parameter, value, this.program.registry.texts)) refuseValue(parameter, name, value);
    if (typeof value === "string") (this.texts ??= new Map()).set(name.normalize(), value);
    this.changed(state);
    this.observer?.didSet(name, parameter);
  }

  /**
   * Says where the character is in the world, for controllers. An update's pose uses the placement that it finds when
   * it is first asked for. A binding calls this for you. Model matrices do not include it.
   */
  place(position: ArrayLike<number>, rotation: ArrayLike<number> = NO_ROTATION, scale = 1): void {
    if (position?.length !== 3 || rotation?.length !== 4) refusePlacement();
    // A loop would box each fraction, once it had seen arrays of several kinds.
    placement.set(position);
    placement.set(rotation, PLACED_ROTATION);
    placement[PLACED_SCALE] = scale;
    if (!isPlacement(placement)) refusePlacement();
    this.takePlacement(placement);
  }

  /** A parameter's value. A trigger is true from `set` until the next update. */
  get<Name extends keyof Names["parameters"] & string>(name: Name): Names["parameters"][Name] {
    this.nameObserver?.willUse("parameter", name);
    return this.read(name) as Names["parameters"][Name];
  }

  /** Whether a state, named by its path, is active: current, fading in or fading out. */
  isIn(path: Names["state"]): boolean {
    this.nameObserver?.willUse("state", path);
    return this.shown()[this.program.states.find(path).state.told] !== 0;
  }

  /** Cuts to a state, and to the states around it. It does nothing and returns false during a transition. */
  switchTo(path: Names["state"]): boolean {
    return this.moveTo(path, "switchTo");
  }

  /** As `switchTo`, but by a transition that leads there, whatever its conditions. It cuts if there is none. */
  transitionTo(path: Names["state"]): boolean {
    return this.moveTo(path, "transitionTo");
  }

  /**
   * Fades to a state, and to the states around it, whatever is playing or fading. It needs no transition and is never
   * refused. A state that is playing starts again.
   */
  crossFade(path: Names["state"], options: CrossFadeOptions = {}): void {
    checkOptions("crossFade", options);
    const { duration = 0.3, time = 0 } = options;
    checkSeconds(duration);
    checkSeconds(time, "The time cannot be");
    this.nameObserver?.willUse("state", path);
    const { program } = this;
    const state = this.live();
    program.states.find(path);
    if (state[KEEPS_POSES] === 0) {
      // A cut starts from the last pose, which a machine that never cuts by itself has not kept.
      state[KEEPS_POSES] = 1;
      this.version = nextVersion();
      this.pose();
    }
    program.states.crossFade(state, path, duration, time);
    program.unsettle(state);
    this.version = nextVersion();
    this.observer?.didCall({ call: "crossFade", state: path, duration, time });
  }

  /**
   * Plays one of a Slot node's clips from the next update on, in place of any that plays there. An event named after the
   * clip, of the kind "finished" or "interrupted", tells how it ended. Of two calls before an update, the last counts.
   */
  play<Path extends keyof Names["slots"] & string>(
    slot: Path,
    clip: Names["slots"][Path]["clip"],
    options: PlayOptions<Names["slots"][Path]["mask"], SectionName<Names, Path>> = {},
  ): void {
    checkOptions("play", options);
    const { mask, section } = options;
    this.nameObserver?.willUse("slot", slot);
    this.nameObserver?.willUse("clip", clip, slot);
    if (mask !== undefined) this.nameObserver?.willUse("mask", mask, slot);
    if (section !== undefined) this.nameObserver?.willUse("section", section, slot);
    const state = this.live();
    const control = findSlotNode(this.program.registry, slot);
    this.program.rareFeatures!.playInSlot(control, state, slot, clip, options);
    this.observer?.didCall({ call: "play", slot, clip, ...options });
  }

  /** Moves a Slot's clip to the start of a section in the next update. False if no clip with that section plays. */
  jumpToSection<Path extends keyof Names["slots"] & string>(slot: Path, section: SectionName<Names, Path>): boolean {
    const isDone = this.slotWith(slot, section).jumpToSection?.(this.live(), section) ?? false;
    this.observer?.didCall({ call: "jumpToSection", slot, section });
    return isDone;
  }

  /**
   * Says which section follows `from`, until the next `play`. Without `to`, the clip ends there. False if no clip with
   * those sections plays.
   */
  linkSections<Path extends keyof Names["slots"] & string>(
    slot: Path,
    from: SectionName<Names, Path>,
    to?: SectionName<Names, Path>,
  ): boolean {
    if (to !== undefined) this.slotWith(slot, to);
    const isDone = this.slotWith(slot, from).linkSections?.(this.live(), from, to) ?? false;
    this.observer?.didCall({ call: "linkSections", slot, from, to });
    return isDone;
  }

  /** Fades out the clip in a Slot node, over so many seconds or over its own fade. */
  stop(slot: keyof Names["slots"] & string, fadeOut?: number): void {
    this.nameObserver?.willUse("slot", slot);
    stopSlot(this.program.registry, this.live(), slot, fadeOut);
    this.observer?.didCall({ call: "stop", slot, fadeOut });
  }

  /** Advances by `dt` seconds: clocks, events and root motion. No joint is touched until a pose is asked for. */
  update(dt: number): void {
    const state = this.live();
    if (!(Number.isFinite(dt) && dt >= 0)) refuseStep(dt);
    if (this.program.clipSets) this.program = this.program.clipSets.takeChoice(state);
    state[DT] = dt;
    this.version = nextVersion();
    this.running("update").update(state, this.eventList, this.endings);
    this.endings = undefined;
  }

  /**
   * A column-major 4×4 matrix per joint, in the order of `rig.joints`, from the joint's space to the character's.
   * The array is this instance's own and is reused: it keeps its values until this method is called again.
   */
  modelMatrices(): Float32Array {
    const { model } = this.posedMatrices();
    this.matrices ??= new Float32Array(model.length);
    this.matrices.set(model);
    return this.matrices;
  }

  /**
   * Writes what a skinning shader needs: for each joint of `rig.skins[skin]`, its model matrix times its inverse bind
   * matrix, column-major. They take a vertex to the character's space.
   *
   * @param out Gets 16 numbers per joint of the skin, from `offset` on. It may be a bone texture's own array.
   */
  skinMatrices(skin: number, out: Float32Array, offset = 0): void {
    const joints = this.current.rig.skins[skin]?.joints ?? refuseSkin(this.current.rig, skin);
    const floats = joints.length * MATRIX_FLOATS;
    if (!(offset >= 0 && offset + floats <= out.length)) refuseRoom(floats, out, offset);
    out.set(this.posedMatrices().skin(skin), offset);
  }

  /**
   * Ten numbers per joint, local to its parent: translation x y z, rotation x y z w, scale x y z.
   * The array is reused as that of `modelMatrices` is.
   */
  localPose(): Float32Array {
    const { space } = this.program;
    const pose = this.pose();
    this.joints ??= new Float32Array(LOCAL_POSE_STRIDE * space.rig.joints.length);
    space.readJoints(pose, this.joints);
    return this.joints;
  }

  /** A weight per morph target, in the order of `rig.morphs`. The array is reused as that of `modelMatrices` is. */
  morphWeights(): Float32Array {
    const { space } = this.program;
    const pose = this.pose();
    this.morphs ??= new Float32Array(space.rig.morphs.length);
    space.readMorphs(pose, this.morphs);
    return this.morphs;
  }

  /**
   * A copy of all that the character remembers, which any instance of the same graph and release can `restore`.
   *
   * @param reuse A snapshot that is no longer needed. If it has the right length it is written over and returned, which
   * is about three times as fast as making another.
   */
  snapshot(reuse?: Uint8Array): Uint8Array {
    return writeSnapshot(this.live(), this.current.program.fingerprint, this.unlistedTexts(), reuse);
  }

  /** Goes back to a snapshot: the same inputs then give the same results, bit for bit. `events` is left empty. */
  restore(snapshot: Uint8Array): void {
    const texts = readSnapshot(snapshot, this.live(), this.current.program.fingerprint);
    this.texts = texts.length > 0 ? new Map(texts) : undefined;
    this.jumped();
  }

  /** The parameters, states and clocks, by name, as plain JSON. Later releases and edited graphs can load it. */
  saveState(): SavedState {
    return writeSavedState(this.program, this.live(), (name) => this.read(name));
  }

  /**
   * Goes on from what `saveState` returned. Names that the graph lacks are skipped, and the placement stays. The next
   * update reports the states, ranges and Slot clips that this began or ended.
   */
  loadState(saved: SavedState): void {
    const [state, texts, ends] = readSavedState(this.program, this.live(), saved);
    this.endings = { events: [...(this.endings?.events ?? []), ...ends], changes: this.endings?.changes ?? [] };
    this.texts = texts;
    this.load(state);
  }

  /**
   * Plays on with an edited graph. Parameters keep their values and nodes their clocks, matched by name and path.
   * `formerPaths` gives the old path of each node that was renamed or moved, by its new one. The next update
   * reports the end of any state, range or Slot clip that the new graph lacks.
   */
  swap(graph: Graph<Names>, formerPaths: ReadonlyMap<string, string> = new Map()): void {
    graph.program.refuseIfDisposed();
    const former = this.current;
    const texts = [...former.parameters].flatMap(([name, { type }]) =>
      type === "string" && graph.parameters.get(name)?.type === type
        ? [[name, this.read(name) as string] as const]
        : [],
    );
    const { state, events, changes } = handOver(former.program, this.live(), graph.program, formerPaths);
    const owed = this.endings ?? { events: [], changes: [] };
    if (events.length + changes.length > 0)
      this.endings = { events: [...owed.events, ...events], changes: [...owed.changes, ...changes] };
    this.state = state;
    if (graph.rig !== former.rig) this.matrices = this.joints = this.morphs = undefined;
    graph.program.allocations.retain();
    former.program.allocations.release();
    this.current = graph;
    this.program = graph.program.of(state);
    this.version = nextVersion();
    // The new graph lists other texts.
    for (const [name, text] of texts) {
      writeParameter(state, findParameter(graph.program, name), text, graph.program.registry.texts);
      (this.texts ??= new Map()).set(name, text);
    }
    this.observer?.didSwap(former);
    graph.observer?.adopt(this);
  }

  /** Lets go of the character's memory. Any later use throws; disposing again does nothing. */
  dispose(): void {
    this.observer?.willDispose();
    if (this.state) this.program.allocations.release();
    this.state = this.matrices = this.joints = this.morphs = undefined;
  }

  /** @internal */
  get isDisposed(): boolean {
    return this.state === undefined;
  }

  /** @internal */
  live(): State {
    return this.state ?? refuseDisposed();
  }

  /** @internal `get` for tools, whose reading says nothing of what the game needs. */
  read(name: string): Literal {
    const { program } = this;
    const value = readParameter(this.live(), findParameter(program, name), program.registry.texts);
    return value ?? this.texts?.get(name.normalize()) ?? "";
  }

  /** @internal The state to show and to inspect. A caller that is running the graph already passes its program. */
  shown(running?: Program): State {
    const state = this.live();
    if (isAsked(state, this.program.root)) return state;
    if (this.preview?.version !== this.version)
      this.preview = { version: this.version, state: (running ?? this.running("settle")).settled(state) };
    return this.preview.state;
  }

  /** @internal A binding passes `ifMoved`, since it cannot tell a model that is put back from one that is never moved. */
  takePlacement(numbers: Float64Array, ifMoved = false): void {
    const state = this.live();
    const listeners = this.program.registry.world.placeListeners;
    for (let part = 0; part < PLACEMENT_SIZE; part++) {
      ifMoved &&= state[PLACEMENT + part] === numbers[part];
      state[PLACEMENT + part] = numbers[part]!;
    }
    if (ifMoved) return;
    for (let index = 0; index < listeners.length; index++) state[listeners[index]!] = 0;
    this.changed(state);
    this.observer?.didPlace();
  }

  /** @internal Has the pose worked out again. */
  forgetPose(): void {
    this.version = nextVersion();
  }

  /** @internal Takes on a state of this graph, and keeps the texts. */
  load(state: Float64Array): void {
    this.live().set(state);
    this.jumped();
  }

  private jumped(): void {
    this.program = this.program.of(this.live());
    this.version = nextVersion();
    this.eventList.clear();
    this.observer?.didRestore();
  }

  private unlistedTexts(): Texts {
    const { parameters } = this.program;
    const isUnlisted = ([name]: readonly [string, string]) =>
      parameters.get(name)?.type === "string" && this.live()[parameters.get(name)!.slot] < 0;
    return [...(this.texts ?? [])].filter(isUnlisted).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** Until an update has run, what is shown follows the parameters and the placement. */
  private changed(state: State): void {
    if (!isAsked(state, this.program.root)) this.version = nextVersion();
  }

  /** The program, ready to run this character's steps. */
  private running(run: Run): Program {
    const { program } = this;
    program.registry.world.ground = this.observer ? this.observer.willRun(run) : this.ground;
    return program;
  }

  private slotWith(slot: string, section: string): SlotControl {
    this.nameObserver?.willUse("slot", slot);
    this.nameObserver?.willUse("section", section, slot);
    return findSlotNode(this.program.registry, slot);
  }

  private moveTo(path: string, call: "switchTo" | "transitionTo"): boolean {
    this.nameObserver?.willUse("state", path);
    const { program } = this;
    const hasMoved = program.states.moveTo(this.live(), path, call === "transitionTo");
    if (hasMoved) {
      program.unsettle(this.live());
      this.version = nextVersion();
    }
    this.observer?.didCall({ call, state: path });
    return hasMoved;
  }

  /** @internal */
  posedMatrices(): Matrices {
    const { space, placement } = this.program;
    const pose = this.pose();
    if (space.heldMatrices !== this.version) space.matrices.compute(pose, placement);
    space.heldMatrices = this.version;
    return space.matrices;
  }

  /** @internal */
  pose(): Address {
    this.live();
    const { program } = this;
    if (program.space.heldPose === this.version) return program.root.buffer;
    // A ground query may throw, and leave the buffers half written.
    program.space.heldPose = program.space.heldMatrices = -1;
    const pose = this.running("pose").pose(this.shown(program));
    program.space.heldPose = this.version;
    return pose;
  }
}
