import { quote } from "../../format/diagnostics.ts";
import type { Literal } from "../../format/ports.ts";
import { feed } from "../../graph/instance/feed.ts";
import { type Graph, Instance } from "../../graph/instance/instance.ts";
import { PLACEMENT, RANDOM, TICK } from "../../graph/state/state.ts";
import { PLACEMENT_SIZE } from "../../graph/state/world.ts";
import type { GroundAnswer } from "../recording/ground-answers.ts";
import { giveInput, type Input, inputsOf, renamed, renamedFeed, settingsOf, standBefore } from "../recording/inputs.ts";
import type { Recording } from "../recording/recording.ts";
import { type Rename, sameName } from "../recording/rename.ts";
import { round, TestPlayer, updateTest } from "./play-test.ts";
import { defaultTolerances, type RecordedTest, type TestInput } from "./test-file.ts";
import type { Call } from "../../graph/instance/observer.ts";

/** Which part of a recording becomes a test. */
export interface TestOptions {
  /** The graph's file, relative to the test's, with forward slashes. */
  readonly graph: string;
  /** The first frame. By default, the oldest. */
  readonly from?: number;
  /** The last frame. By default, the newest. */
  readonly to?: number;
  /** The whole pose is sampled in every so many frames: 60 by default. */
  readonly poseEvery?: number;
  /** Lets the inputs follow what has been renamed since they were recorded. */
  readonly rename?: Rename;
  /** Hears why an input is left out, such as for a parameter that is gone. */
  readonly onSkip?: (reason: string) => void;
}

interface Draft {
  readonly set: Map<string, Literal>;
  readonly calls: Call[];
  readonly ground: GroundAnswer[];
  dt?: number;
  place?: readonly number[];
  placeAfter?: readonly number[];
  feed?: Map<string, readonly number[]>;
  feedAfter?: Map<string, readonly number[]>;
}

/** Cuts to the states that an instance is in, leaving out those that are only fading in. */
function callsToReach(instance: Instance): Input[] {
  const state = instance.live();
  if (state[TICK] === 0) return [];
  const isCurrent = (path: string) =>
    instance.program.states.enclosing(path).every((it) => it.machine.stack.current(state) === it.state);
  return instance.states
    .filter(isCurrent)
    .map((path) => ({ kind: "call", call: { call: "switchTo", state: path }, graph: instance.graph, isOpening: true }));
}

/** The first frame from which no `restore` follows: a snapshot is of one layout, so a test cannot hold it. */
function afterLastRestore(recording: Recording, from: number, to: number): number {
  let [start, frame] = [from, from];
  for (const { kind } of inputsOf(recording, from, to)) {
    if (kind === "update") frame++;
    else if (kind === "restore") start = frame + 1;
  }
  if (start <= to) return start;
  throw new RangeError(
    `The game restored a snapshot at frame ${to}, and a test cannot hold one. Record some more frames.`,
  );
}

/** Gives the inputs their present names, and leaves out those that the graph refuses. */
function takenBy(graph: Graph, inputs: readonly Input[], { rename = sameName, onSkip }: TestOptions): Input[] {
  const trial = new Instance(graph);
  const taken = inputs.flatMap((input): Input[] => {
    if (input.kind === "feed") {
      const name = renamedFeed(input, rename);
      return feed(trial, name, Float64Array.from(input.numbers)) ? [{ ...input, name }] : [];
    }
    if (input.kind !== "set" && input.kind !== "call") return [input];
    const present = renamed(input, rename);
    const refusal = giveInput(trial, present);
    if (refusal !== undefined && !input.isOpening) onSkip?.(refusal);
    return refusal === undefined ? [present] : [];
  });
  trial.dispose();
  return taken;
}

function draftFrames(inputs: Iterable<Input>): Draft[] {
  const blank = (): Draft => ({ set: new Map(), calls: [], ground: [] });
  const drafts: Draft[] = [];
  let next = blank();
  let unposed: Draft | undefined;
  let placement: readonly number[] | undefined;
  for (const input of inputs) {
    if (input.kind === "set") next.set.set(input.name, input.value);
    else if (input.kind === "call") next.calls.push(input.call);
    else if (input.kind === "place") {
      if (!input.isOpening || !isSame(input.placement, placement)) next.place = placement = input.placement;
    } else if (input.kind === "feed") (next.feed ??= new Map()).set(input.name, input.numbers);
    else if (input.kind === "update") {
      next.dt = input.dt;
      next.ground.push(...input.answers);
      drafts.push((unposed = next));
      next = blank();
    } else if (input.kind === "pose" && unposed) {
      unposed.ground.push(...input.answers);
      unposed.placeAfter = next.place;
      unposed.feedAfter = next.feed;
      next.place = next.feed = unposed = undefined;
    }
  }
  return drafts;
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function roundAnswer({ from, point, normal }: GroundAnswer): GroundAnswer {
  const short = (vector: readonly number[]) => vector.map((part) => round(part));
  return point && normal ? { from: short(from), point: short(point), normal: short(normal) } : { from: short(from) };
}

function roundFeeds(feeds: Draft["feed"]): TestInput["feed"] {
  return (
    feeds && Object.fromEntries([...feeds].map(([name, numbers]) => [name, numbers.map((part) => round(part, 4))]))
  );
}

/** Plays the drafts, and keeps only the inputs that change something. */
function condense(drafts: readonly Draft[], graph: Graph, seed: number): TestInput[] {
  const player = new TestPlayer(graph.createInstance({ seed }));
  const { instance } = player;
  const changes = ([name, value]: [string, Literal]) =>
    !isSame(value, instance.get(name)) || (value === true && graph.parameters.get(name)?.type === "trigger");
  let placement: readonly number[] = [...instance.live().subarray(PLACEMENT, PLACEMENT + PLACEMENT_SIZE)];
  const heedsRepeats = graph.program.registry.world.placeListeners.length > 0;
  const ifMoved = (to: readonly number[] | undefined, hasPlayed: boolean) =>
    !to || (isSame(to, placement) && !(heedsRepeats && hasPlayed)) ? undefined : (placement = to);
  const ifAny = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
  let ground: readonly GroundAnswer[] = [];
  const inputs = drafts.flatMap((draft, index) => {
    const set = ifAny([...draft.set].filter(changes));
    const answers = ifAny(draft.ground.map(roundAnswer));
    const input = {
      dt: draft.dt === drafts[index - 1]?.dt ? undefined : draft.dt,
      set: set && Object.fromEntries(set),
      calls: ifAny(draft.calls),
      place: ifMoved(draft.place, index > 0),
      placeAfter: ifMoved(draft.placeAfter, true),
      feed: roundFeeds(draft.feed),
      feedAfter: roundFeeds(draft.feedAfter),
      ground: !answers || isSame(answers, ground) ? undefined : (ground = answers),
    };
    player.play(input, []);
    return Object.values(input).some((value) => value !== undefined) ? [{ frame: index + 1, ...input }] : [];
  });
  instance.dispose();
  return inputs;
}

/**
 * Makes a test of a recording's inputs, which expects what `graph` does with them. Its frames count from 1, and each is
 * posed. It starts from a new instance, so a part that begins in mid-play takes the parameters and states of that moment,
 * but not its clocks; and it leaves out all up to the last `restore`. Inputs that the graph has no name for are dropped.
 */
export function createTest(recording: Recording, graph: Graph, options: TestOptions): RecordedTest {
  const { to = recording.lastFrame, poseEvery = 60 } = options;
  if (!Number.isInteger(poseEvery) || poseEvery < 1)
    throw new RangeError(`poseEvery cannot be ${quote(poseEvery)}. Pass a whole number, 1 or more.`);
  const first = options.from ?? recording.firstFrame;
  if (first > to && to > 0) throw new RangeError(`A test cannot run from frame ${first} back to ${to}. Swap the two.`);
  const from = afterLastRestore(recording, first, to);
  const { instance: start } = standBefore(recording, from);
  const seed = start.live()[RANDOM] | 0;
  const opening = [...settingsOf(start), ...callsToReach(start)];
  start.dispose();
  const drafts = draftFrames(takenBy(graph, [...opening, ...inputsOf(recording, from, to)], options));
  const inputs = condense(drafts, graph, seed);
  const settings = { graph: options.graph, seed, frames: drafts.length, poseEvery, tolerances: defaultTolerances };
  return updateTest({ ...settings, inputs, expect: [] }, graph);
}
