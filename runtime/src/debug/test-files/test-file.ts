// What a `*.animgraph-test.json` file holds. It goes by names alone, so it outlives edits and releases.
import type { Literal } from "../../format/ports.ts";
import { FilledList, printJson } from "../../format/text/print-json.ts";
import type { GroundAnswer } from "../recording/ground-answers.ts";
import type { Call } from "../../graph/instance/observer.ts";

export const TEST_FORMAT = "animgraph-test";
export const TEST_VERSION = 1;
export const MOST_FRAMES = 1_000_000;

/** How far a result may be from what is expected. */
export interface Tolerances {
  /** In metres, for a joint and for the centre. */
  readonly position: number;
  /** In degrees, for a joint and for a frame's turn. */
  readonly angle: number;
  /** In metres, for a frame's root motion. */
  readonly travel: number;
  /** For a morph's weight, and for a curve. */
  readonly morph: number;
}

export const defaultTolerances: Tolerances = { position: 0.0002, angle: 0.05, travel: 0.00002, morph: 0.001 };

/** What the game does in a frame. `dt` and `ground` hold until a later frame gives others. */
export interface TestInput {
  readonly frame: number;
  readonly dt?: number;
  readonly set?: Readonly<Record<string, Literal>>;
  readonly calls?: readonly Call[];
  /** Position, rotation and scale, as 8 numbers, given before the update. */
  readonly place?: readonly number[];
  /** The same, given between the update and the pose. */
  readonly placeAfter?: readonly number[];
  /** What a ragdoll's physics answered, under ".ragdoll", and each External Pose node's pose, under its path. */
  readonly feed?: Readonly<Record<string, readonly number[]>>;
  /** The same, given between the update and the pose. */
  readonly feedAfter?: Readonly<Record<string, readonly number[]>>;
  readonly ground?: readonly GroundAnswer[];
}

/** What comes of a frame. `states`, `travel` and `centre` hold until a later frame gives others. */
export interface TestResult {
  readonly frame: number;
  readonly states?: readonly string[];
  /** Their names, followed by their kinds unless they are instants. */
  readonly events?: readonly string[];
  /** Root motion: x, y and z in metres, and the turn in degrees. */
  readonly travel?: readonly number[];
  /** The mean of the joints' positions. It finds the very frame in which the pose begins to differ. */
  readonly centre?: readonly number[];
  /** In sampled frames: each joint's position in the character's space, then its local rotation. */
  readonly pose?: Readonly<Record<string, readonly number[]>>;
  readonly morphs?: Readonly<Record<string, number>>;
  readonly curves?: Readonly<Record<string, number>>;
}

/** Inputs for a new instance, and what must come of them. Both lists are in the order of their frames. */
export interface RecordedTest {
  /** The graph's file, relative to the test's. */
  readonly graph: string;
  readonly seed: number;
  readonly frames: number;
  /** The whole pose is sampled in every so many frames, and in the last. */
  readonly poseEvery: number;
  readonly tolerances: Tolerances;
  readonly inputs: readonly TestInput[];
  readonly expect: readonly TestResult[];
}

const testKeys = ["format", "version", "graph", "seed", "frames", "poseEvery", "tolerances", "inputs", "expect"];
const inputKeys = ["frame", "dt", "set", "calls", "place", "placeAfter", "feed", "feedAfter", "ground"];
const resultKeys = ["frame", "states", "events", "travel", "centre", "pose", "morphs", "curves"];

function inOrder(keys: readonly string[], item: object): Map<string, unknown> {
  const values = new Map<string, unknown>(Object.entries(item));
  return new Map(keys.flatMap((key) => (values.get(key) === undefined ? [] : [[key, values.get(key)]])));
}

function filled(feeds: TestInput["feed"]): TestInput["feed"] {
  return feeds && Object.fromEntries(Object.entries(feeds).map(([name, numbers]) => [name, FilledList.from(numbers)]));
}

/** The text of a `*.animgraph-test.json` file. The same test always gives the same text. */
export function writeTest(test: RecordedTest): string {
  const inputs = test.inputs.map((input) =>
    inOrder(inputKeys, { ...input, feed: filled(input.feed), feedAfter: filled(input.feedAfter) }),
  );
  const expect = test.expect.map((result) => inOrder(resultKeys, result));
  return printJson(inOrder(testKeys, { ...test, format: TEST_FORMAT, version: TEST_VERSION, inputs, expect }));
}
