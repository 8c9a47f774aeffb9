import { describe, expect, test } from "vitest";
import { inspectBlendSpace, inspectNode } from "../../authoring.ts";
import { expectNear, jointOf, play, playTolerantly, run, STEPS, weightsOf } from "../../testing/graphs.ts";
import { about, IDENTITY } from "../../testing/pose-model.ts";
import { dialClip, dialRig, ramp } from "../../testing/rigs.ts";

const rig = dialRig({
  idle: dialClip(4),
  walk: dialClip(1, { travel: 1.5 }),
  run: dialClip(0.8, { travel: 3.2 }),
  climb: { "root.t": ramp(2, [0, 0, 0], [-3, 12, 4]), "root.r": ramp(2, IDENTITY.r, about("y", 90)) },
  instant: { "dial.t": [[0, [0, 7, 0]]] },
});
const steps = (name) => ({ events: [{ name, time: 0.25 }] });
const settings = {
  parameters: { x: 0 },
  rootMotion: { joint: "root" },
  clips: { idle: steps("breath"), walk: steps("step"), run: steps("stride") },
};
const space = (clips, attributes = {}) => ({
  out: { type: "blend-space-1d", attributes: { clips, evaluator: "move-speed", ...attributes }, inputs: { x: "p.x" } },
});
const gaits = [{ clip: "run" }, { clip: "idle" }, { clip: "walk" }];
const withFreeIdle = gaits.map(({ clip }) => ({ clip, synced: clip !== "idle" }));
const phasesOf = (hero) => inspectNode(hero, "out").clips.map(({ phase }) => phase);

function playAt(x, attributes, clips = gaits) {
  const hero = play(rig, space(clips, attributes), settings);
  hero.set("x", x);
  return hero;
}

describe.each(STEPS)("in steps of %f", (dt) => {
  test("a walk and a run at equal weight share their phase for a minute, in cycles of 0.9 s", () => {
    const hero = playAt(2.75);
    for (let step = 1; step * dt <= 60; step++) {
      hero.update(dt);
      const [walk, running] = phasesOf(hero);
      const drift = walk - (step * dt) / 0.9;
      expectNear([running, drift], [walk, Math.round(drift)]);
    }
  });

  test("the speed that it reports is the speed that it travels at, and not the parameter", () => {
    const hero = playAt(2.75);
    const speed = (1.5 + 3.2) / 2 / 0.9;
    expectNear([run(hero, 9, dt).t[2] / 9, inspectNode(hero, "out").travelSpeed], [speed, speed]);
  });

  test("standing still fires no footsteps", () => {
    const hero = playAt(0, { eventFilterMode: "all-currently-active-motions" });
    expect(run(hero, 10, dt).names).toEqual(["breath", "breath", "breath"]);
  });

  test("after a long unsynced idle, a sweep brings no doubled event and no burst", () => {
    const hero = playAt(0, { eventFilterMode: "all-currently-active-motions" }, withFreeIdle);
    run(hero, 30, dt);
    let footsteps = 0;
    for (let time = dt / 2; time < 6; time += dt) {
      hero.set("x", 1.5 * Math.sin((time * Math.PI) / 6));
      const { names } = run(hero, dt, dt);
      expect(names).toEqual([...new Set(names)]);
      footsteps += names.filter((name) => name === "step").length;
    }
    expect(footsteps).toBe(6);
  });

  test("an unsynced sample keeps its own time, and has no say in the tempo", () => {
    const hero = playAt(0.75, {}, withFreeIdle);
    run(hero, 1.5, dt);
    expectNear(phasesOf(hero), [1.5 / 4, 0.5]);
  });

  test("with sync off, every clip runs at speed 1, even with no weight", () => {
    const hero = playAt(0, { syncMode: "disabled" });
    run(hero, 1.5, dt);
    hero.set("x", 2);
    hero.update(0);
    expectNear(phasesOf(hero), [0.5, 0.7 / 0.8]);
  });
});

test.each([
  ["move-speed", 6.5],
  ["travel-distance", 13],
  ["front-back-velocity", 2],
  ["left-right-velocity", 1.5],
  ["travel-direction", Math.atan2(3, 4)],
  ["travel-slope", Math.atan2(12, 5)],
  ["turn-angle", -Math.PI / 2],
  ["turn-speed", -Math.PI / 4],
])("the evaluator %s gives %f, and 0 for a clip of no length", (evaluator, expected) => {
  const { graph } = play(rig, space([{ clip: "climb" }, { clip: "instant" }], { evaluator }), settings);
  expectNear(
    inspectBlendSpace(graph, "out").samples.flatMap(({ position }) => position),
    [expected, 0],
  );
});

test("a typed position overrides the measured one", () => {
  expect(weightsOf(playAt(2, {}, [{ clip: "idle" }, { clip: "walk", position: 8 }]))).toEqual({
    idle: 0.75,
    walk: 0.25,
  });
});

test.each([
  [[{ clip: "idle" }, { clip: "instant" }], "give it a velocity"],
  [[{ clip: "walk" }, { clip: "run", position: 1.5 }], "Move one of them"],
])("of %j at one position, the warning says: %s", (clips, fix) => {
  const { problems, diagnostics } = playTolerantly(rig, space(clips), settings);
  expect([problems, diagnostics[0].message]).toEqual([["warning same-position"], expect.stringContaining(fix)]);
});

test("a clip's velocity serves both the evaluators and root motion", () => {
  const hero = play(rig, space([{ clip: "idle" }]), { ...settings, clips: { idle: { velocity: [3, 0, 4] } } });
  expectNear(inspectBlendSpace(hero.graph, "out").samples[0].position, [5]);
  expectNear(run(hero, 5).t, [15, 0, 20]);
  expectNear(jointOf(hero, "root").t, [0, 0, 0]);
});

test("Play Speed scales time, Loop off holds the end, and In Place stops the travel", () => {
  expectNear(run(playAt(1.5, { playSpeed: 2 }), 2).t, [0, 0, 6]);
  expectNear(run(playAt(1.5, { loop: false }), 2).t, [0, 0, 1.5]);
  expectNear(run(playAt(1.5, { inPlace: true }), 2).t, [0, 0, 0]);
});

test("event-track sync names a clip with no markers, and syncs whole clips", () => {
  const clips = { walk: { markers: [{ name: "L", time: 0.5 }] } };
  const nodes = space([{ clip: "walk" }, { clip: "run" }], { syncMode: "event-track" });
  const { hero, problems } = playTolerantly(rig, nodes, { ...settings, clips, parameters: { x: 2.75 } });
  hero.update(0.45);
  expect(problems).toEqual(["warning no-markers"]);
  expectNear(phasesOf(hero), [0.5, 0.5]);
});
