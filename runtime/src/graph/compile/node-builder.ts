import type { DiagnosticCode, DocumentPath } from "../../format/diagnostics.ts";
import type { MaskData } from "../../format/fields/fields.ts";
import type { Address } from "../../pose/heap.ts";
import { NEEDS_LOADER } from "../clips/clip-library.ts";
import type { ClipPlayer } from "../clips/clip-player.ts";
import { type Compilation, type GraphNode, stillTiming } from "./compilation.ts";
import type {
  Behaviour,
  ClipClock,
  ClipOptions,
  MotionHandle,
  NodeBuilder,
  PassedParameter,
  PoseOutputOptions,
  SlotControl,
} from "../node/definition.ts";
import type { Mask } from "../poses/joint-names.ts";
import type { StateBeingLeft } from "../machine/machine-state.ts";
import type { Reflection } from "../poses/reflector.ts";
import { type Delta, makeLink, type PoseKind, type PoseLink, type Request } from "../playback/pose-link.ts";
import { prepareClip } from "./prepare-clip.ts";
import type { SavedSlot, Slot, Step } from "../state/state.ts";
import { addNothing } from "./empty-poses.ts";
import type { ClipRecord, Expectation } from "./pose-record.ts";
import type { PoseValues } from "./pose-values.ts";
import { type ValueSource, valueInput } from "./value-input.ts";

export interface CompiledPose {
  readonly behaviour: Behaviour;
  /** Its buffer has one reader left, for the caller to release. */
  readonly link: PoseLink;
}

/** What surrounds a node in its container. */
export interface Surroundings {
  readonly request: Request;
  readonly treeRequest: Request;
  readonly outputs: Map<string, Slot>;
  readonly poseInputs: ReadonlyMap<string, { readonly link: PoseLink; readonly isFirst: boolean }>;
  sourcesOf(input: string): ValueSource[];
  motionOf(input: string): MotionHandle | undefined;
  /** Set in a blend tree. */
  readonly poseValues?: PoseValues | undefined;
  /** Gives a step that does all the pose work before the node's again. */
  readonly posesBefore?: () => Step | undefined;
  /** Set for a state. */
  readonly stateBeingLeft?: StateBeingLeft | undefined;
}

/** Serves one node's `build`, and remembers what it asked for. */
export class Builder implements NodeBuilder {
  readonly inputs = new Map<string, Slot>();
  /** Conversions of inputs, to run before the node's own `measure` and `collect`. */
  readonly beforeMeasure: Step[] = [];
  readonly beforeCollect: Step[] = [];
  readonly conversions = new Map<string, Step>();
  /** False once it has memory or sends events, so that running its `measure` again would change something. */
  isPure = true;
  /** Buffers to release once the node's consumers hold its output. */
  readonly taken: Address[] = [];
  /** See `PoseRecord`. */
  readonly poseSources = new Set<string>();
  readonly expectations = new Map<string, Expectation>();
  readonly clips: ClipRecord[] = [];
  private readonly standIns: PoseLink[] = [];
  link: PoseLink | undefined;
  motion: MotionHandle | undefined;
  private clipScratch: Address | undefined;
  private readonly compilation: Compilation;
  private readonly node: GraphNode;
  private readonly around: Surroundings;
  /** Where a default stands in for a mistake, a warning about that default would only mislead. */
  readonly isSound: boolean;

  constructor(compilation: Compilation, node: GraphNode, around: Surroundings) {
    this.compilation = compilation;
    this.node = node;
    this.around = around;
    this.isSound = !compilation.report.hasErrorIn(node.place);
  }

  get attributes() {
    return this.node.attributes;
  }

  get ports() {
    return this.node.ports;
  }

  get path() {
    return this.node.path;
  }

  get rig() {
    return this.compilation.space.rig;
  }

  get correction() {
    return this.compilation.correction;
  }

  get world() {
    return this.compilation.registry.world;
  }

  get rareFeatures() {
    return this.compilation.sources.rareFeatures;
  }

  get rootJoint() {
    return this.compilation.extraction?.joint;
  }

  get poses() {
    return this.compilation.poses;
  }

  get noTravel() {
    return this.compilation.noTravel;
  }

  get mostMarkers() {
    return this.compilation.sources.mostMarkers;
  }

  get maskNames() {
    return this.compilation.joints.maskNames;
  }

  isWired(input: string): boolean {
    return this.node.wires.has(input) || this.node.literals.has(input);
  }

  input(input: string): Slot {
    const known = this.inputs.get(input);
    if (known !== undefined) return known;
    const { node, around } = this;
    // Pose work changes some values after logic has read them, and a parameter may be set again before that work.
    const isHeld =
      node.ports.inputs[input]?.inPose ??
      [...node.wires.values()].flat().some((wire) => around.poseValues?.sources.has(wire.node));
    const { slot, convert } = valueInput(this.compilation.layout, node, input, around.sourcesOf(input), isHeld);
    if (convert) this.conversions.set(input, convert);
    if (convert) (node.ports.inputs[input]?.sameUpdate ? this.beforeCollect : this.beforeMeasure).push(convert);
    this.inputs.set(input, slot);
    return slot;
  }

  output(output: string): Slot {
    const slot = this.around.outputs.get(output);
    if (slot === undefined) throw new Error(`It has no value output "${output}".`);
    return slot;
  }

  outputSlot(output: string, slot: Slot): void {
    this.around.outputs.set(output, slot);
  }

  parameter(name: string): Slot {
    const slot = this.compilation.parameterSlots.get(name);
    if (slot === undefined) throw new Error(`The graph has no parameter "${name}".`);
    return slot;
  }

  poseInput(input: string): PoseLink | undefined {
    if (this.node.wires.has(input)) this.poseSources.add(input);
    return this.around.poseInputs.get(input)?.link;
  }

  posesBefore(): Step | undefined {
    return this.around.posesBefore?.();
  }

  expectPose(input: string, kind: PoseKind): void {
    this.expectations.set(input, { kind });
  }

  bindPose(delta?: Delta): PoseLink {
    const link = this.compilation.bindPose();
    this.standIns.push(link);
    if (!delta) return link;
    addNothing(this.compilation, [link]);
    return makeLink(link, link, { ...link, delta });
  }

  poseOutput({ timing, travel = this.noTravel, delta, over, buffer }: PoseOutputOptions = {}): PoseLink {
    const mixed = [...this.around.poseInputs].flatMap(([input, { link }]) =>
      this.expectations.has(input) ? [] : link,
    );
    if (delta && mixed.some((link) => link.delta)) addNothing(this.compilation, [...mixed, ...this.standIns]);
    const reused = over && this.compilation.buffers.hasOneReader(over.buffer) ? over.buffer : undefined;
    const { request } = this.around;
    const own = buffer ?? reused ?? this.scratchPose(delta);
    const pose = { travel, delta, isStandIn: false, origin: request.tick, buffer: own };
    this.link = makeLink(request, { ...stillTiming, ...timing }, pose);
    return this.link;
  }

  motionInput(input: string): MotionHandle | undefined {
    if (this.node.wires.has(input)) this.poseSources.add(input);
    return this.around.motionOf(input);
  }

  motionOutput(handle: MotionHandle): void {
    this.motion = handle;
  }

  syncs(input: string): void {
    if (this.around.poseInputs.get(input)?.isFirst !== false) return;
    const message =
      "Another node plays this pose first and sets its time, so it cannot be synced here. Give this input its own copy.";
    this.warnOfInput("sync-conflict", input, message);
  }

  slot(...initial: number[]): Slot {
    return this.compilation.layout.allocate(initial);
  }

  state(name: string, ...initial: number[]): Slot {
    this.isPure = false;
    return this.compilation.layout.allocateLasting(this.node.path, `${this.node.type.type} ${name}`, initial);
  }

  memory(name: string, initial: readonly number[] | Float64Array): Slot {
    this.isPure = false;
    return this.compilation.layout.allocateMemory(this.node.path, `${this.node.type.type} ${name}`, initial);
  }

  save(name: string, ...slot: SavedSlot): Slot {
    return this.compilation.layout.save(this.node.path, name, ...slot);
  }

  scratchPose(delta?: Delta): Address {
    const buffer = this.compilation.buffers.take(delta ? "neutral" : "bind");
    this.taken.push(buffer);
    return buffer;
  }

  clip(id: string, path: DocumentPath, options: ClipOptions = {}): ClipPlayer | undefined {
    const place = this.placeOf(path);
    const named = this.compilation.clips.find(id, place);
    if (!named) return undefined;
    const clip = this.compilation.clips.played(named);
    const scratchPose = () => (this.clipScratch ??= this.scratchPose());
    const use = { ...options, node: this.node.path, key: path.join(" "), scratchPose };
    const player = prepareClip(this.compilation, clip, use);
    this.clips.push({ clip, place, options, player });
    this.compilation.registry.morphUses.push(player.morphs);
    return player;
  }

  clipClock(key: number, clock: ClipClock): void {
    this.compilation.registry.clipClocks.set(`${this.node.path}.${key}`, clock);
  }

  curve(name: string, path: DocumentPath): Slot {
    const slot = this.memory(`curve ${name}`, [0]);
    const warn = (message: string) => this.warn("unknown-curve", path, message);
    this.compilation.registry.curveReaders.push({ name, slot, warn });
    return slot;
  }

  joint(name: string, path: DocumentPath): number | undefined {
    return this.compilation.joints.joint(name, this.placeOf(path));
  }

  ranges(name: string): Slot[] {
    return this.compilation.outlet.slotsOf(name);
  }

  mask(mask: MaskData | string | undefined, path: DocumentPath): Mask | undefined {
    return this.compilation.joints.mask(mask, this.placeOf(path));
  }

  morphs(name: string, path: DocumentPath): number[] {
    const names = this.rig.morphs.map((morph) => morph.name);
    const found = [...names.keys()].filter((index) => names[index] === name);
    if (found.length === 0) {
      this.compilation.report.unknown(
        "unknown-morph",
        this.placeOf(path),
        "The character has no morph target",
        name,
        new Set(names),
      );
    }
    this.compilation.registry.morphUses.push(found);
    return found;
  }

  reflection(additive: boolean): Reflection | undefined {
    const { mirror } = this.compilation;
    if (mirror.isEmpty) {
      this.warn(
        "no-mirror-pairs",
        [],
        'The graph has no left and right pairs, so nothing is mirrored. Add them under "mirror".',
      );
    }
    return mirror.reflection(additive);
  }

  mirroredMarkers(): ReadonlyMap<number, number> {
    const { mirror, clips } = this.compilation;
    return new Map([...mirror.names].map(([one, other]) => [clips.markerNumber(one), clips.markerNumber(other)]));
  }

  eventSender(
    { name, payload, clip, kind = "instant" }: Parameters<NodeBuilder["eventSender"]>[0],
    weight = this.around.treeRequest.weight,
  ): Step {
    const { outlet, registry } = this.compilation;
    this.isPure = false;
    registry.eventNames.add(name);
    const source = { name, kind, clip, node: this.node.path, payload };
    // The end of a Slot's clip is always reported.
    const flags = kind === "instant" ? [...registry.cancelFlags] : [];
    return (state) => {
      for (let index = 0; index < flags.length; index++) if (state[flags[index]!] !== 0) return;
      outlet.list.add(source, state, weight);
    };
  }

  activity(stop: Step, stopPausedInside?: Step): void {
    const { activities, cancelFlags } = this.compilation.registry;
    activities.push({ request: this.around.request, depth: cancelFlags.length, stop, stopPausedInside });
  }

  offerSlot(control: SlotControl): void {
    this.compilation.registry.slotNodes.set(this.node.path, control);
  }

  warnOfInput(code: DiagnosticCode, input: string, message: string): void {
    const link = code === "not-additive" ? this.poseInput(input) : undefined;
    // The review of pose kinds gives this warning, so that it does not add others for the same mistake.
    if (link) this.expectations.set(input, { kind: link.delta ? "full" : "additive", warning: { code, message } });
    else if (this.isSound) this.compilation.report.warn(code, [...this.node.place, "inputs", input], message);
  }

  warn(code: DiagnosticCode, path: DocumentPath, message: string): void {
    if (this.isSound) this.compilation.report.warn(code, this.placeOf(path), message);
  }

  blendTree(): Behaviour {
    const { compilation, node, around } = this;
    return this.adopt(compilation.sources.containers.tree(compilation, node, around.request));
  }

  stateMachine({ resumes }: { readonly resumes: boolean }): Behaviour {
    const { compilation, node, around } = this;
    const firstDiagnostic = compilation.report.diagnostics.length;
    const behaviour = compilation.sources.containers.machine(compilation, node, this, resumes, around.stateBeingLeft);
    if (this.link?.delta) compilation.sources.rareFeatures!.acceptEmptyStates(compilation, node, firstDiagnostic);
    return behaviour;
  }

  reference(file: string, parameters: readonly PassedParameter[]): Behaviour {
    const { compilation, node, around } = this;
    const { external } = compilation.sources;
    if (!external) compilation.report.error("missing-file", this.placeOf(["animGraph"]), NEEDS_LOADER);
    const compiled = external?.compileReference(compilation, node, around, file, parameters, this.poseInput("pose"));
    return compiled ? this.adopt(compiled) : {};
  }

  private adopt({ behaviour, link }: CompiledPose): Behaviour {
    this.link = link;
    this.taken.push(link.buffer);
    return behaviour;
  }

  private placeOf(path: DocumentPath): DocumentPath {
    const { place, attributesPlace = [...place, "attributes"] } = this.node;
    return path.length > 0 ? [...attributesPlace, ...path] : place;
  }
}
