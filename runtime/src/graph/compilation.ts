import type { CheckedDocument, CheckedNode } from "../format/checked.ts";
import type { Facing } from "../format/document.ts";
import { literalNumbers } from "../format/ports.ts";
import type { Report } from "../format/report.ts";
import type { Correction } from "../rig/correction.ts";
import { PoseSpace } from "../rig/pose-space.ts";
import type { Rig } from "../rig/rig.ts";
import type { Extraction } from "../rig/root-motion.ts";
import { BufferPlan } from "./buffer-plan.ts";
import { ClipLibrary } from "./clip-library.ts";
import type { Behaviour, BlendSpacePlan, NodeDefinition } from "./definition.ts";
import { EventOutlet } from "./events.ts";
import { JointNames } from "./joint-names.ts";
import { MirrorPairs } from "./mirror-pairs.ts";
import { allocateRequest, makeLink, type PoseLink, type Timing } from "./pose-link.ts";
import { PoseWork } from "./pose-work.ts";
import { ONE, type Slot, StateLayout, ZERO } from "./state.ts";
import { NO_TRAVEL } from "./travel.ts";

export type GraphNode = CheckedNode<NodeDefinition>;

/** Where a compiled node's live values are, for tools. */
export interface NodeProbe {
  readonly node: GraphNode;
  /** The update in which it last ran. */
  readonly tick: Slot;
  readonly pose: PoseLink | undefined;
  readonly poseInputs: ReadonlyMap<string, PoseLink>;
  readonly inputs: ReadonlyMap<string, Slot>;
  readonly outputs: ReadonlyMap<string, Slot>;
  readonly behaviour: Behaviour;
}

export const stillTiming: Timing = {
  duration: ZERO,
  speed: ONE,
  phase: ZERO,
  loops: ONE,
  follows: ZERO,
  markers: ZERO,
};

const facingYaws: Readonly<Record<Facing, number>> = { "+z": 0, "-z": Math.PI, "+x": -Math.PI / 2, "-x": Math.PI / 2 };

/** What the nodes of one graph share while it compiles. */
export class Compilation {
  readonly layout = new StateLayout();
  readonly outlet = new EventOutlet(this.layout);
  readonly noTravel = this.layout.allocate(NO_TRAVEL);
  readonly parameterSlots = new Map<string, Slot>();
  readonly probes = new Map<string, NodeProbe>();
  readonly blendSpaces = new Map<string, BlendSpacePlan>();
  readonly report: Report;
  readonly space: PoseSpace;
  readonly poses: PoseWork;
  readonly buffers: BufferPlan;
  readonly clips: ClipLibrary;
  readonly joints: JointNames;
  readonly mirror: MirrorPairs;
  readonly correction: Correction;
  readonly extraction: Extraction | undefined;

  constructor(document: CheckedDocument, rig: Rig, files: Readonly<Record<string, Rig>>, report: Report) {
    const { settings, parameters } = document;
    this.report = report;
    this.space = PoseSpace.of(rig);
    this.poses = new PoseWork(this.space);
    this.buffers = new BufferPlan(this.space);
    this.clips = new ClipLibrary(settings.clips, rig, files, report);
    this.joints = new JointNames(this.space, settings.masks, report);
    this.correction = { scale: settings.scale, yaw: facingYaws[settings.facing] };

    this.mirror = new MirrorPairs(settings.mirror, this.space, this.joints, this.correction, report);

    const { joint: name, ...axes } = settings.rootMotion;
    const joint = name === "" ? undefined : this.joints.joint(name, ["rootMotion", "joint"]);
    this.extraction = joint === undefined ? undefined : { joint, ...axes, correction: this.correction };
    for (const [id, parameter] of parameters) {
      this.parameterSlots.set(id, this.layout.allocate(literalNumbers(parameter.default)));
    }
  }

  bindPose(request = allocateRequest(this.layout)): PoseLink {
    return makeLink(request, stillTiming, {
      travel: this.noTravel,
      buffer: this.poses.bind,
      delta: undefined,
      isStandIn: true,
    });
  }
}
