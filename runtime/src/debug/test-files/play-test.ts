import { type DocumentPath, messageOf, refuse } from "../../format/diagnostics.ts";
import { feed } from "../../graph/instance/feed.ts";
import type { Graph, Instance } from "../../graph/instance/instance.ts";
import { MATRIX_FLOATS } from "../../rig/matrices.ts";
import { LOCAL_POSE_STRIDE } from "../../rig/pose-space.ts";
import { groundNear } from "../recording/ground-answers.ts";
import { Recorder } from "../recording/recorder.ts";
import { makeCall } from "../recording/replayer.ts";
import type { RecordedTest, TestInput, TestResult } from "./test-file.ts";

export const ANOTHER_GRAPH = 'If the test was recorded with another graph, correct its "graph" or record it again.';
const TRANSLATION = 12;

/** Adding 0 turns -0 into 0. */
export const round = (value: number, digits = 5) => Number(value.toFixed(digits)) + 0;

/** Gives an instance a test's inputs, a frame at a time. */
export class TestPlayer {
  readonly instance: Instance;
  private dt = 1 / 60;

  constructor(instance: Instance) {
    this.instance = instance;
  }

  /** `path` is the input's place in the file. */
  play(input: Partial<TestInput>, path: DocumentPath): void {
    const { instance } = this;
    const attempt = (place: DocumentPath, work: () => void) => {
      try {
        work();
      } catch (error) {
        refuse("invalid-value", `${messageOf(error)} ${ANOTHER_GRAPH}`, [...path, ...place]);
      }
    };
    for (const [name, value] of Object.entries(input.set ?? {}))
      attempt(["set", name], () => instance.set(name, value));
    for (const [index, call] of (input.calls ?? []).entries())
      attempt(["calls", index], () => makeCall(instance, call));
    if (input.place) instance.takePlacement(Float64Array.from(input.place));
    this.feed(input.feed, [...path, "feed"]);
    if (input.ground) instance.ground = groundNear(input.ground);
    instance.update((this.dt = input.dt ?? this.dt));
    if (input.placeAfter) instance.takePlacement(Float64Array.from(input.placeAfter));
    this.feed(input.feedAfter, [...path, "feedAfter"]);
    instance.localPose();
  }

  private feed(feeds: TestInput["feed"] = {}, path: DocumentPath): void {
    for (const [name, numbers] of Object.entries(feeds)) {
      if (feed(this.instance, name, Float64Array.from(numbers))) continue;
      const fault = "The graph has no ragdoll or External Pose that takes these numbers.";
      refuse("invalid-value", `${fault} ${ANOTHER_GRAPH}`, [...path, name]);
    }
  }
}

/** Yields each frame's number once the instance has played it. */
export function* framesOf(test: RecordedTest, instance: Instance): Generator<number> {
  const player = new TestPlayer(instance);
  for (let frame = 1, next = 0; frame <= test.frames; frame++) {
    const index = next;
    player.play(test.inputs[next]?.frame === frame ? test.inputs[next++]! : {}, ["inputs", index]);
    yield frame;
  }
}

export type FullResult = TestResult & Required<Pick<TestResult, "states" | "events" | "travel" | "centre">>;

export function resultOf(instance: Instance, frame: number, withPose: boolean): FullResult {
  const { joints, morphs } = instance.graph.rig;
  const matrices = instance.modelMatrices();
  const at = (joint: number, axis: number) => matrices[joint * MATRIX_FLOATS + TRANSLATION + axis]!;
  const mean = (axis: number) => joints.reduce((sum, _, joint) => sum + at(joint, axis), 0) / (joints.length || 1);
  const { t, r } = instance.rootMotion;
  const result = {
    frame,
    states: instance.states,
    events: instance.events.map(({ name, kind }) => (kind === "instant" ? name : `${name} (${kind})`)),
    travel: [...t.map((part) => round(part, 6)), round((Math.atan2(r[1], r[3]) * 360) / Math.PI, 3)],
    centre: [0, 1, 2].map((axis) => round(mean(axis))),
  };
  if (!withPose) return result;
  const [local, weights] = [instance.localPose(), instance.morphWeights()];
  const numbersOf = (joint: number) => {
    const rotation = local.subarray(joint * LOCAL_POSE_STRIDE + 3, joint * LOCAL_POSE_STRIDE + 7);
    return [at(joint, 0), at(joint, 1), at(joint, 2), ...rotation].map((part) => round(part));
  };
  const curves = instance.graph.curves.map((name) => [name, round(instance.curve(name))] as const);
  const weightsByName = morphs.map(({ name }, index) => [name, round(weights[index]!)] as const);
  return {
    ...result,
    pose: Object.fromEntries(joints.map(({ name }, joint) => [name, numbersOf(joint)])),
    morphs: morphs.length > 0 ? Object.fromEntries(weightsByName) : undefined,
    curves: curves.length > 0 ? Object.fromEntries(curves) : undefined,
  };
}

/** The test with the same inputs, expecting what this graph does now. It throws as `compareTest` does. */
export function updateTest(test: RecordedTest, graph: Graph): RecordedTest {
  const instance = graph.createInstance({ seed: test.seed });
  const expect: TestResult[] = [];
  let before: FullResult | undefined;
  try {
    for (const frame of framesOf(test, instance)) {
      const now = resultOf(instance, frame, frame % test.poseEvery === 0 || frame === test.frames);
      const ifChanged = <Key extends "states" | "travel" | "centre">(key: Key) =>
        JSON.stringify(now[key]) === JSON.stringify(before?.[key]) ? undefined : now[key];
      const events = now.events.length > 0 ? now.events : undefined;
      const news = { states: ifChanged("states"), events, travel: ifChanged("travel"), centre: ifChanged("centre") };
      if (now.pose || Object.values(news).some(Boolean)) expect.push({ ...now, ...news });
      before = now;
    }
  } finally {
    instance.dispose();
  }
  return { ...test, expect };
}

/**
 * Plays a test on a new instance, and records it, so that a tool can go to the frame of a difference. Dispose the recorder
 * and its `instance`. It throws as `compareTest` does.
 */
export function playTest(test: RecordedTest, graph: Graph): Recorder {
  const instance = graph.createInstance({ seed: test.seed });
  const recorder = new Recorder(instance, { seconds: Infinity, bytes: 256e6 });
  try {
    Array.from(framesOf(test, instance));
  } catch (error) {
    recorder.dispose();
    instance.dispose();
    throw error;
  }
  return recorder;
}
