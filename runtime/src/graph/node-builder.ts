import type { DiagnosticCode, DocumentPath } from "../format/diagnostics.ts";
import type { MaskData } from "../format/fields.ts";
import type { Address } from "../pose/heap.ts";
import { bakeClip } from "../rig/bake-clip.ts";
import { ClipEvents, type PlacedEvent } from "./clip-events.ts";
import type { Clip } from "./clip-library.ts";
import { ClipPlayer } from "./clip-player.ts";
import { type Compilation, type GraphNode, stillTiming } from "./compilation.ts";
import type { Behaviour, ClipOptions, NodeBuilder, PoseOutputOptions } from "./definition.ts";
import type { Mask } from "./joint-names.ts";
import { makeLink, type PoseLink, type Request } from "./pose-link.ts";
import type { Slot, Step } from "./state.ts";
import { type ValueSource, valueInput } from "./value-input.ts";

export interface CompiledPose {
  readonly behaviour: Behaviour;
  /** Its buffer has one reader left, for the caller to release. */
  readonly link: PoseLink;
}

/** What surrounds a node in its container. */
export interface Surroundings {
  readonly request: Request;
  readonly outputs: Map<string, Slot>;
  readonly poseInputs: ReadonlyMap<string, { readonly link: PoseLink; readonly isFirst: boolean }>;
  sourcesOf(input: string): ValueSource[];
  compileTree(): CompiledPose;
}

function placeEvents({ id, source, settings }: Clip, node: string, reverse: boolean): PlacedEvent[] {
  const { duration } = source.animation;
  if (duration === 0) return [];
  // Key times are float32, so a time typed as the clip's length may fall just short of it.
  const phaseOf = (time: number) => (Math.fround(time) >= duration ? 1 : time / duration);
  return settings.events.map(({ name, time, end }) => {
    const [first, last] = [phaseOf(time), phaseOf(Math.max(time, end ?? time))];
    const [start, finish] = reverse ? [1 - last, 1 - first] : [first, last];
    return { source: { name, kind: "instant", clip: id, node }, start, end: end === undefined ? undefined : finish };
  });
}

/** Serves one node's `build`, and remembers what it asked for. */
export class Builder implements NodeBuilder {
  readonly inputs = new Map<string, Slot>();
  /** Conversions of inputs, to run before the node's own `measure` and `collect`. */
  readonly beforeMeasure: Step[] = [];
  readonly beforeCollect: Step[] = [];
  /** Buffers to release once the node's consumers hold its output. */
  readonly taken: Address[] = [];
  link: PoseLink | undefined;
  private readonly compilation: Compilation;
  private readonly node: GraphNode;
  private readonly around: Surroundings;

  constructor(compilation: Compilation, node: GraphNode, around: Surroundings) {
    this.compilation = compilation;
    this.node = node;
    this.around = around;
  }

  get attributes() {
    return this.node.attributes;
  }

  get ports() {
    return this.node.ports;
  }

  get rig() {
    return this.compilation.space.rig;
  }

  get rootJoint() {
    return this.compilation.extraction?.joint;
  }

  get poses() {
    return this.compilation.poses;
  }

  isWired(input: string): boolean {
    return this.node.wires.has(input) || this.node.literals.has(input);
  }

  input(input: string): Slot {
    const known = this.inputs.get(input);
    if (known !== undefined) return known;
    const { slot, convert } = valueInput(this.compilation.layout, this.node, input, this.around.sourcesOf(input));
    if (convert) (this.node.ports.inputs[input]?.sameUpdate ? this.beforeCollect : this.beforeMeasure).push(convert);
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
    return this.around.poseInputs.get(input)?.link;
  }

  bindPose(): PoseLink {
    return this.compilation.bindPose();
  }

  poseOutput({ timing, travel = this.compilation.noTravel, over, buffer }: PoseOutputOptions = {}): PoseLink {
    const reused = over && this.compilation.buffers.hasOneReader(over.buffer) ? over.buffer : undefined;
    this.link = makeLink(
      this.around.request,
      { ...stillTiming, ...timing },
      travel,
      buffer ?? reused ?? this.scratchPose(),
    );
    return this.link;
  }

  syncs(input: string): void {
    if (this.around.poseInputs.get(input)?.isFirst !== false) return;
    const message =
      "Another node plays this pose first and sets its time, so it cannot be synced here. Give this input its own copy.";
    this.compilation.report.warn("sync-conflict", [...this.node.place, "inputs", input], message);
  }

  slot(...initial: number[]): Slot {
    return this.compilation.layout.allocate(initial);
  }

  state(name: string, ...initial: number[]): Slot {
    return this.compilation.layout.allocateLasting(this.node.path, `${this.node.type.type} ${name}`, initial);
  }

  scratchPose(): Address {
    const buffer = this.compilation.buffers.take();
    this.taken.push(buffer);
    return buffer;
  }

  clip(id: string, path: DocumentPath, { reverse = false }: ClipOptions = {}): ClipPlayer | undefined {
    const { clips, space, extraction, outlet } = this.compilation;
    const clip = clips.find(id, this.placeOf(path));
    if (!clip) return undefined;
    const { source, reference } = clip;
    const placed = placeEvents(clip, this.node.path, reverse);
    return new ClipPlayer(space, {
      id,
      duration: source.animation.duration,
      baked: bakeClip(space, { source, extraction, reference }),
      events: placed.length > 0 ? new ClipEvents(outlet, placed, `${path.join(" ")} ${id}`) : undefined,
      reverse,
    });
  }

  mask(mask: MaskData | string | undefined, path: DocumentPath): Mask | undefined {
    return this.compilation.joints.mask(mask, this.placeOf(path));
  }

  warn(code: DiagnosticCode, path: DocumentPath, message: string): void {
    this.compilation.report.warn(code, this.placeOf(path), message);
  }

  blendTree(): Behaviour {
    const { behaviour, link } = this.around.compileTree();
    this.link = link;
    this.taken.push(link.buffer);
    return behaviour;
  }

  private placeOf(path: DocumentPath): DocumentPath {
    return path.length > 0 ? [...this.node.place, "attributes", ...path] : this.node.place;
  }
}
