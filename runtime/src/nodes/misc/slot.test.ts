import { expect, test } from "vitest";
import { expectNear, motion, play, run, STEPS, tree } from "../../testing/graphs.ts";
import { dial, go, largestStep, machine, playMachine, trace } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({
  base: dialClip(4, { travel: 4 }),
  wave: dialClip(1, { mark: 1, travel: 3 }),
  bow: dialClip(1, { mark: -1 }),
});
const nodes = {
  base: motion("base"),
  out: {
    type: "slot",
    attributes: { clips: [{ clip: "wave" }, { clip: "bow" }], fadeIn: 0.2, fadeOut: 0.4 },
    inputs: { pose: "base.pose" },
  },
};
const settings = {
  rootMotion: { joint: "root" },
  masks: { upper: { dial: 0.5 } },
  clips: { wave: { events: [{ name: "last", time: 1 }] } },
};
const mark = (hero) => dial(hero)[1];

function playing(clip, options) {
  const hero = play(rig, nodes, settings);
  hero.play("out", clip, options);
  return hero;
}

test("a clip fades in, and fades out as it ends, over an input that keeps running", () => {
  const hero = playing("wave");
  expectNear(trace(hero, 11, 0.1, mark), [0.5, 1, 1, 1, 1, 1, 0.75, 0.5, 0.25, 0, 0]);
  expectNear(dial(hero), [1.1, 0]);
});

test.each(STEPS)("it fires the clip's events and then reports that it finished, once, in steps of %f", (dt) => {
  expect(run(playing("wave"), 3, dt).names).toEqual(["last", "wave finished"]);
});

test("code chooses the fades, the speed and a mask, which also decides whose root motion counts", () => {
  const masked = playing("wave", { fadeIn: 0, fadeOut: 0, speed: 0.5, mask: "upper" });
  expectNear(run(masked, 1).t, [0, 0, 1]);
  expectNear(dial(masked), [0.75, 0.5]);
  expectNear(run(playing("wave", { fadeIn: 0, fadeOut: 0 }), 0.5).t, [0, 0, 1.5]);
});

test("a clip that is stopped or replaced is reported as interrupted, and nothing pops", () => {
  const stopped = playing("wave");
  run(stopped, 0.3);
  stopped.stop("out", 0.2);
  expect(run(stopped, 0.1).names).toEqual(["wave interrupted"]);
  expectNear(mark(stopped), 0.5);
  expect(run(stopped, 2).names).toEqual([]);

  const replaced = playing("wave");
  const heard = [];
  const read = (hero) => {
    heard.push(...hero.events.map(({ name, kind }) => `${name} ${kind}`));
    return mark(hero);
  };
  const marks = trace(replaced, 120, 1 / 60, read, (update) => update === 20 && replaced.play("out", "bow"));
  expect(heard).toEqual(["wave interrupted", "bow finished"]);
  // A cubic over 12 updates covers the gap of 2 at one and a half times its mean rate at most.
  expect(largestStep(marks)).toBeLessThanOrEqual((1.5 * 2) / 12);
  expectNear(Math.min(...marks), -1);
});

test("a clip whose state is left, or is not active, is reported as interrupted", () => {
  const root = machine({ talk: tree(nodes), rest: motion("base") }, [go("talk", "rest", "leave", { duration: 0 })]);
  const hero = playMachine(rig, root, { parameters: { leave: false } });
  hero.play("talk/out", "wave");
  run(hero, 0.2);
  hero.set("leave", true);
  expect(run(hero, 2).names).toEqual(["wave interrupted"]);
  hero.play("talk/out", "bow");
  expect(run(hero, 2).names).toEqual(["bow interrupted"]);
});

test.each([
  [["otu", "wave"], /no Slot node "otu".*"out"/],
  [["out", "base"], /does not list the clip "base"/],
  [["out", "wave", { mask: "uper" }], /no mask "uper".*"upper"/],
  [["out", "wave", { speed: 0 }], /above 0/],
  [["out", "wave", { fadeIn: Number.NaN }], /cannot last NaN/],
])("play(%j) throws and changes nothing", (given, message) => {
  const hero = play(rig, nodes, settings);
  const before = hero.snapshot();
  expect(() => hero.play(...given)).toThrow(message);
  expect(hero.snapshot()).toEqual(before);
});
