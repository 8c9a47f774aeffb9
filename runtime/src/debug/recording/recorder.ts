import { valueSizes } from "../../format/ports.ts";
import type { Graph, Instance } from "../../graph/instance/instance.ts";
import { handOver } from "../../graph/instance/hand-over.ts";
import type { Texts } from "../../graph/instance/snapshot.ts";
import { findParameter } from "../../graph/instance/parameter-values.ts";
import { DT, type State } from "../../graph/state/state.ts";
import { type GroundQuery, PLACEMENT_SIZE } from "../../graph/state/world.ts";
import { Recording, type RecordingLimits } from "./recording.ts";
import * as entry from "./segment.ts";

const recorded = new WeakSet<Instance>();

/** No entry is due, because the instance is inside a call that has its own. */
const NO_ENTRY = -1;
/** A segment ends early once its entries fill this share of the limit on bytes. */
const SEGMENT_SHARE = 1 / 16;

/**
 * Records an instance from now on: its steps, parameters, placement, calls from code, poses and the ground's answers.
 * It follows `swap` and `restore`. Other instances are not slowed, and a steady update makes no garbage.
 *
 * @example
 * const recorder = new Recorder(hero, { seconds: 30 });
 * // … the game plays …
 * const past = recorder.replay(recorder.lastFrame - 60);
 */
export class Recorder extends Recording {
  /** The live character. */
  readonly instance: Instance;
  private segment!: entry.Segment;
  /** The frames and the seconds so far, in an array so that adding to them boxes nothing. */
  private readonly clock = new Float64Array(2);
  private readonly mostNumbers: number;
  private texts: Texts = [];
  private lastId = 0;
  private currentRevision = 0;
  /** What it means when the instance next runs its graph. */
  private due: number = entry.UPDATE;
  private isOn = true;
  private paused: { readonly graph: Graph; readonly state: Float64Array } | undefined = undefined;
  private unhook: (() => void) | undefined;

  /** Throws if the instance has a recorder already. */
  constructor(instance: Instance, limits?: RecordingLimits) {
    super(limits);
    if (recorded.has(instance))
      throw new Error("This instance is being recorded already. Use that recorder, or detach it first.");
    this.instance = instance;
    this.mostNumbers = Math.min(2 ** 24, Math.ceil((this.limits.bytes * SEGMENT_SHARE) / 8));
    this.breakOff();
    this.unhook = this.hook();
    recorded.add(instance);
  }

  /** The number of the graph that plays now: 0 at first, and one more after each `swap` to another. Chunks carry it. */
  get revision(): number {
    return this.currentRevision;
  }

  /**
   * Records nothing until `resume`. It is for work that is undone again, such as an editor's `snapshot`, `update(0)` and
   * `restore`, which then leaves no trace. Pausing again does nothing.
   */
  pause(): void {
    if (!this.isOn) return;
    this.paused = { graph: this.instance.graph, state: this.instance.live().slice() };
    this.isOn = false;
  }

  /** Records again. If the instance is not as it was at `pause`, the next frame goes on from a new snapshot. */
  resume(): void {
    const { paused, instance } = this;
    if (!paused) return;
    this.paused = undefined;
    this.isOn = true;
    const state = instance.live();
    const isSame = paused.graph === instance.graph && paused.state.every((value, at) => Object.is(value, state[at]));
    if (!isSame) this.breakOff();
  }

  /**
   * Puts the live character back at a frame and drops the frames after it, so that it plays on from there. It keeps its
   * present graph: from a frame of an earlier one it takes over as in `swap`, with `formerPaths`. It ends a `pause`.
   */
  rewind(frame: number, formerPaths: ReadonlyMap<string, string> = new Map()): void {
    const { instance } = this;
    if (!this.unhook) throw new Error("This recorder was detached, so it cannot move its character. Use replay().");
    const past = this.replay(frame);
    const { program } = instance.graph;
    this.isOn = false;
    const state =
      past.graph === instance.graph
        ? past.live()
        : handOver(past.graph.program, past.live(), program, formerPaths).state;
    instance.load(state);
    for (const [name, text] of textsOf(past)) {
      if (program.parameters.get(name)?.type === "string") instance.set(name, text);
    }
    past.dispose();
    this.clock.set([frame, this.timeOf(frame)]);
    this.dropAfter(frame);
    // What was set since the newest frame is undone too.
    const last = this.segmentOf(frame);
    last.length = last.endOf(frame);
    this.paused = undefined;
    this.isOn = true;
    this.breakOff();
  }

  /** Stops recording for good, and keeps the frames. Disposing the instance does this too. */
  detach(): void {
    if (this.unhook) recorded.delete(this.instance);
    this.unhook?.();
    this.unhook = this.paused = undefined;
    this.isOn = false;
  }

  /** Stops recording, drops every frame, and lets go of their graphs. */
  override dispose(): void {
    this.detach();
    super.dispose();
  }

  /** @internal Numbers the next frame, before any is recorded. */
  startAt(frame: number, time: number): void {
    this.clock.set([frame - 1, time]);
    this.breakOff();
  }

  /** Shadows methods of this one instance, so the class and its other instances stay as they are. */
  private hook(): () => void {
    const { instance } = this;
    const plain = Object.getPrototypeOf(instance) as Instance;
    const ask: GroundQuery = (ray) => {
      const hits = instance.ground!(ray);
      const at = this.add(entry.GROUND, entry.GROUND_SIZE);
      const { numbers } = this.segment;
      let sum = 0;
      for (let axis = 0; axis < 3; axis++) {
        numbers[at + axis] = ray.from[axis]!;
        numbers[at + 3 + axis] = ray.to[axis]!;
        sum += numbers[at + 6 + axis] = ray.point[axis]!;
        sum += numbers[at + 9 + axis] = ray.normal[axis]!;
      }
      // A hit that is not finite throws in the game, and must not in every replay.
      numbers[at + 12] = hits && Number.isFinite(sum) ? 1 : 0;
      return hits;
    };
    const move = (call: "switchTo" | "transitionTo") => (state: string) => {
      this.makeRoom();
      const hasMoved = plain[call].call(instance, state);
      this.noteCall({ call, state });
      return hasMoved;
    };
    const methods = {
      // An instance calls this whenever it runs its graph: for an update, a pose, or a look at an unsettled state.
      running: () => {
        const program = plain["running"].call(instance);
        if (!this.isOn) return program;
        if (this.due === entry.UPDATE) this.noteUpdate();
        else if (this.due !== NO_ENTRY) {
          this.makeRoom();
          this.add(this.due, 0);
          this.due = NO_ENTRY;
        }
        if (instance.ground) program.registry.world.ground = ask;
        return program;
      },
      pose: () => this.during(entry.POSE, plain["pose"]),
      // oxlint-disable-next-line typescript/unbound-method
      shown: () => this.during(entry.SETTLE, plain.shown),
      set: (name, value) => {
        const isText = typeof value === "string";
        if (isText && findParameter(instance.graph.program, name).type === "string" && instance.get(name) === value)
          return plain.set.call(instance, name, value);
        this.makeRoom();
        plain.set.call(instance, name, value);
        if (isText) this.noteText(name, value);
        else if (this.isOn) this.noteSet(name);
      },
      takePlacement: (placement) => {
        this.makeRoom();
        plain.takePlacement.call(instance, placement);
        if (!this.isOn) return;
        const at = this.add(entry.PLACE, PLACEMENT_SIZE);
        for (let part = 0; part < PLACEMENT_SIZE; part++) this.segment.numbers[at + part] = placement[part]!;
      },
      switchTo: move("switchTo"),
      transitionTo: move("transitionTo"),
      play: (slot, clip, options = {}) => {
        this.makeRoom();
        plain.play.call(instance, slot, clip, options);
        const { fadeIn, fadeOut, speed, mask } = options;
        this.noteCall({ call: "play", slot, clip, fadeIn, fadeOut, speed, mask });
      },
      stop: (slot, fadeOut) => {
        this.makeRoom();
        plain.stop.call(instance, slot, fadeOut);
        this.noteCall({ call: "stop", slot, fadeOut });
      },
      restore: (snapshot) => {
        this.makeRoom();
        const before = new Map(textsOf(instance));
        plain.restore.call(instance, snapshot);
        if (!this.isOn) return;
        for (const [name, text] of textsOf(instance)) if (text !== before.get(name)) this.noteText(name, text);
        const at = this.add(entry.RESTORE, instance.live().length);
        this.segment.numbers.set(instance.live(), at);
      },
      swap: (graph, formerPaths) => {
        const { isOn } = this;
        const before = instance.graph;
        this.isOn = false;
        try {
          plain.swap.call(instance, graph, formerPaths);
        } finally {
          this.isOn = isOn;
        }
        if (graph !== before) this.currentRevision++;
        if (isOn) this.breakOff();
      },
      dispose: () => {
        this.detach();
        plain.dispose.call(instance);
      },
    } satisfies Partial<Instance> & Record<"running" | "pose", unknown>;
    Object.assign(instance, methods);
    return () => {
      for (const name of Object.keys(methods).reverse()) Reflect.deleteProperty(instance, name);
    };
  }

  private during<Result>(kind: number, method: (this: Instance) => Result): Result {
    const outer = this.due;
    if (outer === entry.UPDATE) this.due = kind;
    try {
      return method.call(this.instance);
    } finally {
      this.due = outer;
    }
  }

  private noteUpdate(): void {
    const { clock, segment } = this;
    const state: State = this.instance.live();
    if (segment.frames === entry.FRAMES_PER_SEGMENT || segment.length - segment.stateSize > this.mostNumbers)
      this.beginSegment(false);
    const at = this.add(entry.UPDATE, 2);
    clock[0]!++;
    clock[1]! += state[DT];
    this.segment.numbers[at] = state[DT];
    this.segment.numbers[at + 1] = clock[1]!;
  }

  private noteSet(name: string): void {
    const { slot, type } = findParameter(this.instance.graph.program, name);
    const state = this.instance.live();
    const size = valueSizes[type];
    const at = this.add(entry.SET, 1 + size);
    const { numbers } = this.segment;
    numbers[at] = slot;
    for (let part = 0; part < size; part++) numbers[at + 1 + part] = state[slot + part]!;
  }

  private noteText(parameter: string, text: string): void {
    this.texts = textsOf(this.instance);
    this.noteCall({ call: "set", parameter, text });
  }

  private noteCall(call: entry.Call): void {
    if (!this.isOn) return;
    const at = this.add(entry.CALL, 1);
    this.segment.numbers[at] = this.segment.calls.push(call) - 1;
    this.trim();
  }

  private add(kind: number, size: number): number {
    const { segment } = this;
    const room = segment.numbers.length;
    const at = segment.add(kind, size);
    if (segment.numbers.length !== room) this.trim();
    return at;
  }

  /** Segments end at updates, so that a frame is in one. This bounds a character that is called but never updated. */
  private makeRoom(): void {
    const { length, stateSize, calls } = this.segment;
    if (this.isOn && length - stateSize + calls.length * 32 > 2 * (this.mostNumbers + stateSize)) this.breakOff();
  }

  private breakOff(): void {
    this.texts = textsOf(this.instance);
    this.beginSegment(true);
  }

  private beginSegment(isBreak: boolean): void {
    const replaces = this.segments.length > 0 && this.segments[this.segments.length - 1]!.frames === 0;
    const segment = (this.segment = this.open(this.instance.graph, this.instance.live()));
    segment.id = ++this.lastId;
    segment.revision = this.currentRevision;
    segment.isBreak = isBreak || replaces;
    segment.texts = this.texts;
    segment.endings = this.instance.endings;
    segment.firstFrame = this.clock[0]! + 1;
    segment.startTime = this.clock[1]!;
    this.trim();
  }
}

function textsOf(instance: Instance): Texts {
  return [...instance.graph.parameters].flatMap(([name, { type }]) =>
    type === "string" ? [[name, String(instance.get(name))] as const] : [],
  );
}
