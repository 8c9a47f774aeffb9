import { quote } from "../../format/diagnostics.ts";
import type { Graph, Instance } from "../../graph/instance/instance.ts";
import { Replayer } from "./replayer.ts";
import { HEADER, type NamedInput, Segment } from "./segment.ts";

/** How much a recording holds. The oldest frames go first, 120 at a time, so it may hold a few seconds more. */
export interface RecordingLimits {
  /** The seconds of play to keep, if they fit. 60 by default; `Infinity` leaves only the limit on bytes. */
  readonly seconds?: number;
  /** 32 MB by default. Graphs that only the recording keeps alive count, by an estimate. The newest snapshot always stays. */
  readonly bytes?: number;
}

const BYTES_PER_NODE = 2000;
const BYTES_PER_CALL = 200;
const BYTES_PER_SEGMENT = 1000;

const bytesOf = ({ numbers, calls }: Segment) => numbers.byteLength + calls.length * BYTES_PER_CALL + BYTES_PER_SEGMENT;

/**
 * One character's recent past. A frame is one `update` and the first pose after it. Frames are numbered from 1, and keep
 * their numbers as older ones are dropped. A method that takes a frame throws a RangeError for one that is not held.
 */
export class Recording {
  /** @internal Oldest first. Only the last may have no frame. */
  readonly segments: Segment[] = [];
  /** @internal */
  readonly limits: Required<RecordingLimits>;
  /** @internal By frame, the inputs that its graph refused when it was replayed from another recording. */
  readonly skipped = new Map<number, NamedInput[]>();
  private spare: Segment | undefined = undefined;

  /** @internal */
  constructor({ seconds = 60, bytes = 32e6 }: RecordingLimits = {}) {
    for (const [name, limit] of Object.entries({ seconds, bytes })) {
      if (typeof limit !== "number" || !(limit > 0))
        throw new RangeError(`A recording's ${name} cannot be ${quote(limit)}. Pass a number above 0.`);
    }
    this.limits = { seconds, bytes };
  }

  /** The oldest frame that is held. */
  get firstFrame(): number {
    return this.segments[0]?.firstFrame ?? 1;
  }

  /** The newest frame. While there is none, it is `firstFrame - 1`. */
  get lastFrame(): number {
    return this.segments.at(-1)?.lastFrame ?? 0;
  }

  /** The memory that it holds. */
  get bytes(): number {
    const { segments, spare } = this;
    let bytes = spare ? bytesOf(spare) : 0;
    for (let index = 0; index < segments.length; index++) {
      const { graph } = segments[index]!;
      bytes += bytesOf(segments[index]!);
      if (index + 1 < segments.length && graph !== segments[index + 1]!.graph)
        bytes += graph.program.registry.nodes.size * BYTES_PER_NODE;
    }
    return bytes;
  }

  /** The seconds from the start of recording to the end of a frame's update. */
  timeOf(frame: number): number {
    return this.updateNumber(frame, 1);
  }

  /** A frame's step, in seconds. */
  stepOf(frame: number): number {
    return this.updateNumber(frame, 0);
  }

  /** The first frame that ends at or after a time, or else the last. */
  frameAt(time: number): number {
    let [low, high] = [this.firstFrame, this.lastFrame];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.timeOf(middle) < time) low = middle + 1;
      else high = middle;
    }
    return high;
  }

  /** The graph that played a frame. After a `swap`, earlier frames keep theirs, even if it is disposed. */
  graphAt(frame: number): Graph {
    return this.segmentOf(frame).graph;
  }

  /**
   * A new instance of `graphAt(frame)` that stands at a frame, with bit for bit the pose, events, root motion and
   * node readings that were live then. It costs 120 updates at most, and leaves the live character alone. Dispose it after use.
   */
  replay(frame: number): Instance {
    const segment = this.segmentOf(frame);
    const replayer = new Replayer(segment);
    replayer.runTo(segment.endOf(frame));
    return replayer.instance;
  }

  /** Drops every frame, and lets go of their graphs. */
  dispose(): void {
    this.dropAfter(0);
    this.spare = undefined;
  }

  /** @internal */
  segmentOf(frame: number): Segment {
    const found = this.segments.findLast(({ firstFrame }) => firstFrame <= frame);
    if (found && Number.isInteger(frame) && frame <= found.lastFrame) return found;
    const { firstFrame, lastFrame } = this;
    const fix = lastFrame < firstFrame ? "It is empty." : `Pass a whole number from ${firstFrame} to ${lastFrame}.`;
    throw new RangeError(`The recording has no frame ${quote(frame)}. ${fix}`);
  }

  /** @internal Adds a segment for the caller to fill in. It takes the place of one with no frame. */
  open(graph: Graph, state: Float64Array): Segment {
    const { segments } = this;
    graph.program.allocations.retain();
    if (segments.length > 0 && segments[segments.length - 1]!.frames === 0) this.recycle(segments.pop()!);
    const segment = this.spare ?? new Segment();
    this.spare = undefined;
    segment.graph = graph;
    segment.begin(state);
    // Turning the list, once it is long enough, saves V8 from shrinking and regrowing it for every segment.
    const last = segments.length - 1;
    if (last > 0 && segments[last]!.startTime - segments[1]!.startTime >= this.limits.seconds) {
      this.recycle(segments[0]!);
      segments.copyWithin(0, 1)[last] = segment;
    } else segments.push(segment);
    return segment;
  }

  /** @internal Drops the oldest segments that the limits do not allow. */
  trim(): void {
    const { segments, limits } = this;
    while (segments.length > 3 && segments[segments.length - 2]!.startTime - segments[2]!.startTime >= limits.seconds)
      this.dropOldest();
    while (this.bytes > limits.bytes) {
      if (this.spare) this.spare = undefined;
      else if (segments.length > 1) this.dropOldest();
      else return;
    }
  }

  /** @internal */
  dropAfter(frame: number): void {
    const { segments, skipped } = this;
    for (const each of skipped.keys()) if (each > frame) skipped.delete(each);
    while (segments.length > 0 && segments.at(-1)!.firstFrame > frame) this.recycle(segments.pop()!);
    const last = segments.at(-1);
    if (!last || last.lastFrame <= frame) return;
    last.length = last.endOf(frame);
    last.frames = frame - last.firstFrame + 1;
  }

  private dropOldest(): void {
    const { segments } = this;
    this.recycle(segments[0]!);
    segments.copyWithin(0, 1).pop();
  }

  private recycle(segment: Segment): void {
    segment.graph.program.allocations.release();
    this.spare = segment;
  }

  private updateNumber(frame: number, part: number): number {
    const { numbers, updates, firstFrame } = this.segmentOf(frame);
    return numbers[updates[frame - firstFrame]! + HEADER + part]!;
  }
}
