import { type LinkOptions, compileTolerant } from "../load/compile-linked.ts";
import type { Instance } from "../graph/instance/instance.ts";
import { withControllers } from "../nodes/full-catalog.ts";
import { Ledger, LOGIC, POSE, SHARED } from "./ledger.ts";
import { type Lap, runLap, usualPace } from "./stopwatch.ts";

/** Microseconds per update. */
export interface Cost {
  /** In `update()`. */
  readonly logic: number;
  /** In `modelMatrices()`. */
  readonly pose: number;
}

/** A node's own cost, without that of the nodes inside it or wired to it. A machine's includes its transitions. */
export interface NodeCost extends Cost {
  /** Empty for the root. The paths of a referenced graph's nodes go on from that of the Reference. */
  readonly path: string;
  /** The name of its kind, as the palette gives it. */
  readonly typeName: string;
}

/** What one character costs. Its nodes and `shared` add up to the whole. */
export interface GraphCost extends Cost {
  /** Of the character's state and model matrices. Clips are shared by all, and not counted. */
  readonly bytes: number;
  /** The nodes that did any work, the dearest first. */
  readonly nodes: readonly NodeCost[];
  /** The work of no node: above all, turning the final pose into matrices. */
  readonly shared: Cost;
}

/** What the graph was compiled with, and a clock. */
export interface ProfilerOptions extends LinkOptions {
  /** In milliseconds, such as `() => performance.now()`. It may be as coarse as a browser's. */
  readonly clock: () => number;
}

const STEP_SECONDS = 1 / 60;
/** About how often a timed lap reads the clock. */
const READINGS_PER_LAP = 32;
const LARGEST_BATCH = 16;

/** One call of `measure`. */
interface Sample {
  readonly rewind: Lap;
  readonly logic: Lap;
  readonly whole: Lap;
  readonly idle: Lap;
}

/**
 * Measures what a character's next update costs, by playing it over and over on copies. The totals are timed on the
 * graph itself. Their division among the nodes comes from a second compile, whose steps read the clock.
 *
 * @example
 * const profiler = new Profiler(hero, document, { clock: () => performance.now() });
 * for (let slice = 0; slice < 50; slice++) profiler.measure(4);
 * console.table(profiler.takeCost()?.nodes);
 * profiler.dispose();
 */
export class Profiler {
  private readonly subject: Instance;
  private readonly clock: () => number;
  private readonly ledger: Ledger;
  private readonly plain: Instance;
  private readonly instrumented: Instance;
  private samples: Sample[] = [];

  /** `document` and `options` must be those that the instance's graph was compiled from. */
  constructor(instance: Instance, document: unknown, options: ProfilerOptions) {
    const ledger = new Ledger(options.clock);
    const instrument = ledger.instrument.bind(ledger);
    const { graph } = compileTolerant(document, instance.graph.rig, withControllers(options), instrument);
    try {
      if (graph.program.fingerprint !== instance.graph.program.fingerprint) {
        throw new Error("The instance plays another graph. Pass the document and options that it was compiled from.");
      }
      this.plain = instance.graph.createInstance();
      this.instrumented = graph.createInstance();
    } finally {
      graph.dispose();
    }
    this.subject = instance;
    this.clock = options.clock;
    this.ledger = ledger;
    ledger.turnPage();
  }

  /** Measures the instance as it is now, for about so long. Many short calls give better figures than a long one. */
  measure(milliseconds: number): void {
    const { subject, clock, ledger, plain, instrumented } = this;
    if (subject.graph !== plain.graph) throw new Error("The instance has swapped its graph. Make a new Profiler.");
    const [now, plainState, instrumentedState] = [subject.live(), plain.live(), instrumented.live()];
    plain.ground = instrumented.ground = subject.ground;
    const rewind = () => plainState.set(now);
    const logic = () => {
      rewind();
      plain.update(STEP_SECONDS);
    };
    const whole = () => {
      logic();
      plain.modelMatrices();
    };
    const charged = () => {
      instrumentedState.set(now);
      ledger.play(instrumented, STEP_SECONDS);
    };

    const warmUp = runLap(clock, 0.1 * milliseconds, 1, whole);
    const batch = Math.min(LARGEST_BATCH, Math.ceil(warmUp.runs / READINGS_PER_LAP));
    const sample = {
      rewind: runLap(clock, 0.05 * milliseconds, batch, rewind),
      logic: runLap(clock, 0.1 * milliseconds, batch, logic),
      whole: runLap(clock, 0.1 * milliseconds, batch, whole),
      idle: runLap(clock, 0.05 * milliseconds, LARGEST_BATCH, () => ledger.idle(instrumentedState)),
    };
    this.samples.push(sample);
    ledger.longestStretch = 2 * Math.min(warmUp.pace, sample.whole.pace);
    runLap(clock, 0.6 * milliseconds, 1, charged);
  }

  /** The usual cost over the calls of `measure` since this was last called. Undefined if there were none. */
  takeCost(): GraphCost | undefined {
    const { samples, ledger, plain } = this;
    if (samples.length === 0) return undefined;
    this.samples = [];
    const paceOf = (lap: keyof Sample) => usualPace(samples.map((sample) => sample[lap]));
    const logic = 1000 * Math.max(0, paceOf("logic") - paceOf("rewind"));
    const pose = 1000 * Math.max(0, paceOf("whole") - paceOf("logic"));

    // An idle step reads the clock twice, and its lap once more for each batch.
    const overhead = paceOf("idle") / (2 + 1 / LARGEST_BATCH);
    const { time: gross, stretches } = ledger.turnPage();
    const time = gross.map((each, account) => Math.max(0, each - overhead * stretches[account]!));
    const scaleOf = (part: number, total: number) => {
      const sum = [SHARED, ...ledger.nodes.values()].reduce((soFar, account) => soFar + time[account + part]!, 0);
      return sum > 0 ? total / sum : 0;
    };
    const [logicScale, poseScale] = [scaleOf(LOGIC, logic), scaleOf(POSE, pose)];
    const costOf = (account: number): Cost => ({
      logic: time[account + LOGIC]! * logicScale,
      pose: time[account + POSE]! * poseScale,
    });
    const nodes = [...ledger.nodes]
      .filter(([, account]) => stretches[account + LOGIC]! + stretches[account + POSE]! > 0)
      .map(([{ path, type }, account]) => ({ path, typeName: type.name, ...costOf(account) }))
      .sort((a, b) => b.logic + b.pose - (a.logic + a.pose));
    const bytes = plain.live().byteLength + plain.modelMatrices().byteLength;
    return { logic, pose, bytes, nodes, shared: costOf(SHARED) };
  }

  /** Lets go of the copies. The instance plays on. */
  dispose(): void {
    this.plain.dispose();
    this.instrumented.dispose();
  }
}
