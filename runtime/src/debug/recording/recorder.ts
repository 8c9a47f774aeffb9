import { valueSizes } from "../../format/ports.ts";
import type { Graph, Instance } from "../../graph/instance/instance.ts";
import { feedNames } from "../../graph/instance/feed.ts";
import { handOver } from "../../graph/instance/hand-over.ts";
import type { Texts } from "../../graph/instance/snapshot.ts";
import { DT, PLACEMENT, type State } from "../../graph/state/state.ts";
import { type GroundQuery, PLACEMENT_SIZE } from "../../graph/state/world.ts";
import { Recording, type RecordingLimits } from "./recording.ts";
import * as entry from "./segment.ts";
import type { Call, Run } from "../../graph/instance/observer.ts";
import type { ParameterSlot } from "../../graph/instance/program.ts";

/** A segment ends early once its entries fill this share of the limit on bytes. */
const SEGMENT_SHARE = 1 / 16;

/**
 * Records an instance from now on: its steps, parameters, placement, calls from code, poses, external poses, and what the
 * ground and a ragdoll's physics answered.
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
  private isOn = true;
  private paused: { readonly graph: Graph; readonly state: Float64Array } | undefined = undefined;

  /** Throws if the instance has a recorder already. */
  constructor(instance: Instance, limits?: RecordingLimits) {
    super(limits);
    if (instance.observer)
      throw new Error("This instance is being recorded already. Use that recorder, or detach it first.");
    this.instance = instance;
    this.mostNumbers = Math.min(2 ** 24, Math.ceil((this.limits.bytes * SEGMENT_SHARE) / 8));
    this.breakOff();
    instance.observer = this;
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
    if (!isSame || this.texts.some(([name, text]) => instance.read(name) !== text)) this.breakOff();
  }

  /**
   * Puts the live character back at a frame and drops the frames after it, so that it plays on from there. It keeps its
   * present graph: from a frame of an earlier one it takes over as in `swap`, with `formerPaths`. It ends a `pause`.
   */
  rewind(frame: number, formerPaths: ReadonlyMap<string, string> = new Map()): void {
    const { instance } = this;
    if (instance.observer !== this)
      throw new Error("This recorder was detached, so it cannot move its character. Use replay().");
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
    if (this.instance.observer === this) this.instance.observer = undefined;
    this.paused = undefined;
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

  /** @internal Keeps an input that the next frame could not take. */
  keepSkipped(input: entry.NamedInput): void {
    const frame = this.clock[0]! + 1;
    this.skipped.set(frame, [...(this.skipped.get(frame) ?? []), input]);
  }

  /** @internal This and the next seven make it its instance's observer. */
  didSet(name: string, { slot, type }: ParameterSlot): void {
    if (!this.isOn) return;
    if (type === "string") {
      if (!this.isRecordedText(name)) this.noteTexts();
      return;
    }
    const state = this.instance.live();
    const size = valueSizes[type];
    const at = this.add(entry.SET, 1 + size);
    const { numbers } = this.segment;
    numbers[at] = slot;
    for (let part = 0; part < size; part++) numbers[at + 1 + part] = state[slot + part]!;
    this.makeRoom();
  }

  /** @internal */
  didPlace(): void {
    if (!this.isOn) return;
    const state = this.instance.live();
    const at = this.add(entry.PLACE, PLACEMENT_SIZE);
    for (let part = 0; part < PLACEMENT_SIZE; part++) this.segment.numbers[at + part] = state[PLACEMENT + part]!;
    this.makeRoom();
  }

  /** @internal */
  didFeed(name: string, numbers: Float64Array): void {
    if (!this.isOn) return;
    const at = this.add(entry.FEED, 1 + numbers.length);
    this.segment.numbers[at] = feedNames(this.instance.graph).indexOf(name);
    this.segment.numbers.set(numbers, at + 1);
    this.makeRoom();
  }

  /** @internal */
  didCall(call: Call): void {
    if (!this.isOn) return;
    const at = this.add(entry.CALL, 1);
    this.segment.numbers[at] = this.segment.calls.push(call) - 1;
    this.trim();
    this.makeRoom();
  }

  /** @internal */
  didRestore(): void {
    if (!this.isOn) return;
    this.noteTexts();
    const state = this.instance.live();
    const at = this.add(entry.RESTORE, state.length);
    this.segment.numbers.set(state, at);
    this.makeRoom();
  }

  /** @internal */
  didSwap(former: Graph): void {
    if (this.instance.graph !== former) this.currentRevision++;
    if (this.isOn) this.breakOff();
  }

  /** @internal */
  willRun(run: Run): GroundQuery | undefined {
    const { ground } = this.instance;
    if (!this.isOn) return ground;
    if (run === "update") this.noteUpdate();
    else {
      this.makeRoom();
      this.add(run === "pose" ? entry.POSE : entry.SETTLE, 0);
    }
    return ground && this.askGround;
  }

  /** @internal */
  willDispose(): void {
    this.detach();
  }

  private readonly askGround: GroundQuery = (ray) => {
    const hits = this.instance.ground!(ray);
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

  /** A game may set the same text in every frame, which must make no garbage. */
  private isRecordedText(name: string): boolean {
    const { texts } = this;
    for (let index = 0; index < texts.length; index++) {
      if (texts[index]![0] === name) return texts[index]![1] === this.instance.read(name);
    }
    return false;
  }

  private noteTexts(): void {
    const before = new Map(this.texts);
    this.texts = textsOf(this.instance);
    for (const [parameter, text] of this.texts) {
      if (text !== before.get(parameter)) this.didCall({ call: "set", parameter, text });
    }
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
    if (length - stateSize + calls.length * 32 > 2 * (this.mostNumbers + stateSize)) this.breakOff();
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
    type === "string" ? [[name, String(instance.read(name))] as const] : [],
  );
}
