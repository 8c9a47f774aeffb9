import { describe, expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import { controllers } from "../../controllers.ts";
import { compile } from "../../index.ts";
import { apart, node, plus, times, vectorParameter } from "../../testing/controllers.ts";
import { documentOf, expectNear, motion, playTolerantly, tree } from "../../testing/graphs.ts";
import { after, go, machine } from "../../testing/machines.ts";
import { about, degreesBetween, product, turn } from "../../testing/pose-model.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const yaw = (degrees) => about([0, 1, 0], degrees);
// biome-ignore format: One clip to a line.
const rig = dialRig({
  still: dialClip(1),
  walk: dialClip(1, { travel: 1 }),
  lunge: { "root.t": [[0, [0, 0, 0]], [0.3, [0, 0, 0]], [0.5, [0, 0, 1.6]], [0.7, [0, 0, 2]], [1, [0, 0, 2]]] },
  vault: { "root.t": [[0, [0, 0, 0]], [0.2, [0, 0, 0.3]], [0.5, [0.3, 1.2, 1]], [0.7, [0, 0.8, 2]], [1, [0, 0.8, 2]]], "root.r": [[0, yaw(0)], [0.7, yaw(70)], [1, yaw(70)]] },
});
const events = [{ name: "warp", time: 0.11, end: 0.73 }];
const settings = {
  rootMotion: { joint: "root" },
  parameters: { at: vectorParameter(), facing: vectorParameter(), on: true },
  clips: { still: { events }, lunge: { events }, vault: { events, captureHeight: true } },
};
const once = (clip) => motion(clip, { loop: false });
const warp = (attributes = {}, inputs = {}) =>
  node("motion-warp", attributes, {
    pose: "clip.pose",
    targetPos: "p.at",
    targetFacing: "p.facing",
    enabled: "p.on",
    ...inputs,
  });
const playing = (nodes, clips = {}) =>
  compile(documentOf(nodes, { ...settings, clips: { ...settings.clips, ...clips } }), rig, {
    nodes: controllers,
  }).createInstance();

/** Moves a character by its root motion, as a game does. No pose is asked for. */
function follow(hero, { target, rate = 60, seconds = 1, t = [0, 0, 0], r = yaw(0), scale = 1, placeEvery = 1 }) {
  const path = [];
  for (let frame = 1; frame <= Math.round(seconds * rate); frame++) {
    const [at, degrees] = target(frame / rate);
    hero.set("at", at);
    hero.set("facing", turn(yaw(degrees), [0, 0, 1]));
    if (frame % placeEvery === 1 % placeEvery) hero.place(t, r, scale);
    hero.update(1 / rate);
    t = plus(t, turn(r, times(hero.rootMotion.t, scale)));
    r = product(r, hero.rootMotion.r);
    path.push(t);
  }
  return { t, r, path };
}

function expectOn({ t, r }, [at, degrees]) {
  expect(apart(t, at)).toBeLessThan(0.001);
  expect(degreesBetween(r, yaw(degrees))).toBeLessThan(0.1);
}

test("a character that is put back where it was last placed lands from there", () => {
  const goal = [[1, 0, 3], 20];
  const hero = playing({ clip: once("lunge"), out: warp() });
  follow(hero, { target: () => goal, seconds: 0.45, placeEvery: 1000 });
  expectOn(follow(hero, { target: () => goal, seconds: 0.55 }), goal);
});

describe.each([24, 60, 144])("at %i updates a second", (rate) => {
  test.each(["lunge", "vault", "still"])("%s ends on its target from any heading and at any scale", (clip) => {
    for (let heading = 0; heading < 360; heading += 45) {
      const goal = [[11.5, 1.4, -3], 40];
      const start = { t: [10, 1, -5], r: yaw(heading), scale: 1 + heading / 360 };
      expectOn(follow(playing({ clip: once(clip), out: warp() }), { rate, target: () => goal, ...start }), goal);
    }
  });

  test.each(["lunge", "vault", "still"])("%s ends on a target that moves and turns", (clip) => {
    const target = (time) => [[3 * time - 1, 0, 1.5 + time], 100 * time];
    const seconds = Math.ceil(0.73 * rate) / rate;
    expectOn(follow(playing({ clip: once(clip), out: warp() }), { rate, target, seconds }), target(seconds));
  });

  const goal = [[-1, 0, 3.5], -50];
  const fadingInto = (lunge) =>
    machine({ walk: motion("walk"), lunge }, [go("walk", "lunge", [after(0.21)], { duration: 0.4 })]);
  const warped = tree({ clip: once("lunge"), out: warp() });
  const leaving = [go("lunge", "still", [], { exitTime: 0.4, duration: 0.4 })];
  const halved = node(
    "blend-two",
    { eventFilterMode: "both-nodes" },
    { pose1: "a.pose", pose2: "b.pose", weight: 0.5 },
  );
  test.each([
    [
      "inside a state that fades out",
      { out: machine({ lunge: warped, still: motion("still", { emitEvents: false }) }, leaving) },
    ],
    ["before a blend", { a: once("still"), b: warped, out: halved }],
    ["inside a state that fades in", { out: fadingInto(tree({ clip: once("lunge"), out: warp() })) }],
    ["after a state machine", { clip: fadingInto(once("lunge")), out: warp() }],
  ])("it lands %s", (_, nodes) => {
    expectOn(follow(playing(nodes), { rate, target: () => goal, seconds: 1.5 }), goal);
  });

  test("it lands a Slot's clip each time, even if the range runs into the fade-out", () => {
    const clip = node("slot", { clips: [{ clip: "lunge" }] }, { pose: "idle.pose" });
    const hero = playing(
      { idle: motion("still"), clip, out: warp({ event: "dash" }) },
      { lunge: { events: [{ name: "dash", time: 0, end: 1 }] } },
    );
    let placement = {};
    for (const each of [goal, [[2, 0, 2], 170]]) {
      hero.play("clip", "lunge", { speed: 1.3, fadeOut: 0.5 });
      placement = follow(hero, { rate, target: () => each, ...placement });
      expectOn(placement, each);
    }
  });

  test("it stops short of a far target, at the clip's distance and Max Stretch", () => {
    const hero = playing({ clip: once("lunge"), out: warp({ maxStretch: 0.5 }) });
    expectOn(follow(hero, { rate, target: () => [[30, 0, 40], 0] }), [[1.5, 0, 2], 0]);
  });

  test("the clip's own motion carries on from the target, even if the game seldom places the character", () => {
    const hero = playing({ clip: once("walk"), out: warp() }, { walk: { events } });
    expectOn(follow(hero, { rate, target: () => [[1, 0, 2], 90], placeEvery: 4 }), [[1.27, 0, 2], 90]);
  });
});

test("a longer lunge keeps its clip's timing, and is drawn along the path that it takes", () => {
  const hero = playing({ clip: once("lunge"), out: warp() });
  const { path } = follow(hero, { target: () => [[0, 0, 4], 0], seconds: 0.5 });
  expectNear(path[16], [0, 0, 0], 0.01);
  expectNear(path[29], [0, 0, 3.2], 0.02);
  const { points } = inspectNode(hero, "out").guides.find(({ kind }) => kind === "chain");
  expectNear([...points[0], ...points.at(-1)], [...path[29], 0, 0, 4]);
});

test("a target that jumps in the last update does not take the character with it", () => {
  const target = (time) => [[time > 0.72 ? 4 : 0, 0, 2], 0];
  expect(follow(playing({ clip: once("lunge"), out: warp() }), { target }).t[0]).toBeLessThan(0.4);
});

test.each([
  ["Enabled off", warp({}, { enabled: false }), [[0, 0.8, 2], 70]],
  ["no facing", warp({}, { targetFacing: [0, 0, 0] }), [[1, 2, 3], 70]],
  [
    "no position",
    node("motion-warp", {}, { pose: "clip.pose", targetFacing: [Math.tan((70 * Math.PI) / 180), 0, 1] }),
    [[0, 0.8, 2], 70],
  ],
  ["Ignore Height", warp({ ignoreHeight: true }), [[1, 0.8, 3], 10]],
])("with %s, that part is left to the clip", (_, out, expected) => {
  expectOn(follow(playing({ clip: once("vault"), out }), { target: () => [[1, 2, 3], 10] }), expected);
});

test("with no weight it steers nothing, even if its clip plays through another branch", () => {
  const out = node("blend-two", {}, { pose1: "clip.pose", pose2: "warped.pose", weight: 0 });
  expectOn(follow(playing({ clip: once("lunge"), warped: warp(), out }), { target: () => [[1, 0, 3], 40] }), [
    [0, 0, 2],
    0,
  ]);
});

test("it warns if only another branch has its range", () => {
  const out = node("blend-two", {}, { pose1: "other.pose", pose2: "warped.pose" });
  const nodes = { other: once("lunge"), clip: once("walk"), warped: warp(), out };
  expect(playTolerantly(rig, nodes, settings).problems).toEqual(["warning unknown-event"]);
});

test("a snapshot from the middle of a warp replays bit for bit in another graph", () => {
  const [hero, twin] = [0, 1].map(() => playing({ clip: once("vault"), out: warp({ maxStretch: 0.2 }) }));
  const target = (time) => [[time, 1, 3], 120];
  const { t, r } = follow(hero, { target, seconds: 0.4 });
  twin.restore(hero.snapshot());
  expect(follow(twin, { target, t, r })).toEqual(follow(hero, { target, t, r }));
});
