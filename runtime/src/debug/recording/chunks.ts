// A recording as plain data, for another page to keep a copy of.
import { isObject } from "../../format/document.ts";
import { type Graph, Instance } from "../../graph/instance/instance.ts";
import { hashOf } from "../../graph/instance/hash.ts";
import { areTexts, RELEASE_MARK } from "../../graph/instance/snapshot.ts";
import { feed, feedNames } from "../../graph/instance/feed.ts";
import { isPlacement, PLACEMENT_SIZE } from "../../graph/state/world.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { Recording, type RecordingLimits } from "./recording.ts";
import { makeCall, readSet } from "./replayer.ts";
import * as entry from "./segment.ts";
import type { Call } from "../../graph/instance/observer.ts";

/**
 * A piece of a recording. It survives JSON and structured cloning, but only this release reads it: to keep a run, use
 * `createTest`. All but `revision` is for `RecordingCopy` alone.
 */
export interface RecordingChunk {
  /** Which graph played it: the recorder's `revision` at the time. */
  readonly revision: number;
  readonly version: number;
  readonly fingerprint: number;
  readonly segment: number;
  readonly offset: number;
  /** Little-endian doubles in base64, which keeps every bit. */
  readonly numbers: string;
  readonly checksum: number;
  readonly calls: readonly unknown[];
  readonly start?: {
    readonly frame: number;
    readonly time: number;
    readonly isBreak: boolean;
    readonly isOldest: boolean;
    readonly texts: readonly (readonly [string, string])[];
    readonly endings?: unknown;
  };
}

/** Reads a recording as chunks. A recording may have any number of streams. */
export class ChunkStream {
  private readonly recording: Recording;
  private segmentId = 0;
  private offset = 0;
  private calls = 0;

  constructor(recording: Recording) {
    this.recording = recording;
  }

  /** What is new since the last call, rewinds included; at first, all that is held. It allocates, so call it a few times a second. */
  take(): RecordingChunk[] {
    const chunks: RecordingChunk[] = [];
    for (const [index, segment] of this.recording.segments.entries()) {
      const { id, length, firstFrame: frame, startTime: time, isBreak, texts, endings } = segment;
      if (id < this.segmentId) continue;
      if (id > this.segmentId) [this.segmentId, this.offset, this.calls] = [id, 0, 0];
      const { offset } = this;
      if (length <= offset) continue;
      const bytes = new Uint8Array(segment.numbers.buffer, offset * 8, (length - offset) * 8);
      chunks.push({
        revision: segment.revision,
        version: RELEASE_MARK,
        fingerprint: segment.graph.program.fingerprint,
        segment: id,
        offset,
        numbers: toBase64(bytes),
        checksum: hashOf(bytes),
        calls: segment.calls.slice(this.calls),
        ...(offset === 0 && { start: { frame, time, isBreak, isOldest: index === 0, texts, endings } }),
      });
      [this.offset, this.calls] = [length, segment.calls.length];
    }
    return chunks;
  }
}

function refuse(fault: string, fix = "Start a new stream."): never {
  throw new Error(`This piece of a recording was refused: ${fault}. ${fix}`);
}

const isCount = (value: unknown) => Number.isSafeInteger(value) && (value as number) >= 0;

function areEndings(value: unknown): boolean {
  const allHave = (list: unknown, keys: readonly string[]) =>
    Array.isArray(list) && list.every((each) => isObject(each) && keys.every((key) => typeof each[key] === "string"));
  return (
    isObject(value) && allHave(value.events, ["name", "kind", "node"]) && allHave(value.changes, ["state", "kind"])
  );
}

function checkShape(chunk: unknown): asserts chunk is RecordingChunk {
  if (!isObject(chunk)) refuse("it is not an object", "Pass what ChunkStream's take() returned.");
  if (chunk.version !== RELEASE_MARK)
    refuse("it comes from another version of AnimGraph", "Use the same version on both sides.");
  const { start } = chunk;
  const isStart =
    isObject(start) &&
    isCount(start.frame) &&
    start.frame !== 0 &&
    Number.isFinite(start.time) &&
    areTexts(start.texts) &&
    (start.endings === undefined || areEndings(start.endings));
  const checks = {
    revision: isCount(chunk.revision),
    segment: isCount(chunk.segment),
    offset: isCount(chunk.offset),
    numbers: typeof chunk.numbers === "string",
    calls: Array.isArray(chunk.calls),
    start: chunk.offset === 0 ? isStart : start === undefined,
  };
  for (const [key, isGood] of Object.entries(checks)) if (!isGood) refuse(`its "${key}" is missing or wrong`);
}

function decode({ numbers, checksum }: RecordingChunk): Float64Array {
  const bytes = fromBase64(numbers) ?? refuse('its "numbers" are not base64');
  if (bytes.length % 8 !== 0 || hashOf(bytes) !== checksum) refuse('its "numbers" are damaged or cut short');
  return new Float64Array(bytes.buffer);
}

const callNames: readonly unknown[] = [
  "set",
  "play",
  "stop",
  "switchTo",
  "transitionTo",
  "crossFade",
  "useClipSet",
  "jumpToSection",
  "linkSections",
];

/** Tries every call and every value on an instance of its own, so that no replay can throw at one. */
function checkEntries(
  chunk: RecordingChunk,
  entries: Float64Array,
  graph: Graph,
  before: entry.Segment | undefined,
): void {
  const trial = new Instance(graph);
  const attempt = (place: string, work: () => void) => {
    try {
      work();
    } catch (error) {
      refuse(`${place} is wrong (${(error as Error).message})`);
    }
  };
  let frames = before?.frames ?? 0;
  const isGood = (kind: number, numbers: Float64Array): boolean => {
    const { length } = numbers;
    const first = numbers[0]!;
    if (kind === entry.UPDATE)
      return length === 2 && first >= 0 && numbers.every(Number.isFinite) && ++frames <= entry.FRAMES_PER_SEGMENT;
    if (kind === entry.PLACE) return length === PLACEMENT_SIZE && isPlacement(numbers);
    if (kind === entry.FEED)
      return numbers.every(Number.isFinite) && feed(trial, feedNames(graph)[first] ?? "", numbers.subarray(1));
    if (kind === entry.CALL)
      return length === 1 && isCount(first) && first < chunk.calls.length + (before?.calls.length ?? 0);
    if (kind === entry.RESTORE) return length === trial.live().length;
    if (kind === entry.GROUND)
      return length === entry.GROUND_SIZE && (numbers[12] === 0 || numbers.every(Number.isFinite));
    if (kind !== entry.SET) return (kind === entry.POSE || kind === entry.SETTLE) && length === 0;
    const set = readSet(graph, numbers);
    if (set) attempt("a parameter's value", () => trial.set(...set));
    return set !== undefined;
  };
  try {
    for (const [name, text] of chunk.start?.texts ?? []) attempt("a text", () => trial.set(name, text));
    for (const [index, call] of chunk.calls.entries()) {
      if (!isObject(call) || !callNames.includes(call.call)) refuse(`calls[${index}] is not a call`);
      attempt(`calls[${index}]`, () => makeCall(trial, call as Call));
    }
    for (let at = 0; at < entries.length; ) {
      const end = at + entry.HEADER + entries[at + 1]!;
      const fits = isCount(entries[at + 1]) && end <= entries.length;
      if (!fits || !isGood(entries[at]!, entries.subarray(at + entry.HEADER, end)))
        refuse(`its entry at ${at} is wrong`);
      at = end;
    }
  } finally {
    trial.dispose();
  }
}

/** A recording that is fed another's chunks. It replays, explains and gives tracks as the original does. */
export class RecordingCopy extends Recording {
  /** The sender's number for the newest segment. This copy numbers its own, since a new sender starts again. */
  private sendersId = -1;
  private lastId = 0;

  // oxlint-disable-next-line no-useless-constructor -- the base class's is internal
  constructor(limits?: RecordingLimits) {
    super(limits);
  }

  /**
   * Adds the next chunk of a stream. The first of a new stream replaces all that is held. It throws, and changes nothing,
   * if the chunk is malformed, out of order or for another graph.
   *
   * @param graphOf Gives the graph of a revision, compiled here from the same document and character.
   */
  feed(chunk: unknown, graphOf: (revision: number) => Graph | undefined): void {
    checkShape(chunk);
    const { start, revision } = chunk;
    let segment = start ? undefined : this.segments.at(-1);
    const follows = start
      ? start.isOldest ||
        (this.segments.length > 0 && start.frame <= this.lastFrame + 1 && chunk.segment > this.sendersId)
      : chunk.segment === this.sendersId && segment?.length === chunk.offset;
    if (!follows) refuse("it does not follow the one before");
    const graph = segment?.graph ?? graphOf(revision);
    if (!graph || graph.program.fingerprint !== chunk.fingerprint)
      refuse("it was played by another graph", "Compile the same document, with the same character and nodes.");
    if (graph.program.isDisposed && !this.segments.some((each) => each.graph === graph))
      refuse("its graph was disposed", "Keep each revision's graph until its first chunk is fed.");
    const numbers = decode(chunk);
    const stateSize = start ? graph.program.initial.length : 0;
    if (numbers.length < stateSize) refuse("its snapshot is cut short");
    const entries = numbers.subarray(stateSize);
    checkEntries(chunk, entries, graph, segment);

    if (start) {
      // The dropped segments may be the graph's last users.
      graph.program.allocations.retain();
      this.dropAfter(start.isOldest ? 0 : start.frame - 1);
      segment = this.open(graph, numbers.subarray(0, stateSize));
      graph.program.allocations.release();
      const { frame: firstFrame, time: startTime, isBreak, texts, endings } = start;
      Object.assign(segment, { id: ++this.lastId, revision, firstFrame, startTime, isBreak, texts, endings });
      this.sendersId = chunk.segment;
    }
    for (const call of chunk.calls) segment!.calls.push(call as Call);
    for (let at = 0; at < entries.length; at += entry.HEADER + entries[at + 1]!) {
      const size = entries[at + 1]!;
      const to = segment!.add(entries[at]!, size);
      segment!.numbers.set(entries.subarray(at + entry.HEADER, at + entry.HEADER + size), to);
    }
    this.trim();
  }
}
