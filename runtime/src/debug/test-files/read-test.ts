import { type DocumentPath, quote, refuse } from "../../format/diagnostics.ts";
import { isObject } from "../../format/document.ts";
import { adviseName } from "../../format/nearest-name.ts";
import { composeNames } from "../../format/spelling.ts";
import { decodeText } from "../../format/text/decode-text.ts";
import { toStrictJson } from "../../format/text/strict-json.ts";
import { isPlacement, PLACEMENT_SIZE } from "../../graph/state/world.ts";
import { defaultTolerances, MOST_FRAMES, type RecordedTest, TEST_FORMAT, TEST_VERSION } from "./test-file.ts";

type Check = (value: unknown, path: DocumentPath) => void;

const that =
  (need: string, isGood: (value: unknown) => boolean): Check =>
  (value, path) => {
    if (!isGood(value)) refuse("invalid-value", `This cannot be ${quote(value)}. Write ${need}.`, path);
  };

const isNumbers = (value: unknown, count?: number): value is number[] =>
  Array.isArray(value) && value.length === (count ?? value.length) && value.every(Number.isFinite);

const text = that("a text", (value) => typeof value === "string");
const flag = that("true or false", (value) => typeof value === "boolean");
const number = that("a number", Number.isFinite);
const amount = that("a number, 0 or more", (value) => Number.isFinite(value) && (value as number) >= 0);
const numbers = (count: number) => that(`a list of ${count} numbers`, (value) => isNumbers(value, count));
const whole = (least: number, most: number) =>
  that(
    `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
  );
const literal = that(
  "a number, a flag, a text or a list of numbers",
  (value) => typeof value === "string" || typeof value === "boolean" || Number.isFinite(value) || isNumbers(value),
);
const placement = that(
  "8 numbers: a position, a quaternion, and a scale above 0",
  (value) => isNumbers(value, PLACEMENT_SIZE) && isPlacement(Float64Array.from(value)),
);

const listOf =
  (item: Check): Check =>
  (value, path) => {
    that("a list", Array.isArray)(value, path);
    for (const [index, each] of (value as unknown[]).entries()) item(each, [...path, index]);
  };

const mapOf =
  (item: Check): Check =>
  (value, path) => {
    that("an object", isObject)(value, path);
    for (const [key, each] of Object.entries(value as object)) item(each, [...path, key]);
  };

function record(required: Record<string, Check>, optional: Record<string, Check> = {}): Check {
  const checks = new Map(Object.entries({ ...required, ...optional }));
  return (value, path) => {
    mapOf((each, place) => {
      const key = String(place.at(-1));
      const check = checks.get(key);
      if (!check) refuse("unknown-key", `There is no such key. ${adviseName(key, checks.keys()).advice}`, place);
      check(each, place);
    })(value, path);
    const missing = Object.keys(required).find((key) => !Object.hasOwn(value as object, key));
    if (missing) refuse("missing-key", `The key ${quote(missing)} is missing. Add it, or record the test again.`, path);
  };
}

const move = record({ call: text, state: text });
const calls = new Map<unknown, Check>([
  ["switchTo", move],
  ["transitionTo", move],
  [
    "play",
    record(
      { call: text, slot: text, clip: text },
      { fadeIn: amount, fadeOut: amount, speed: amount, mask: text, section: text, time: amount, loop: flag },
    ),
  ],
  ["crossFade", record({ call: text, state: text }, { duration: amount, time: amount })],
  ["useClipSet", record({ call: text }, { clipSet: text, duration: amount })],
  ["jumpToSection", record({ call: text, slot: text, section: text })],
  ["linkSections", record({ call: text, slot: text, from: text }, { to: text })],
  ["stop", record({ call: text, slot: text }, { fadeOut: amount })],
]);

const call: Check = (value, path) => {
  that("an object", isObject)(value, path);
  const name = (value as { call?: unknown }).call;
  that(`one of ${[...calls.keys()].map(quote).join(", ")}`, (it) => calls.has(it))(name, [...path, "call"]);
  calls.get(name)!(value, path);
};

const byFrame =
  (last: number, keys: Record<string, Check>): Check =>
  (value, path) => {
    let previous = 0;
    const frame: Check = (each, place) => {
      whole(1, last)(each, place);
      that(`a frame after ${previous}, or merge the two entries`, (it) => (it as number) > previous)(each, place);
      previous = each as number;
    };
    listOf(record({ frame }, keys))(value, path);
  };

const feeds = mapOf(that("a list of numbers", (value) => isNumbers(value)));

const inputChecks = {
  dt: amount,
  set: mapOf(literal),
  calls: listOf(call),
  place: placement,
  placeAfter: placement,
  feed: feeds,
  feedAfter: feeds,
  ground: listOf(record({ from: numbers(3) }, { point: numbers(3), normal: numbers(3) })),
};

const resultChecks = {
  states: listOf(text),
  events: listOf(text),
  travel: numbers(4),
  centre: numbers(3),
  pose: mapOf(numbers(7)),
  morphs: mapOf(number),
  curves: mapOf(number),
};

/** Reads a `*.animgraph-test.json` file. For one that is damaged or newer, it throws an `AnimGraphError` with the place. */
export function readTest(file: string | Uint8Array): RecordedTest {
  const json = decodeText(file);
  if (json.trim() === "") refuse("not-json", "The file is empty. Record the test again.");
  const data: unknown = JSON.parse(toStrictJson(json));
  if (!isObject(data) || data.format !== TEST_FORMAT) {
    const fix = 'Name a "*.animgraph-test.json" file.';
    refuse("invalid-value", `This is not a recorded test, whose format is ${quote(TEST_FORMAT)}. ${fix}`, ["format"]);
  }
  if (typeof data.version === "number" && data.version > TEST_VERSION) {
    const fault = `This test is of version ${data.version}, and this release reads version ${TEST_VERSION}`;
    refuse("newer-version", `${fault}. Update AnimGraph.`, ["version"]);
  }
  const frames = whole(1, MOST_FRAMES);
  frames(data.frames, ["frames"]);
  record(
    {
      format: text,
      version: whole(1, TEST_VERSION),
      graph: that("the path of a graph file", (value) => typeof value === "string" && value !== ""),
      frames,
      inputs: byFrame(data.frames as number, inputChecks),
      expect: byFrame(data.frames as number, resultChecks),
    },
    {
      seed: that("a whole number", Number.isInteger),
      poseEvery: frames,
      tolerances: record({}, { position: amount, angle: amount, travel: amount, morph: amount }),
    },
  )(data, []);
  // The graph's path stays as it is typed, and names are composed as the graph's own are.
  const { graph, seed = 0, poseEvery = 60, tolerances, ...lists } = data as unknown as Partial<RecordedTest>;
  const { inputs, expect } = composeNames(lists, (message, path) => refuse("duplicate-key", message, path));
  return {
    graph: graph!.replaceAll("\\", "/"),
    seed,
    frames: data.frames as number,
    poseEvery,
    tolerances: { ...defaultTolerances, ...tolerances },
    inputs: inputs!,
    expect: expect!,
  };
}
