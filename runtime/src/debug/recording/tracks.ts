import type { Literal } from "../../format/ports.ts";
import type { GraphEvent, StateChange } from "../../graph/state/events.ts";
import { inspectMachine } from "../../graph/instance/inspect.ts";
import type { Graph, Instance } from "../../graph/instance/instance.ts";
import type { Transition } from "../../graph/machine/transition.ts";
import { STARTED } from "../../graph/machine/verdicts.ts";
import { TICK } from "../../graph/state/state.ts";
import { matchers } from "../../nodes/sources/matching/matcher.ts";
import type { Recording } from "./recording.ts";
import { type Rename, sameName } from "./rename.ts";
import { type Listener, Replayer, withVerdicts } from "./replayer.ts";
import { CALL, type Segment, UPDATE } from "./segment.ts";
import { nameTransition, type TransitionName } from "./transition-name.ts";

/** The frames from one to another, both included. */
export interface FrameSpan {
  from: number;
  to: number;
}

/** A value that held through some frames. */
export interface ValueSpan<Value> extends FrameSpan {
  readonly value: Value;
}

/** One run of a transition. One that takes no time has a single frame. */
export interface TransitionSpan extends FrameSpan {
  readonly transition: TransitionName;
  /** From 0 to 1, for each frame from `from` on. */
  readonly progress: number[];
}

/** An event, with its frame. */
export interface RecordedEvent extends GraphEvent {
  readonly frame: number;
}

/** A state that was entered or left, with its frame. */
export interface RecordedStateChange extends StateChange {
  readonly frame: number;
}

/** Lists of spans in the order of time, by name. A frame that no span covers has no value: the thing was not active. */
export type Lanes<Value> = Map<string, ValueSpan<Value>[]>;

const isSame = (a: unknown, b: unknown) =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.every((part, index) => part === b[index]));

function extend<Value>(spans: ValueSpan<Value>[], frame: number, value: Value): void {
  const last = spans.at(-1);
  if (last?.to === frame - 1 && isSame(last.value, value)) last.to = frame;
  else spans.push({ from: frame, to: frame, value });
}

function extendLane<Value>(lanes: Lanes<Value>, name: string, frame: number, value: Value): void {
  if (!lanes.has(name)) lanes.set(name, []);
  extend(lanes.get(name)!, frame, value);
}

function keep<Item>(items: Item[], isKept: (item: Item) => boolean): void {
  let count = 0;
  for (const item of items) if (isKept(item)) items[count++] = item;
  items.length = count;
}

/**
 * What a timeline draws. The tracks come from replaying, so they cost the recorded game nothing. Call `update` before
 * drawing: it plays only the new frames, and drops those that the recording has. The lists are changed in place.
 */
export class Tracks {
  /** By path, when each state was active. States around an active one count. The value is its machine's path. */
  readonly states: Lanes<string> = new Map();
  /** In the order in which they started. */
  readonly transitions: TransitionSpan[] = [];
  /** By path, each pose node's share of the character's pose, while that is above 0. States are nodes too. */
  readonly nodeWeights: Lanes<number> = new Map();
  /** By id, each clip's share of the character's pose, summed over the nodes that play it. */
  readonly clipWeights: Lanes<number> = new Map();
  /** By name, each parameter as the update found it. A trigger is true for as long as it waits. */
  readonly parameters: Lanes<Literal> = new Map();
  /** By name, each curve's value after the update. */
  readonly curves: Lanes<number> = new Map();
  /** The clip set that played. No span covers the frames of the graph's own clips. */
  readonly clipSets: ValueSpan<string>[] = [];
  readonly events: RecordedEvent[] = [];
  readonly stateChanges: RecordedStateChange[] = [];
  /** Each update's root motion: x, y and z in metres, and the turn about +Y in radians. */
  readonly travel: ValueSpan<readonly number[]>[] = [];
  /** @internal By path, where each Motion Matching node was in its takes. */
  readonly matches: Lanes<{ readonly clip: string; readonly phase: number }> = new Map();
  private readonly recording: Recording;
  private readonly rename: Rename;
  private replayer: Replayer | undefined = undefined;
  private segmentId = 0;
  private firstFrame = 1;
  private lastFrame = 0;
  private started: TransitionName[] = [];
  private running: TransitionSpan[] = [];

  /** With `rename`, what has been renamed stays in one lane, under its present name. */
  constructor(recording: Recording, rename: Rename = sameName) {
    this.recording = recording;
    this.rename = rename;
  }

  /** Catches up with the recording, and returns whether anything changed. */
  update(): boolean {
    const { recording, firstFrame, lastFrame, segmentId } = this;
    for (const segment of recording.segments) {
      if (segment.id < this.segmentId) continue;
      if (segment.id > this.segmentId) this.enter(segment);
      this.read(segment);
    }
    if (recording.firstFrame !== this.firstFrame || recording.lastFrame < this.lastFrame)
      this.cut(recording.firstFrame, recording.lastFrame);
    return firstFrame !== this.firstFrame || lastFrame !== this.lastFrame || segmentId !== this.segmentId;
  }

  /** Lets go of the instance that it replays on. */
  dispose(): void {
    this.replayer?.instance.dispose();
    this.replayer = undefined;
    this.segmentId = 0;
  }

  private enter(segment: Segment): void {
    this.dispose();
    this.replayer = new Replayer(segment);
    this.segmentId = segment.id;
    if (segment.firstFrame <= this.lastFrame) this.cut(this.firstFrame, segment.firstFrame - 1);
    this.lastFrame = segment.firstFrame - 1;
  }

  private read(segment: Segment): void {
    const replayer = this.replayer!;
    const listener: Listener = (path, verdict, about) => {
      if (verdict === STARTED) this.started.push(this.nameOf(segment.graph, path, about!));
    };
    while (replayer.at < segment.length) {
      const kind = segment.numbers[replayer.at];
      if (kind === UPDATE) this.noteParameters(replayer.instance, ++this.lastFrame);
      if (kind === UPDATE || kind === CALL) withVerdicts(segment.graph, listener, () => replayer.step());
      else replayer.step();
      if (kind === UPDATE) this.noteResults(replayer.instance, this.lastFrame);
    }
  }

  private nameOf(graph: Graph, machine: string, transition: Transition): TransitionName {
    const [from, to = ""] = [transition.from, transition.to].map(
      (state) => state && this.rename("node", state.node.path, graph).split("/").at(-1),
    );
    return { ...nameTransition(this.rename("node", machine, graph), transition), from, to };
  }

  private noteParameters(instance: Instance, frame: number): void {
    for (const name of instance.graph.parameters.keys())
      extendLane(this.parameters, this.rename("parameter", name, instance.graph), frame, instance.get(name) as Literal);
  }

  private noteResults(instance: Instance, frame: number): void {
    const state = instance.live();
    const { rename } = this;
    const { graph } = instance;
    const clips = new Map<string, number>();
    const matching = matchers.get(instance.program.registry.world);
    for (const [path, { pose, tick, behaviour }] of instance.program.registry.probes) {
      const share = pose && state[tick] === state[TICK] ? state[pose.weight] : 0;
      if (share <= 0) continue;
      extendLane(this.nodeWeights, rename("node", path, graph), frame, share);
      for (const { clip, weight, phase } of behaviour.clips?.(state) ?? []) {
        if (weight > 0) clips.set(clip, (clips.get(clip) ?? 0) + share * weight);
        if (matching?.has(path))
          extendLane(this.matches, rename("node", path, graph), frame, { clip: rename("clip", clip, graph), phase });
      }
    }
    for (const [clip, weight] of clips) extendLane(this.clipWeights, rename("clip", clip, graph), frame, weight);
    for (const name of graph.curves) extendLane(this.curves, name, frame, instance.curve(name));
    if (instance.clipSet !== undefined) extend(this.clipSets, frame, rename("clip set", instance.clipSet, graph));
    for (const event of instance.events) {
      const clip = event.clip && rename("clip", event.clip, graph);
      this.events.push({ ...event, clip, node: rename("node", event.node, graph), frame });
    }
    for (const { state: path, kind } of instance.stateChanges)
      this.stateChanges.push({ state: rename("node", path, graph), kind, frame });
    const { t, r } = instance.rootMotion;
    extend(this.travel, frame, [...t, 2 * Math.atan2(r[1], r[3])]);
    this.noteMachines(instance, frame);
  }

  private noteMachines(instance: Instance, frame: number): void {
    const begin = (transition: TransitionName): TransitionSpan => {
      const span = { transition, from: frame, to: frame, progress: [1] };
      this.transitions.push(span);
      return span;
    };
    const open = [...this.started.map(begin).reverse(), ...this.running];
    this.started = [];
    this.running = [];
    const { graph } = instance;
    for (const [path, { stack }] of instance.program.registry.machines) {
      const machine = this.rename("node", path, graph);
      for (const { node, told } of stack.states)
        if (instance.live()[told] !== 0) extendLane(this.states, this.rename("node", node.path, graph), frame, machine);
      for (const { index, progress } of inspectMachine(instance, path)?.transitions.toReversed() ?? []) {
        const found = open.findIndex(({ transition }) => transition.machine === machine && transition.index === index);
        const compiled = stack.transitions.find(({ listed }) => listed === index)!;
        const span = found < 0 ? begin(this.nameOf(graph, path, compiled)) : open.splice(found, 1)[0]!;
        span.to = frame;
        span.progress[frame - span.from] = progress;
        this.running.push(span);
      }
    }
  }

  private cut(first: number, last: number): void {
    const overlaps = (span: FrameSpan) => {
      span.from = Math.max(span.from, first);
      span.to = Math.min(span.to, last);
      return span.from <= span.to;
    };
    for (const lanes of [this.states, this.nodeWeights, this.clipWeights, this.parameters, this.curves, this.matches]) {
      for (const [name, spans] of lanes) {
        keep<FrameSpan>(spans, overlaps);
        if (spans.length === 0) lanes.delete(name);
      }
    }
    for (const { from, progress } of this.transitions) {
      progress.splice(Math.max(0, last - from + 1));
      progress.splice(0, Math.max(0, first - from));
    }
    keep(this.transitions, overlaps);
    keep(this.travel, overlaps);
    keep(this.clipSets, overlaps);
    for (const list of [this.events, this.stateChanges])
      keep<{ frame: number }>(list, ({ frame }) => frame >= first && frame <= last);
    if (last < this.lastFrame) this.started = [];
    this.firstFrame = first;
    this.lastFrame = Math.min(this.lastFrame, last);
    this.running = this.transitions.filter(({ to, progress }) => to === this.lastFrame && progress.at(-1)! < 1);
  }
}
