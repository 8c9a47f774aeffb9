// A recording's inputs by name, which mean the same to an edited graph.
import type { Literal } from "../../format/ports.ts";
import { feedNames } from "../../graph/instance/feed.ts";
import type { Graph, Instance } from "../../graph/instance/instance.ts";
import { answersTo, type GroundAnswer } from "./ground-answers.ts";
import type { Recording } from "./recording.ts";
import { type Rename, renameCall } from "./rename.ts";
import { makeCall, Replayer, readSet } from "./replayer.ts";
import { CALL, FEED, HEADER, type NamedInput, PLACE, POSE, RESTORE, SET, type Segment, UPDATE } from "./segment.ts";
import { RAGDOLL_FEED } from "../../graph/state/feeds.ts";
import { PLACEMENT } from "../../graph/state/state.ts";
import { PLACEMENT_SIZE } from "../../graph/state/world.ts";

export type Input =
  | NamedInput
  | { readonly kind: "place"; readonly placement: readonly number[]; readonly isOpening?: true }
  | { readonly kind: "feed"; readonly name: string; readonly numbers: readonly number[]; readonly graph: Graph }
  | { readonly kind: "update"; readonly dt: number; readonly answers: readonly GroundAnswer[] }
  | { readonly kind: "pose"; readonly answers: readonly GroundAnswer[] }
  | { readonly kind: "restore"; readonly graph: Graph; readonly state: Float64Array };

/** The inputs that would give another instance this one's parameters, clip set, feeds and placement. */
export function settingsOf(instance: Instance): Input[] {
  const { graph } = instance;
  const sets = [...graph.parameters].flatMap(([name, { type }]): Input[] => {
    const value = instance.get(name) as Literal;
    return type === "trigger" && !value ? [] : [{ kind: "set", name, value, graph, isOpening: true }];
  });
  const { clipSet } = instance;
  if (graph.clipSets.length > 0) sets.push({ kind: "call", call: { call: "useClipSet", clipSet, duration: 0 }, graph });
  for (const [name, { slot, size }] of instance.program.registry.world.feeds) {
    const numbers = [...instance.live().subarray(slot, slot + size)];
    // Every feed starts with whether it is in use.
    if (numbers[0] !== 0) sets.push({ kind: "feed", name, numbers, graph });
  }
  const placement = [...instance.live().subarray(PLACEMENT, PLACEMENT + PLACEMENT_SIZE)];
  return [...sets, { kind: "place", placement, isOpening: true }];
}

/** A new instance as it was after the frame before, or as near to that as the recording goes, and where its inputs begin. */
export function standBefore(recording: Recording, frame: number): Replayer {
  const segment = recording.segmentOf(frame);
  const replayer = new Replayer(segment);
  if (frame > segment.firstFrame) replayer.runTo(segment.endOf(frame - 1));
  return replayer;
}

function inputAt(segment: Segment, at: number): Input | undefined {
  const { graph } = segment;
  const first = segment.numbers[at + HEADER]!;
  switch (segment.numbers[at]) {
    case UPDATE:
      return { kind: "update", dt: first, answers: answersTo(segment, at) };
    case POSE:
      return { kind: "pose", answers: answersTo(segment, at) };
    case SET: {
      const [name, value] = readSet(graph, segment.numbersOf(at))!;
      return { kind: "set", name, value: value as Literal, graph };
    }
    case PLACE:
      return { kind: "place", placement: [...segment.numbersOf(at)] };
    case FEED:
      return { kind: "feed", name: feedNames(graph)[first]!, numbers: [...segment.numbersOf(at).subarray(1)], graph };
    case CALL: {
      const call = segment.calls[first]!;
      if (call.call !== "set") return { kind: "call", call, graph };
      return { kind: "set", name: call.parameter, value: call.text, graph };
    }
    case RESTORE:
      return { kind: "restore", graph, state: segment.numbersOf(at) };
    default:
      return undefined;
  }
}

/** The inputs from where `standBefore(from)` stands to the end of frame `to`. */
export function* inputsOf(recording: Recording, from: number, to: number): Generator<Input> {
  const [first, last] = [recording.segmentOf(from), recording.segmentOf(to)];
  let frame = from;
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
      if (input?.kind === "update") yield* recording.skipped.get(frame++) ?? [];
      if (input) yield input;
    }
  }
}

/** The present name of a feed. An External Pose node's follows the node. */
export function renamedFeed({ name, graph }: { readonly name: string; readonly graph: Graph }, rename: Rename): string {
  return name === RAGDOLL_FEED ? name : rename("node", name, graph);
}

export function renamed(input: NamedInput, rename: Rename): NamedInput {
  if (input.kind === "call") return { ...input, call: renameCall(input.call, input.graph, rename) };
  return { ...input, name: rename("parameter", input.name, input.graph) };
}

/** Returns the reason if the instance refuses it. */
export function giveInput(instance: Instance, input: NamedInput): string | undefined {
  try {
    if (input.kind === "set") instance.set(input.name, input.value);
    else makeCall(instance, input.call);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}
