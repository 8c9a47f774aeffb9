import { quote } from "../../format/diagnostics.ts";
import type { Graph, Instance } from "../../graph/instance/instance.ts";
import { groupBy } from "../../rig/group-by.ts";
import { branches } from "../../rig/standing/posture.ts";
import { jointShares } from "../poses/joint-shares.ts";
import type { Recording } from "../recording/recording.ts";
import { Replayer } from "../recording/replayer.ts";
import { RESTORE } from "../recording/segment.ts";
import { type Blame, blamePop } from "./blame.ts";
import { Build, type Fault } from "./build.ts";
import { firstRealPop } from "./fast-motion.ts";
import { LoopCheck } from "./loops.ts";
import { PlantedHeights } from "./planted-heights.ts";
import { PopCheck } from "./pops.ts";
import { type Slide, SlideCheck } from "./slides.ts";

/** Something that looks wrong in the recorded motion. Its repeats are one finding. */
export interface MotionFinding {
  readonly kind: "slide" | "pop" | "loop";
  /** The frames in which it happened, oldest first. */
  readonly frames: readonly number[];
  /** The frame of the worst time, which the rest describes. */
  readonly frame: number;
  readonly joint: string;
  readonly amount: number;
  readonly unit: "degrees" | "metres";
  /** The clip at fault, and the path of the node or state, where known. */
  readonly clip: string | undefined;
  readonly node: string | undefined;
  /** Whether it is a slide in a transition or another fade, which a Foot Lock fixes. These are all one finding. */
  readonly isInFade: boolean;
  /** What happened and what to try. It holds users' names: show it as text. */
  readonly sentence: string;
}

/** What the checks cannot tell from a recording. */
export interface MotionCheckOptions {
  /** The names of the ankle joints. Without them no slide is looked for, as suits a graph that plays in place. */
  readonly feet?: readonly string[];
}

/** What is kept for as long as the graph is the same. */
interface Subject {
  readonly graph: Graph;
  readonly build: Build;
  readonly loops: LoopCheck;
  readonly heights: PlantedHeights;
}

type Incident = Fault & Blame & Pick<MotionFinding, "kind" | "isInFade">;

/** Poses are compared at least this many seconds apart, so that slow motion and fast screens find the same. */
const SHORTEST_STEP = 1 / 75;
/** Across a longer step, any movement looks like a jump. */
const LONGEST_STEP = 1 / 20;
/** Pops within so many seconds are one, such as the way out to a bad key and back. */
const SAME_POP = 0.1;

function sentenceOf({ kind, amount, unit, clip, node, isInFade }: Incident, joint: string): string {
  const far = unit === "degrees" ? `${Math.round(amount)}°` : `${Number((amount * 100).toPrecision(2))} cm`;
  const within = clip === undefined ? "" : ` in ${quote(clip)}`;
  if (kind === "loop")
    return `${quote(joint)} jumps ${far} when ${quote(clip)} starts over. Close its loop, trim it, or turn off Loop.`;
  if (isInFade) return `${quote(joint)} slides ${far} while planted, in a fade. Put a Foot Lock after the fade.`;
  if (kind === "slide")
    return `${quote(joint)} slides ${far} while planted${within}. Match the root motion to the stride, or sync the blend.`;
  const fix = clip === undefined ? "Fade or smooth the change." : "Look at the clip's keys there.";
  const cause = clip === undefined && node ? ` at ${quote(node)}` : within;
  return `${quote(joint)} jumps ${far} in one frame${cause}. ${fix}`;
}

/**
 * Looks through a recording for sliding feet, popping joints and loops whose ends do not meet. It replays, so it costs
 * the recorded game nothing. Only the newest graph's frames count: an edit starts afresh.
 *
 * @example
 * const checks = new MotionChecks(recorder, { feet: ["foot.L", "foot.R"] });
 * checks.update();
 * for (const { frame, sentence } of checks.findings) console.warn(frame, sentence);
 * checks.dispose();
 */
export class MotionChecks {
  private readonly recording: Recording;
  private readonly feet: readonly string[];
  private incidents: Incident[] = [];
  private subject: Subject | undefined = undefined;
  /** The checks that compare poses, over a stretch with no break in it. */
  private stretch: { readonly pops: PopCheck; readonly slides: SlideCheck; seconds: number } | undefined = undefined;
  private replayer: Replayer | undefined = undefined;
  private segmentId = 0;
  private checkedFrame = 0;

  constructor(recording: Recording, { feet = [] }: MotionCheckOptions = {}) {
    this.recording = recording;
    this.feet = feet;
  }

  /** What is wrong in the frames that are still held, in the order in which it first happened. */
  get findings(): MotionFinding[] {
    const groups = groupBy(this.incidents, ({ kind, isInFade, clip, node }) =>
      JSON.stringify([kind, isInFade || (clip ?? node)]),
    );
    return [...groups.values()].map((group) => {
      const { unit } = group[0]!;
      // A repeat must be clearly worse to take over, or a finding would keep changing.
      const worst = group.reduce((most, each) =>
        each.unit === unit && each.amount > 1.05 * most.amount ? each : most,
      );
      const joint = this.subject!.graph.rig.joints[worst.joint]!.name;
      return { ...worst, joint, frames: group.map(({ frame }) => frame), sentence: sentenceOf(worst, joint) };
    });
  }

  /** Checks the frames that are new, or at most so many of them. Returns whether it has caught up. */
  update(mostFrames = Infinity): boolean {
    const { segments, firstFrame, lastFrame } = this.recording;
    const graph = segments.at(-1)?.graph;
    if (graph !== this.subject?.graph) this.begin(graph);
    let left = mostFrames;
    for (const segment of segments) {
      if (segment.id < this.segmentId || segment.graph !== graph) continue;
      if (segment.id > this.segmentId) {
        if (segment.isBreak || segment.firstFrame !== this.checkedFrame + 1) this.breakOff();
        this.incidents = this.incidents.filter(({ frame }) => frame < segment.firstFrame);
        this.replayer?.instance.dispose();
        [this.replayer, this.segmentId, this.checkedFrame] = [
          new Replayer(segment),
          segment.id,
          segment.firstFrame - 1,
        ];
      }
      // The newest frame may still be waiting for its pose.
      while (this.checkedFrame < Math.min(segment.lastFrame, lastFrame - 1) && left-- > 0) {
        const end = segment.endOf(++this.checkedFrame);
        while (this.replayer!.at < end) if (this.replayer!.step() === RESTORE) this.breakOff();
        this.check(this.replayer!.instance, this.checkedFrame);
      }
      if (left < 0) break;
    }
    this.incidents = this.incidents.filter(({ frame }) => frame >= firstFrame && frame <= lastFrame);
    return left >= 0;
  }

  /** Lets go of the instance that it replays on. */
  dispose(): void {
    this.begin(undefined);
  }

  private begin(graph: Graph | undefined): void {
    this.replayer?.instance.dispose();
    this.replayer = this.subject = this.stretch = undefined;
    [this.incidents, this.segmentId] = [[], 0];
    if (!graph) return;
    const build = new Build(graph);
    const ankles = this.feet.map((ankle) => graph.rig.joints.findIndex(({ name }) => name === ankle));
    const feet = ankles.filter((ankle) => ankle >= 0).map((ankle) => branches(graph.rig, [ankle]));
    this.subject = { graph, build, loops: new LoopCheck(build), heights: new PlantedHeights(build, feet) };
  }

  private breakOff(): void {
    this.stretch = undefined;
    this.subject?.loops.forgetPhases();
  }

  private check(instance: Instance, frame: number): void {
    const { build, loops, heights } = this.subject!;
    for (const fault of loops.take(instance, frame)) this.incidents.push({ ...fault, kind: "loop", isInFade: false });
    const step = this.recording.stepOf(frame);
    if (step > LONGEST_STEP) this.stretch = undefined;
    const stretch = (this.stretch ??= {
      pops: new PopCheck(build),
      slides: new SlideCheck(build, heights),
      seconds: 0,
    });
    stretch.slides.follow(instance);
    const seconds = (stretch.seconds += step);
    if (seconds < SHORTEST_STEP) return;
    stretch.seconds = 0;
    const pop = firstRealPop(stretch.pops.take(instance, frame, seconds), this.recording, build);
    if (pop) this.notePop(pop, seconds);
    for (const slide of stretch.slides.take(instance, frame, seconds)) this.noteSlide(slide, instance);
  }

  private noteSlide(slide: Slide, instance: Instance): void {
    const { incidents } = this;
    const at = incidents.findLastIndex(
      ({ kind, frame, joint }) => kind === "slide" && frame === slide.frame && joint === slide.joint,
    );
    const known = incidents[at];
    if (known) incidents[at] = { ...known, amount: Math.max(known.amount, slide.amount) };
    else if (slide.frame === this.checkedFrame) {
      const [main] = jointShares(instance, instance.graph.rig.joints[slide.joint]!.name);
      incidents.push({ ...slide, kind: "slide", clip: slide.isInFade ? undefined : main?.clip, node: main?.node });
    }
  }

  private notePop(pop: Fault, seconds: number): void {
    const { recording } = this;
    if (pop.frame <= recording.firstFrame) return;
    const time = recording.timeOf(pop.frame);
    const isKnown = ({ kind, frame }: Incident) =>
      kind !== "slide" && frame >= recording.firstFrame && Math.abs(recording.timeOf(frame) - time) <= SAME_POP;
    if (this.incidents.some(isKnown)) return;
    const earlier = Math.min(pop.frame - 1, recording.frameAt(time - 1.001 * seconds));
    const [before, after] = [recording.replay(earlier), recording.replay(pop.frame)];
    this.incidents.push({ ...pop, kind: "pop", isInFade: false, ...blamePop(pop, before, after, this.subject!.build) });
    before.dispose();
    after.dispose();
  }
}
