import { expect, test } from "vitest";
import { expectNear, jointOf, play, playTolerantly, run, STEPS } from "../../testing/graphs.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ clip: dialClip(1, { travel: 2 }) });
const settings = { parameters: { go: { type: "trigger" }, loop: false }, rootMotion: { joint: "root" } };
const send = (eventName, activate) => ({ type: "send-event", attributes: { eventName }, inputs: { activate } });

function sampler(attributes, inputs = {}) {
  const out = { type: "sample-clip", attributes: { clip: "clip", ...attributes }, inputs };
  return play(
    rig,
    { out, started: send("started", "out.onStarted"), finished: send("finished", "out.onFinished") },
    settings,
  );
}

test.each(STEPS)("a one-shot waits for Start, plays once and can start again, in steps of %f", (dt) => {
  const hero = sampler({ loop: false }, { start: "p.go" });
  expect(run(hero, 1.5, dt)).toMatchObject({ names: [], t: [0, 0, 0] });
  for (let round = 0; round < 2; round++) {
    hero.set("go", true);
    const { names, t } = run(hero, 3, dt);
    expect(names).toEqual(["started", "finished"]);
    expectNear([t[2], jointOf(hero, "dial").t[0]], [2, 1]);
  }
});

test.each(STEPS)(
  "speed and Root Motion Amount scale the travel, and each wrap raises On Started, in steps of %f",
  (dt) => {
    const { names, t } = run(sampler({ playbackSpeed: 0.5, rootMotionAmount: 3 }), 4.5, dt);
    expect(names).toEqual(["started", "started"]);
    expectNear(t, [0, 0, 13.5]);
  },
);

test("it never plays backward", () => {
  expectNear(run(sampler({}, { speed: -1 }), 1).t, [0, 0, 0]);
});

test("Loop turned on long after the end starts it once", () => {
  const hero = sampler({}, { loop: "p.loop" });
  run(hero, 5);
  hero.set("loop", true);
  expect(run(hero, 0.5).names).toEqual(["started"]);
  expectNear(jointOf(hero, "dial").t[0], 0.5);
});

test("with no clip it warns", () => {
  expect(playTolerantly(rig, { out: { type: "sample-clip" } }).problems).toEqual(["warning no-clips"]);
});
