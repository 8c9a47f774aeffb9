import type { checkExpansion } from "../../format/check/check-expansion.ts";
import type { CheckedDocument, CheckedNode, Parameter } from "../../format/checked.ts";
import { refuse } from "../../format/diagnostics.ts";
import type { Catalog } from "../../format/node-type.ts";
import type { Report } from "../../format/report.ts";
import type { Allocations } from "../../pose/allocations.ts";
import { type Correction, uprightRotation } from "../../rig/correction.ts";
import { PoseSpace } from "../../rig/pose-space.ts";
import type { Rig } from "../../rig/rig.ts";
import type { Extraction } from "../../rig/clips/root-motion.ts";
import { BufferPlan } from "./buffer-plan.ts";
import { ClipLibrary } from "../clips/clip-library.ts";
import type { Skeletons } from "../clips/skeletons.ts";
import type { compileReference } from "./compile-reference.ts";
import type { compileTree } from "./compile-tree.ts";
import type { Behaviour, NodeBuilder, NodeDefinition } from "../node/definition.ts";
import { EventOutlet } from "../state/events.ts";
import { JointNames } from "../poses/joint-names.ts";
import { MirrorPairs } from "../poses/mirror-pairs.ts";
import { allocateRequest, makeLink, type PoseLink, type Timing } from "../playback/pose-link.ts";
import { PoseWork } from "../poses/pose-work.ts";
import type { PoseRecord } from "./pose-record.ts";
import type { RareFeatures } from "./rare-features.ts";
import { Registry } from "./registry.ts";
import type { Schedule } from "./schedule.ts";
import { ONE, type Slot, StateLayout, TICK, ZERO } from "../state/state.ts";
import { NO_ROOT_MOTION } from "../playback/root-motion.ts";
import type { StateBeingLeft } from "../machine/machine-state.ts";
import { holdTrigger, TRIGGER_MEMORY, WAITED } from "../state/triggers.ts";

export type GraphNode = CheckedNode<NodeDefinition>;

/** Gives the steps to run in place of a node's own. */
export type Instrument = (node: GraphNode, behaviour: Behaviour) => Behaviour;

/** Other files, and the code that reads them. It is handed in, since a game whose graphs name none need not bundle it. */
export interface ExternalFiles {
  readonly graphs: Readonly<Record<string, unknown>>;
  /** `from` is the path of the document that names the file. */
  rigOf(from: string, file: string): Rig | undefined;
  readonly Skeletons: typeof Skeletons;
  readonly checkExpansion: typeof checkExpansion;
  readonly compileReference: typeof compileReference;
}

/** What a graph is compiled from, besides its document. */
export interface Sources {
  /** Takes on all the kernel memory that the graph uses. */
  readonly allocations: Allocations;
  readonly rig: Rig;
  readonly catalog: Catalog<NodeDefinition>;
  readonly external?: ExternalFiles | undefined;
  /** Undefined only if `needsRareFeatures` is false for every document. */
  readonly rareFeatures: RareFeatures | undefined;
  /** The set whose clips replace the documents' own. */
  readonly clipSet?: string | undefined;
  /** May schedule more steps after a node of a blend tree, and give the pose that then stands for the node's own. */
  readonly afterNode?:
    | ((compilation: Compilation, node: GraphNode, pose: PoseLink, schedule: Schedule) => PoseLink | undefined)
    | undefined;
  /** The numbers that stand for markers' names, in every set. */
  readonly markerNumbers: Map<string, number>;
  /** Set only for the profiler's copy of a graph. */
  readonly instrument?: Instrument | undefined;
  /** The most markers that a clip has, in any of the documents. */
  readonly mostMarkers: number;
  /** Containers compile nodes and nodes hold containers, so one side is handed the other. */
  readonly containers: {
    readonly tree: typeof compileTree;
    readonly machine: (
      compilation: Compilation,
      machine: GraphNode,
      node: NodeBuilder,
      resumes: boolean,
      leftOutside: StateBeingLeft | undefined,
    ) => Behaviour;
  };
}

export const stillTiming: Timing = {
  duration: ZERO,
  speed: ONE,
  phase: ZERO,
  loops: ONE,
  follows: ZERO,
  markers: ZERO,
};

const IS_PACKED =
  "This graph is packed for a game, so only loadGraph() plays it. To edit it, or refer to it, use the graph that it was packed from.";

/** Where a referenced document is played. */
interface Inclusion {
  readonly host: Compilation;
  readonly file: string;
  readonly reference: GraphNode;
}

/** What the nodes of one document share while it compiles. A referenced one shares its host's state and character. */
export class Compilation {
  readonly document: unknown;
  readonly sources: Sources;
  readonly report: Report;
  readonly host: Compilation | undefined;
  readonly file: string;
  readonly path: string;
  /** The host's node that plays this document. */
  readonly reference: GraphNode | undefined;

  readonly layout: StateLayout;
  readonly outlet: EventOutlet;
  readonly registry: Registry;
  /** Of all the documents' nodes, each after those that feed it or are inside it. */
  readonly records: PoseRecord[];
  readonly noTravel: Slot;
  readonly allocations: Allocations;
  readonly space: PoseSpace;
  readonly poses: PoseWork;
  readonly buffers: BufferPlan;
  readonly correction: Correction;
  readonly extraction: Extraction | undefined;

  readonly parameters: CheckedDocument["parameters"];
  readonly footLock: GraphNode | undefined;
  readonly parameterSlots = new Map<string, Slot>();
  readonly clips: ClipLibrary;
  readonly joints: JointNames;
  readonly mirror: MirrorPairs;
  private readonly deferred: (() => void)[] = [];

  constructor(
    document: unknown,
    { settings, parameters, footLock }: CheckedDocument<NodeDefinition>,
    sources: Sources,
    report: Report,
    inclusion?: Inclusion,
  ) {
    const host = inclusion?.host;
    this.document = document;
    this.sources = sources;
    this.report = report;
    this.host = host;
    this.file = inclusion?.file ?? "";
    this.reference = inclusion?.reference;
    this.path = this.reference?.path ?? "";

    this.layout = host?.layout ?? new StateLayout();
    this.outlet = host?.outlet ?? new EventOutlet(this.layout);
    this.registry = host?.registry ?? new Registry();
    this.records = host?.records ?? [];
    this.noTravel = host?.noTravel ?? this.layout.allocate(NO_ROOT_MOTION);
    this.allocations = sources.allocations;
    this.space = PoseSpace.of(sources.rig, this.allocations);
    this.poses = host?.poses ?? new PoseWork(this.space, this.allocations);
    this.buffers = host?.buffers ?? new BufferPlan(this.space);
    this.correction = host?.correction ?? { scale: settings.scale, rotation: uprightRotation(settings) };

    if (settings.packedClips !== "" && (host || !sources.rig.isPacked))
      refuse("missing-file", IS_PACKED, ["packedClips"]);
    const { external } = sources;
    const fileRig = (file: string) => external?.rigOf(this.file, file);
    this.joints = new JointNames(this.space, this.allocations, settings.masks, report);
    const skeletons =
      external &&
      new external.Skeletons(settings.skeletons, sources.rig, this.correction.rotation, this.joints, report);
    this.clips = new ClipLibrary(settings, sources, fileRig, skeletons, report, host?.clips, this.file);
    const pairs = new MirrorPairs(settings.mirror, this.space, sources, this.joints, this.correction, report);
    this.mirror = host && pairs.isEmpty ? host.mirror : pairs;
    this.extraction = host ? host.extraction : this.readExtraction(settings);
    this.parameters = parameters;
    this.footLock = footLock;
    this.registry.documents.push({ settings, parameters, footLock });
    for (const [name, parameter] of parameters) this.parameterSlots.set(name, this.allocateParameter(name, parameter));
  }

  /** Puts off some work until every node of the document is built. */
  whenBuilt(work: () => void): void {
    this.deferred.push(work);
  }

  finish(): void {
    for (const work of this.deferred) work();
  }

  private allocateParameter(name: string, { type, holdTime, default: value }: Parameter): Slot {
    const { layout, registry } = this;
    const initial = [...registry.numbersOf(value), ...(type === "trigger" ? TRIGGER_MEMORY : [])];
    const keys = type === "string" ? registry.texts : undefined;
    const slot = layout.allocateMemory(this.path, `${type} parameter ${name}`, initial, keys);
    if (type === "trigger" && holdTime > 0) {
      registry.afterStep.push(holdTrigger(slot, holdTime));
      layout.save(this.path, `${name} waited`, slot + WAITED, "amount", (state) => state[slot] > state[TICK]);
    }
    return slot;
  }

  private readExtraction({
    rootMotion: { joint: name, ...axes },
  }: CheckedDocument["settings"]): Extraction | undefined {
    const joint = name === "" ? undefined : this.joints.joint(name, ["rootMotion", "joint"]);
    return joint === undefined ? undefined : { joint, ...axes, correction: this.correction };
  }

  bindPose(request = allocateRequest(this.layout)): PoseLink {
    return makeLink(request, stillTiming, {
      travel: this.noTravel,
      buffer: this.poses.bind,
      delta: undefined,
      isStandIn: true,
      origin: request.tick,
    });
  }
}
