// A recording's inputs by name, which mean the same to an edited graph.
import type { Literal } from "../../format/ports.ts";
import { handOver } from "../../graph/instance/hand-over.ts";
import { type Graph, Instance } from "../../graph/instance/instance.ts";
import { answersTo, type GroundAnswer, groundNear } from "./ground-answers.ts";
import { Recorder } from "./recorder.ts";
import type { Recording } from "./recording.ts";
import { makeCall, Replayer, readSet } from "./replayer.ts";
import { CALL, HEADER, PLACE, POSE, RESTORE, SET, type Segment, UPDATE } from "./segment.ts";
import { PLACEMENT } from "../../graph/state/state.ts";
import { PLACEMENT_SIZE } from "../../graph/state/world.ts";
import type { Call } from "../../graph/instance/observer.ts";

export type Input =
  | { readonly kind: "set"; readonly name: string; readonly value: Literal }
  | { readonly kind: "place"; readonly placement: readonly number[] }
  | { readonly kind: "call"; readonly call: Call }
  | { readonly kind: "update"; readonly dt: number; readonly answers: readonly GroundAnswer[] }
  | { readonly kind: "pose"; readonly answers: readonly GroundAnswer[] }
  | { readonly kind: "restore"; readonly graph: Graph; readonly state: Float64Array };

/** The inputs that would give another instance this one's parameters and placement. */
export function settingsOf(instance: Instance): Input[] {
  const sets = [...instance.graph.parameters].flatMap(([name, { type }]): Input[] => {
    const value = instance.get(name) as Literal;
    return type === "trigger" && !value ? [] : [{ kind: "set", name, value }];
  });
  return [...sets, { kind: "place", placement: [...instance.live().subarray(PLACEMENT, PLACEMENT + PLACEMENT_SIZE)] }];
}

/** A new instance as it was after the frame before, or as near to that as the recording goes, and where its inputs begin. */
export function standBefore(recording: Recording, frame: number): Replayer {
  const segment = recording.segmentOf(frame);
  const replayer = new Replayer(segment);
  if (frame > segment.firstFrame) replayer.runTo(segment.endOf(frame - 1));
  return replayer;
}

function inputAt(segment: Segment, at: number): Input | undefined {
  const first = segment.numbers[at + HEADER]!;
  switch (segment.numbers[at]) {
    case UPDATE:
      return { kind: "update", dt: first, answers: answersTo(segment, at) };
    case POSE:
      return { kind: "pose", answers: answersTo(segment, at) };
    case SET: {
      const [name, value] = readSet(segment.graph, segment.numbersOf(at))!;
      return { kind: "set", name, value: value as Literal };
    }
    case PLACE:
      return { kind: "place", placement: [...segment.numbersOf(at)] };
    case CALL: {
      const call = segment.calls[first]!;
      return call.call === "set" ? { kind: "set", name: call.parameter, value: call.text } : { kind: "call", call };
    }
    case RESTORE:
      return { kind: "restore", graph: segment.graph, state: segment.numbersOf(at) };
    default:
      return undefined;
  }
}

/** The inputs from where `standBefore(from)` stands to the end of frame `to`. */
export function* inputsOf(recording: Recording, from: number, to: number): Generator<Input> {
  const [first, last] = [recording.segmentOf(from), recording.segmentOf(to)];
  for (const segment of recording.segments.filter(({ id }) => id >= first.id && id <= last.id)) {
    if (segment !== first && segment.isBreak) {
      const { instance } = new Replayer(segment);
      const settings = settingsOf(instance);
      instance.dispose();
      yield* settings;
    }
    const start = segment === first && from > first.firstFrame ? first.endOf(from - 1) : segment.stateSize;
    const end = segment === last ? last.endOf(to) : segment.length;
    for (let at = start; at < end; at = segment.after(at)) {
      const input = inputAt(segment, at);
      if (input) yield input;
    }
  }
}

/** How to replay a recording through another graph. */
export interface EditedReplayOptions {
  /** The first frame. By default, the oldest. */
  readonly from?: number;
  /** The last frame. By default, the newest. */
  readonly to?: number;
  /** As in `swap`: the path that each renamed or moved node had at the frame `from`, by its new one. */
  readonly formerPaths?: ReadonlyMap<string, string>;
}

/** What came of the same inputs in another graph. */
export interface EditedReplay {
  /** Has the same frame numbers and times. Its `instance` is new, stands at the last frame, and can play on. Dispose both. */
  readonly recorder: Recorder;
  /** Why inputs were left out, such as for a parameter or a state that is gone. Each reason is listed once. */
  readonly skipped: readonly string[];
}

/**
 * Plays a recording's inputs, by name, through an edited graph, which takes over as in `swap` just before the first frame.
 * A ray that was never cast meets the plane that the nearest recorded one did. The recording is left as it is.
 */
export function replayEdited(recording: Recording, graph: Graph, options: EditedReplayOptions = {}): EditedReplay {
  const { from = recording.firstFrame, to = recording.lastFrame, formerPaths = new Map<string, string>() } = options;
  recording.segmentOf(to);
  const { instance: start } = standBefore(recording, from);
  const instance = graph.createInstance();
  const takeOver = (source: Graph, state: Float64Array) => {
    if (source === graph) return instance.load(state);
    const old = new Instance(source);
    old.load(state);
    instance.load(handOver(source.program, old.live(), graph.program, formerPaths).state);
    old.dispose();
  };
  takeOver(start.graph, start.live());
  const texts = settingsOf(start).filter((input) => input.kind === "set" && typeof input.value === "string");
  start.dispose();

  const recorder = new Recorder(instance, recording.limits);
  recorder.startAt(from, recording.timeOf(from) - recording.stepOf(from));
  const skipped = new Set<string>();
  for (const input of [...texts, ...inputsOf(recording, from, to)]) {
    if (input.kind === "restore") takeOver(input.graph, input.state);
    else if (input.kind === "place") instance.takePlacement(Float64Array.from(input.placement));
    else if (input.kind === "update" || input.kind === "pose") {
      instance.ground = groundNear(input.answers) ?? instance.ground;
      if (input.kind === "update") instance.update(input.dt);
      else instance.localPose();
    } else {
      try {
        if (input.kind === "set") instance.set(input.name, input.value);
        else makeCall(instance, input.call);
      } catch (error) {
        skipped.add((error as Error).message);
      }
    }
  }
  return { recorder, skipped: [...skipped] };
}
