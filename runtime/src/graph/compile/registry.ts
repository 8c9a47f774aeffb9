import type { CheckedDocument, CheckedNode } from "../../format/checked.ts";
import { type Literal, literalNumbers } from "../../format/ports.ts";
import type { ClipSource } from "../../rig/clips/clip-source.ts";
import type { ClipExtents } from "../../rig/clips/extents.ts";
import type { Behaviour, BlendSpacePlan, ClipClock, Cuts, NodeDefinition, SlotControl } from "../node/definition.ts";
import type { Machine } from "../machine/machine.ts";
import type { Activity, PoseLink } from "../playback/pose-link.ts";
import type { Slot, Step } from "../state/state.ts";
import type { World } from "../state/world.ts";
import type { BuiltNode } from "../machine/transition.ts";

/** Where a compiled node's live values are, for tools. */
export interface NodeProbe {
  readonly node: CheckedNode<NodeDefinition>;
  /** The update in which it last ran. */
  readonly tick: Slot;
  readonly pose: PoseLink | undefined;
  readonly poseInputs: ReadonlyMap<string, PoseLink>;
  readonly inputs: ReadonlyMap<string, Slot>;
  readonly outputs: ReadonlyMap<string, Slot>;
  readonly behaviour: Behaviour;
}

/** What is known of a whole graph, its references included. The maps are by node path. */
export class Registry {
  readonly documents: Pick<CheckedDocument, "settings" | "parameters" | "footLock">[] = [];
  /** Of the clips that its nodes play, and of their reference poses. */
  readonly clipSources = new Set<ClipSource>();
  readonly clipExtents = new Set<ClipExtents>();
  readonly nodes = new Map<string, BuiltNode>();
  /** Only the nodes that run. */
  readonly probes = new Map<string, NodeProbe>();
  readonly blendSpaces = new Map<string, BlendSpacePlan>();
  readonly machines = new Map<string, Machine>();
  readonly slotNodes = new Map<string, SlotControl>();
  readonly clipClocks = new Map<string, ClipClock>();
  /** Where each curve's blended value is, by its name. */
  readonly curves = new Map<string, Slot>();
  readonly curveReaders: { readonly name: string; readonly slot: Slot; warn(this: void, message: string): void }[] = [];
  readonly world: World = {
    isUsed: false,
    movesJointsFreely: false,
    rootMotionFilters: [],
    cutListeners: [],
    placeListeners: [],
    feeds: new Map(),
    ground: undefined,
  };
  /** Of every event that a node can send. */
  readonly eventNames = new Set<string>();
  /** For each use of a clip and each request for a morph, the morphs that it drives. */
  readonly morphUses: (readonly number[])[] = [];
  /** While compiling: for each state around the node, the slot that is 1 while that state is cancelled and silent. */
  readonly cancelFlags: Slot[] = [];
  /** Inner ones come before those around them. */
  readonly activities: Activity[] = [];
  /** Work for the end of every step, and of every update. */
  readonly afterStep: Step[] = [];
  readonly afterUpdate: Step[] = [];
  /** The texts that string parameters start with or are tested for. The state holds places in this list, or -1. */
  readonly texts = [""];

  /** What hides the cuts of the node at a path, if it has any. */
  cutsOf(path: string): Cuts | undefined {
    return this.machines.get(path)?.parts.inertializer ?? this.probes.get(path)?.behaviour.inertializer;
  }

  /** The numbers that stand for a value in the state. */
  numbersOf(literal: Literal): readonly number[] {
    if (typeof literal !== "string") return literalNumbers(literal);
    if (!this.texts.includes(literal)) this.texts.push(literal);
    return [this.texts.indexOf(literal)];
  }
}
