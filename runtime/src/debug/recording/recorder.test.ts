import { describe, expect, test } from "vitest";
import { garbagePerCall, liveBytes } from "../../testing/allocation.ts";
import { motion } from "../../testing/graphs.ts";
import { dial, go, machine, playMachine } from "../../testing/machines.ts";
import { machineRig, machineSettings } from "../../testing/random-machines.ts";
import { ChunkStream, Recorder, RecordingCopy, replayEdited, Tracks } from "../index.ts";

const heroOf = (duration = 0.4, parameters = machineSettings.parameters) =>
  playMachine(machineRig, machine({ a: motion("slow"), b: motion("quick") }, [go("a", "b", "t1", { duration })]), {
    ...machineSettings,
    parameters,
  });

/** Steps of 0.1 s, with the trigger before the third. */
function recordRun(frames = 10, limits?) {
  const recorder = new Recorder(heroOf(), limits);
  for (let frame = 1; frame <= frames; frame++) {
    if (frame === 3) recorder.instance.set("t1", true);
    if (frame === 5) recorder.instance.set("x", 0.25);
    recorder.instance.update(0.1);
    recorder.instance.localPose();
  }
  return recorder;
}
const spans = (list) => list.map(({ from, to }) => [from, to]);

test("frames have times, and keep their numbers as the oldest go", () => {
  const recorder = recordRun(1000, { seconds: 20 });
  expect(recorder.lastFrame).toBe(1000);
  expect(recorder.timeOf(1000) - recorder.timeOf(recorder.firstFrame)).toBeGreaterThanOrEqual(20);
  expect(recorder.firstFrame).toBeGreaterThan(1000 - 200 - 3 * 120);
  expect(recorder.frameAt(89.95)).toBe(900);
  expect(() => recorder.replay(1)).toThrow(/no frame 1\. Pass a whole number from \d+ to 1000/);
});

test.each([{}, { seconds: Infinity, bytes: 100_000 }])("an hour stays within the limits %o", (limits) => {
  const hero = heroOf();
  const before = liveBytes();
  const recorder = new Recorder(hero, limits);
  let most = 0;
  for (let frame = 0; frame < 3600 * 60; frame++) {
    hero.set("x", frame % 7);
    hero.update(1 / 60);
    if (frame % 50 === 0) most = Math.max(most, recorder.bytes);
  }
  // A minute of a step and a set is 3600 × 64 bytes.
  const bound = limits.bytes ?? 500_000;
  expect(most).toBeLessThanOrEqual(bound);
  expect(liveBytes() - before).toBeLessThan(bound + 300_000);
  expect(recorder.timeOf(recorder.lastFrame)).toBeCloseTo(3600);
});

test("a character that is set but never updated stays within the limit too", () => {
  const recorder = new Recorder(heroOf(), { bytes: 100_000 });
  for (let call = 0; call < 50_000; call++) recorder.instance.set("x", call);
  expect(recorder.bytes).toBeLessThanOrEqual(100_000);
});

test("a steady recorded update makes no garbage", () => {
  const { instance } = new Recorder(heroOf(), { seconds: 2 });
  const position = [1.5, 0, 2.5];
  const work = () => {
    instance.set("x", 0.5);
    instance.place(position);
    instance.update(0.02);
    instance.localPose();
  };
  expect(garbagePerCall(work, 480, 60)).toBeLessThan(1);
});

test("frames of a graph that was swapped out and disposed still replay", () => {
  const recorder = recordRun(5);
  const { instance } = recorder;
  const [old, shown] = [instance.graph, dial(instance)];
  instance.swap(heroOf(1).graph);
  old.dispose();
  instance.update(0.1);
  expect(dial(recorder.replay(5))).toEqual(shown);
  expect([recorder.graphAt(5) === old, recorder.graphAt(6) === old, recorder.revision]).toEqual([true, false, 1]);
});

test("texts replay, both those that the graph knows and others, also after a restore", () => {
  const instance = heroOf(0.4, { t1: { type: "trigger" }, weapon: { type: "string", default: "axe" } });
  const recorder = new Recorder(instance);
  const saved = instance.snapshot();
  instance.set("weapon", "bow");
  for (let frame = 1; frame <= 250; frame++) {
    if (frame === 130) instance.restore(saved);
    instance.update(0.01);
  }
  expect([1, 125, 130, 250].map((frame) => recorder.replay(frame).get("weapon"))).toEqual(["bow", "bow", "axe", "axe"]);
});

test("work that is undone during a pause leaves no trace, and other work is picked up", () => {
  const recorder = recordRun(4);
  const { instance } = recorder;
  recorder.pause();
  const saved = instance.snapshot();
  instance.update(0);
  instance.restore(saved);
  recorder.resume();
  expect([recorder.lastFrame, recorder.segments.length]).toEqual([4, 1]);
  recorder.pause();
  instance.update(0.05);
  recorder.resume();
  instance.update(0.1);
  expect(dial(recorder.replay(5))).toEqual(dial(instance));
});

test("detaching leaves the instance as any other", () => {
  const recorder = recordRun(2);
  expect(() => new Recorder(recorder.instance)).toThrow("recorded already");
  recorder.detach();
  recorder.instance.update(0.1);
  expect(recorder.lastFrame).toBe(2);
  expect(Object.keys(recorder.instance)).toEqual(Object.keys(heroOf()));
});

test("tracks show the run, and follow a rewind", () => {
  const recorder = recordRun();
  const tracks = new Tracks(recorder);
  expect([tracks.update(), tracks.update()]).toEqual([true, false]);
  expect([spans(tracks.states.get("a")), spans(tracks.states.get("b"))]).toEqual([[[1, 6]], [[3, 10]]]);
  const near = (values) => values.map((value) => expect.closeTo(value));
  expect(tracks.transitions).toMatchObject([{ from: 3, to: 6, progress: near([0, 0.25, 0.5, 0.75]) }]);
  expect(tracks.clipWeights.get("quick").map(({ value }) => value)).toEqual(near([0.25, 0.5, 0.75, 1]));
  expect(spans(tracks.parameters.get("t1").filter(({ value }) => value))).toEqual([[3, 3]]);
  // "slow" has a step at 0.325 s, and travels 2 m a second.
  expect(tracks.events.find(({ clip }) => clip === "slow")).toMatchObject({ name: "step", frame: 4 });
  expect(Math.hypot(...tracks.travel[0].value)).toBeCloseTo(0.2);

  recorder.rewind(2);
  for (let frame = 3; frame <= 5; frame++) recorder.instance.update(0.1);
  tracks.update();
  expect([[...tracks.states.keys()], spans(tracks.states.get("a")), tracks.transitions]).toEqual([["a"], [[1, 5]], []]);
  expect([recorder.timeOf(5), dial(recorder.instance)[0]]).toEqual(near([0.5, 0.5]));
});

test("the same inputs play through an edited graph, by name", () => {
  const edited = heroOf(0.2, { added: 1, t1: { type: "trigger" } }).graph;
  const { recorder, skipped } = replayEdited(recordRun(), edited);
  expect([4, 5].map((frame) => recorder.replay(frame).states)).toEqual([["a", "b"], ["b"]]);
  expect([recorder.firstFrame, recorder.lastFrame]).toEqual([1, 10]);
  expect(skipped).toEqual([expect.stringContaining('no parameter "x"')]);
});

describe("a copy", () => {
  test("follows its original across segments, rewinds and dropped frames", () => {
    const recorder = recordRun(130, { seconds: 15 });
    const { instance } = recorder;
    const [stream, copy] = [new ChunkStream(recorder), new RecordingCopy()];
    const steps = [() => {}, () => recorder.rewind(4), () => Array.from({ length: 600 }, () => instance.update(0.1))];
    for (const step of steps) {
      step();
      instance.update(0.03);
      for (const chunk of stream.take()) copy.feed(structuredClone(chunk), () => instance.graph);
      expect([copy.firstFrame, copy.lastFrame]).toEqual([recorder.firstFrame, recorder.lastFrame]);
      expect(dial(copy.replay(copy.lastFrame))).toEqual(dial(instance));
    }
  });

  test.each([
    [() => null, "not an object"],
    [(chunk) => ({ ...chunk, version: 2 }), "another version"],
    [(chunk) => ({ ...chunk, offset: "1" }), '"offset" is missing or wrong'],
    [(chunk) => ({ ...chunk, offset: chunk.offset + 4 }), "does not follow"],
    [(chunk) => ({ ...chunk, fingerprint: 1 }), "another graph"],
    [(chunk) => ({ ...chunk, numbers: chunk.numbers.slice(32) }), "damaged"],
    [(chunk) => ({ ...chunk, calls: [{ call: "dispose" }] }), "calls[0] is not a call"],
    [(chunk) => ({ ...chunk, calls: [{ call: "switchTo", state: "c" }] }), 'no state "c"'],
  ])("refuses a bad chunk and loses nothing: %#", (damage, message) => {
    const recorder = recordRun(4);
    const [stream, copy] = [new ChunkStream(recorder), new RecordingCopy()];
    const feed = (chunk) => copy.feed(chunk, () => recorder.instance.graph);
    stream.take().forEach(feed);
    recorder.instance.update(0.1);
    const [next] = stream.take();
    expect(() => feed(damage(next))).toThrow(message);
    feed(next);
    expect(dial(copy.replay(5))).toEqual(dial(recorder.instance));
  });
});
