import type { DiagnosticCode, DocumentPath } from "../../format/diagnostics.ts";
import type { Fields, MaskData, Values } from "../../format/fields/fields.ts";
import type { NodePorts, NodeType, PortContext } from "../../format/node-type.ts";
import type { ValueType } from "../../format/ports.ts";
import type { KnownNode } from "../../format/typed-document.ts";
import type { Address } from "../../pose/heap.ts";
import type { Correction } from "../../rig/correction.ts";
import type { LimbFinders } from "../../rig/limbs/limb-finders.ts";
import type { Rig } from "../../rig/rig.ts";
import type { ClipPlayer } from "../clips/clip-player.ts";
import type { EventSource, GraphEvent } from "../state/events.ts";
import type { Guide } from "./guides.ts";
import type { Mask } from "../poses/joint-names.ts";
import type { Reflection } from "../poses/reflector.ts";
import type { Marker } from "../playback/markers.ts";
import type { Delta, PoseKind, PoseLink, Timing } from "../playback/pose-link.ts";
import type { PoseWork } from "../poses/pose-work.ts";
import type { SavedKind, Slot, State, Step } from "../state/state.ts";
import type { World } from "../state/world.ts";

export interface ClipWeight {
  readonly clip: string;
  /** Its place in the node's `clips`. */
  readonly listed: number;
  readonly weight: number;
  /** How much of its cycle this clip has played, from 0 to 1. */
  readonly phase: number;
}

/** Where a blend space's clips lie. */
export interface BlendSpacePlan {
  /** Those that play: a missing clip is left out, as is the later of two at one place. */
  readonly samples: readonly {
    readonly clip: string;
    /** Its place in the node's `clips`. */
    readonly listed: number;
    /** One coordinate per axis: the typed one, or else the measured. */
    readonly position: readonly number[];
    /** What the evaluators make of the clip, per axis. Undefined for an axis that has none. */
    readonly measured: readonly (number | undefined)[];
  }[];
  /** Each is three indices into `samples`. */
  readonly triangles: readonly (readonly [number, number, number])[];
}

/** What a Motion node lends to others through its `motion` port. */
export interface MotionHandle {
  /** Makes players of its clips that belong to another node. */
  players(node: NodeBuilder, options: ClipOptions): ClipPlayer[];
  /** The index of the one that is chosen now. */
  readonly chosen: Slot;
  /** The cycles that it has completed. */
  readonly laps: Slot;
  /** Whether every clip that it lists was found. */
  readonly isComplete: boolean;
}

/** How a clip is played in a Slot. What is left out is as the node has it. */
export interface PlayOptions<MaskName extends string = string, SectionName extends string = string> {
  /** In seconds. */
  readonly fadeIn?: number;
  readonly fadeOut?: number;
  /** Above 0. By default 1. */
  readonly speed?: number;
  /** The name of one of the document's masks. */
  readonly mask?: MaskName;
  /** The section of the clip to start in. */
  readonly section?: SectionName;
  /** The seconds into the clip, or into `section`, at which to start. */
  readonly time?: number;
  /** Starts the clip again where it would end, until it is stopped or replaced. */
  readonly loop?: boolean;
}

/** What game code can ask of a Slot node. Orders are kept in the state, and carried out in the next update. */
export interface SlotControl {
  readonly clips: readonly string[];
  readonly masks: readonly string[];
  /** Takes indices into the lists above; a mask of -1 is the node's own. */
  play(state: State, clip: number, mask: number, options: PlayOptions): void;
  stop(state: State, fadeOut: number | undefined): void;
  /** @internal The names of all its clips' sections. */
  readonly sections?: readonly string[];
  /** @internal */
  jumpToSection?(state: State, section: string): boolean;
  /** @internal */
  linkSections?(state: State, from: string, to: string | undefined): boolean;
  /** @internal The clips whose end the game has yet to hear of. */
  unfinished?(state: State): string[];
  /** @internal Events that end those of them that are not `kept`. `node` is its own path. */
  endLost?(state: State, node: string, kept: readonly string[] | undefined): EventSource[];
  /** @internal Points a state that was taken over from another graph's Slot at this one's clips and masks. */
  reindex?(state: State, former: SlotControl | undefined): void;
}

/** A referenced graph's parameter that is set through a port. It has no slot while that is unwired. */
export interface PassedParameter {
  readonly name: string;
  readonly type: ValueType;
  readonly slot: Slot | undefined;
  /** Set for a trigger that is wired straight from one of the host's parameters: that one's own slot. */
  readonly trigger?: Slot | undefined;
}

/** A pose's curves while they are being mixed. Each call takes in one clip's, at a phase and by a weight from 0 to 1. */
export interface CurveMix {
  /** Adds them. For a clip that is the node's pose or a part of it, and for an additive one. */
  add(state: State, clip: ClipPlayer, phase: Slot, weight: Slot): void;
  /** Blends toward them. A curve that the clip lacks counts as 0. */
  blend(state: State, clip: ClipPlayer, phase: Slot, weight: Slot): void;
  /** As `blend`, but a curve that the clip lacks is left alone. For a clip under a mask. */
  layer(state: State, clip: ClipPlayer, phase: Slot, weight: Slot): void;
  /** Swaps the curves that are left and right pairs. */
  mirror(): void;
}

/** Where a node keeps a clip's phase, so that the clip of another set can take over in step. */
export interface ClipClock {
  readonly phase: Slot;
  readonly loops: Slot;
  readonly markers: readonly Marker[];
  /** For a phase that several clips share: whether it is now this one's. */
  readonly leads?: ((state: State) => boolean) | undefined;
}

/** A node's work, one step for each pass that it takes part in. The first three are logic, and touch no joint. */
export interface Behaviour {
  /** Producers first: computes values, and the timing that the node publishes. Runs whenever its tree does. */
  readonly measure?: Step | undefined;
  /** Consumers first: moves clocks, and asks pose inputs to play. Runs only if the node's pose was asked for. */
  readonly advance?: Step | undefined;
  /** Producers first: fires events and combines root motion. Runs only if the node's pose was asked for. */
  readonly collect?: Step | undefined;
  /**
   * Producers first, on demand: fills the node's buffer. Runs only if its pose has weight, and changes no logic.
   * A node with no pose output writes its value outputs here.
   */
  readonly pose?: Step | undefined;
  /** For a node that plays clips: gives their curves, once logic has run. `mix` holds those of its pose inputs. */
  readonly curves?: ((state: State, mix: CurveMix) => void) | undefined;
  /** @internal What hides the node's cuts, so that those in its curves are hidden too. */
  readonly inertializer?: Cuts;
  /** For tools: which clips it is playing, with their shares of its pose. */
  readonly clips?: (state: State) => ClipWeight[];
  /** For tools: the metres a second that it covers, over a whole cycle of the present mix. */
  readonly travelSpeed?: (state: State) => number;
  /** For tools: what to draw of its work, in world space. It is called straight after this character's pose work. */
  readonly guides?: (state: State) => Guide[];
  /** For tools: where its clips lie. */
  readonly plan?: BlendSpacePlan;
}

/** The step of the latest cut, and the clock of the fade that hides it. */
export interface Cuts extends Readonly<Record<"cutTick" | "elapsed" | "duration", Slot>> {
  forget(state: State): void;
}

/** A step for each pass. */
export type Steps = Readonly<Record<"measure" | "advance" | "collect" | "pose", Step>>;

export interface PoseOutputOptions {
  /** Slots that the node shares with an input or keeps itself. The rest are those of a still pose. */
  readonly timing?: Partial<Timing>;
  /** Where its root motion is. Without it there is none. */
  readonly travel?: Slot | undefined;
  /** Set for an additive pose. */
  readonly delta?: Delta | undefined;
  /** An input whose buffer to write over, if nothing else reads it. */
  readonly over?: PoseLink | undefined;
  /** A buffer that already holds the pose, for a node that changes no joint. */
  readonly buffer?: Address;
}

export interface ClipOptions {
  /** Plays from the end to the start as the phase goes from 0 to 1. */
  readonly reverse?: boolean;
  /** Swaps left and right, by the document's pairs. */
  readonly mirror?: boolean;
  /** Leaves the root's movement in the pose, and gives no root motion. */
  readonly keepTravel?: boolean;
  /** Copies another skeleton's local tracks as they are. */
  readonly skipRetargeting?: boolean;
  /** Fires no events. */
  readonly silent?: boolean;
}

/** What a node's `build` has to work with. Paths are relative to the node's attributes. */
export interface NodeBuilder<Attributes extends Fields = Fields> {
  readonly attributes: Values<Attributes>;
  readonly ports: NodePorts;
  /** @internal */
  readonly path: string;
  readonly rig: Rig;
  /** The document's `scale`, `up` and `facing`. */
  readonly correction: Correction;
  /** @internal */
  readonly world: World;
  /** @internal Missing only from a graph of common nodes, whose `footLock` has plain legs. */
  readonly rareFeatures: LimbFinders | undefined;
  /** The joint that root motion is taken from, if the document has one. */
  readonly rootJoint: number | undefined;
  readonly poses: PoseWork;
  /** The root motion that is always none. A pose whose `travel` is this slot never moves the character. */
  readonly noTravel: Slot;
  /** The most markers that a pose of this graph can have. */
  readonly mostMarkers: number;
  /** The names of the document's masks. */
  readonly maskNames: readonly string[];

  /** Whether an input has a wire or a literal. */
  isWired(input: string): boolean;
  /** Where a value input is, converted to its port's type. A trigger reads 1 in the update that it arrives in. */
  input(input: string): Slot;
  /** Where to write a value output. A trigger holds the number of the update that it is due in. */
  output(output: string): Slot;
  /** Makes a slot that already exists an output, with no copying. */
  outputSlot(output: string, slot: Slot): void;
  parameter(name: string): Slot;
  poseInput(input: string): PoseLink | undefined;
  /**
   * Declares the kind of pose that an input must have, and the compiler warns of the other kind.
   * An input without this must be of the kind that the node's output is used as.
   */
  expectPose(input: string, kind: PoseKind): void;
  /** The bind pose, to stand in for an unwired input. Given a `delta`, it is the additive pose that adds nothing. */
  bindPose(delta?: Delta): PoseLink;
  /** Makes the node's `pose` output. If it is never called, the bind pose stands in. */
  poseOutput(options?: PoseOutputOptions): PoseLink;
  motionInput(input: string): MotionHandle | undefined;
  motionOutput(handle: MotionHandle): void;
  /** Declares that the node dictates this input's time, which only one of a pose's consumers can do. */
  syncs(input: string): void;

  /** Slots for numbers that do not outlive an update, or never change. */
  slot(...initial: number[]): Slot;
  /** Slots that last, and survive an edit of the graph under their name. Entering a state around the node resets them. */
  state(name: string, ...initial: number[]): Slot;
  /** As `state`, but never reset. */
  memory(name: string, initial: readonly number[] | Float64Array): Slot;
  /**
   * Has `saveState` store a slot of `state` or `memory`, and returns the slot. Slots of one name make a list, in the
   * order of the calls. The list is left out while each of them is at its start, or its `matters` says no. `loadState`
   * puts what was not saved back to its start. The node must cope with any value of that kind.
   */
  save(name: string, slot: Slot, kind: SavedKind, matters?: (state: State) => boolean): Slot;
  /** @internal A step that does all the pose work before the node's again, so that its inputs hold their poses anew. */
  posesBefore(): Step | undefined;
  /** A buffer for use within the node's own `pose` step. It is a little faster if told that it will hold a delta. */
  scratchPose(delta?: Delta): Address;

  /** These report a name that cannot be found, and give nothing for it. */
  clip(id: string, path: DocumentPath, options?: ClipOptions): ClipPlayer | undefined;
  joint(name: string, path: DocumentPath): number | undefined;
  mask(mask: MaskData | string | undefined, path: DocumentPath): Mask | undefined;
  /** The morph targets of that name, on every mesh. Bindings write them from then on. */
  morphs(name: string, path: DocumentPath): number[];
  /** Where a curve's blended value is. Pose work finds this update's, and logic that of the update before. */
  curve(name: string, path: DocumentPath): Slot;
  /** @internal `key` tells it from the node's others, and is the same in every clip set. */
  clipClock(key: number, clock: ClipClock): void;
  /** Warns, and gives undefined, if the document has no mirror pairs. */
  reflection(additive: boolean): Reflection | undefined;
  /** @internal From the number of each marker name that has a partner to the partner's. */
  mirroredMarkers(): ReadonlyMap<number, number>;
  /** For the range events of this name in the clips that feed the node: slots that are not 0 while one is under way. */
  ranges(name: string): Slot[];
  /** A step that sends an event to the game. Its weight is by default that of the node's tree. */
  eventSender(
    event: Pick<GraphEvent, "name"> & Partial<Pick<GraphEvent, "kind" | "clip" | "payload">>,
    weight?: Slot,
  ): Step;
  /** Gives a step that ends what the node has under way, when its branch pauses or a state around it is left. */
  activity(stop: Step): void;
  /** @internal */
  activity(stop: Step, stopPausedInside: Step | undefined): void;
  offerSlot(control: SlotControl): void;
  warn(code: DiagnosticCode, path: DocumentPath, message: string): void;
  warnOfInput(code: DiagnosticCode, input: string, message: string): void;

  /** These compile what is inside the node, and make its result the node's pose output. */
  blendTree(): Behaviour;
  stateMachine(options: { readonly resumes: boolean }): Behaviour;
  /** @internal Only the Reference node's files are loaded, and counted towards the limits. */
  reference(file: string, parameters: readonly PassedParameter[]): Behaviour;
}

export interface NodeDefinition<Attributes extends Fields = Fields> extends NodeType<Attributes> {
  /** The input that passes through while the node is disabled. Without one it gives the bind pose, or zero. */
  readonly bypass?: string;
  /** @internal Runs before any node is built, whether or not the graph has one of this type. Its argument is the `Compilation`. */
  readonly prepare?: (compilation: never) => void;
  /** Runs once per compiled graph. The steps that it returns serve every character. */
  build(node: NodeBuilder<Attributes>): Behaviour;
}

export type NodeSpecification<
  Attributes extends Fields,
  Id extends string = string,
  Ports extends NodePorts = NodePorts,
> = Omit<NodeDefinition<Attributes>, "type" | "ports"> & {
  /** The id in documents: the name in kebab-case. */
  readonly type: Id;
  readonly ports: Ports | ((context: PortContext<Attributes>) => Ports);
};

/** Describes a kind of node. The result is plain data, which any copy of the runtime accepts. */
export function defineNode<Attributes extends Fields, Id extends string = string, Ports extends NodePorts = NodePorts>(
  node: NodeSpecification<Attributes, Id, Ports>,
): NodeDefinition & KnownNode<Id, Attributes, Ports> {
  const { ports } = node;
  return { ...node, ports: typeof ports === "function" ? ports : () => ports } as NodeDefinition;
}
