import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
import { between, SEEDED } from "../../testing/arbitraries.ts";
import {
  anyDirection,
  apart,
  biped,
  legJoints,
  node,
  playControlled,
  plus,
  times,
  vectorParameter,
} from "../../testing/controllers.ts";
import { expectNear, jointOf, motion, positionOf } from "../../testing/graphs.ts";
import { about, degreesBetween, turn } from "../../testing/pose-model.ts";
import { groundOf, walks } from "../../testing/walking.ts";

const mannequin = await readGltf(readFileSync("public/samples/mannequin.glb"));
const strides = fc.constantFrom(2, 4);

/** The gaps between two characters that are steered alike, of which one is posed only in every few updates. */
function gapsOf(graph, every, frames, steer, gapOf) {
  const [always, seldom] = [graph.createInstance(), graph.createInstance()];
  const gaps = [];
  for (let frame = 0; frame < frames; frame++) {
    for (const hero of [always, seldom]) steer(hero, frame);
    always.localPose();
    if (frame % every === 0) gaps.push(gapOf(always, seldom));
  }
  return gaps;
}
const largestGap = (...run) => Math.max(...gapsOf(...run));

const looking = (followSpeed) =>
  playControlled(
    biped,
    { out: node("look-at", { node: "head", followSpeed }, { pose: "bind.pose", goalPos: "p.goal" }) },
    { parameters: { goal: vectorParameter() } },
  ).graph;
const headsApart = (a, b) => degreesBetween(jointOf(a, "head").r, jointOf(b, "head").r);

test("LookAt turns to each new goal by the same curve, however often it is posed, with uneven steps and empty ones", () => {
  const alike = (every, speed, goals, steps) => {
    const steer = (hero, frame) => {
      hero.set("goal", plus([0, 1.6, 0.1], times(goals[Math.ceil(frame / 12)], 3)));
      hero.update(steps[frame % steps.length]);
    };
    expect(largestGap(looking(speed), every, 48, steer, headsApart)).toBeLessThan(0.1);
  };
  const goals = fc.array(anyDirection, { minLength: 5, maxLength: 5 });
  const steps = fc.array(fc.oneof(fc.constant(0), between(0.005, 0.04)), { minLength: 1, maxLength: 5 });
  fc.assert(fc.property(strides, between(0.05, 1), goals, steps, alike), { ...SEEDED, numRuns: 60 });
});

test("LookAt leads a moving goal by no more than that moves in half of the skipped updates", () => {
  const alike = (every, speed, degreesASecond) => {
    const steer = (hero, frame) => {
      hero.set("goal", turn(about([0, 1, 0], (degreesASecond * frame) / 60), [0, 1.6, 3]));
      hero.update(1 / 60);
    };
    const lead = (degreesASecond * (every - 1)) / 2 / 60;
    expect(largestGap(looking(speed), every, 90, steer, headsApart)).toBeLessThan(lead + 0.05);
  };
  fc.assert(fc.property(strides, between(0.05, 1), between(10, 120), alike), { ...SEEDED, numRuns: 30 });
});

test("a standing character's feet and hip ease to new ground by the same curve", () => {
  const { graph } = playControlled(biped, { out: node("footplant-ik", legJoints, { pose: "bind.pose" }) });
  const alike = (every, heights) => {
    const steer = (hero, frame) => {
      hero.ground = groundOf({ height: (x) => (x > 0 ? heights[Math.ceil(frame / 12)] : 0) });
      hero.update(1 / 60);
    };
    const gapOf = (a, b) =>
      Math.max(...["hip", "leftFoot"].map((name) => apart(positionOf(a, name), positionOf(b, name))));
    expect(largestGap(graph, every, 48, steer, gapOf)).toBeLessThan(1e-3);
  };
  const heights = fc.array(between(-0.3, 0.3), { minLength: 5, maxLength: 5 });
  fc.assert(fc.property(strides, heights, alike), { ...SEEDED, numRuns: 40 });
});

test("a walking character's feet and hip stay close, on slopes and stairs", () => {
  const joints = { hip: "hips", leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R" };
  const nodes = { walk: motion("Walk"), out: node("footplant-ik", joints, { pose: "walk.pose" }) };
  const { graph } = playControlled(mannequin, nodes, { rootMotion: { joint: "root" } });
  const alike = (every, { terrain, heading, floor = terrain.height }, start) => {
    const r = about([0, 1, 0], heading);
    const steer = (hero, frame) => {
      const [x, , z] = turn(r, [0, 0, start + (1.4 * frame) / 60]);
      hero.ground = groundOf(terrain);
      hero.update(1 / 60);
      hero.place([x, floor(x, z), z], r);
    };
    const gapOf = (a, b) =>
      Math.max(...["hips", "foot.L", "foot.R"].map((each) => apart(positionOf(a, each), positionOf(b, each))));
    const gaps = gapsOf(graph, every, 150, steer, gapOf);
    // A stair's edge is found up to three updates late, so for a moment a swinging foot is off by part of its 15 cm.
    const isStairs = terrain.normal[1] === 1;
    expect(Math.max(...gaps)).toBeLessThan(isStairs ? 0.12 : 0.02);
    expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(isStairs ? 0.03 : 0.01);
  };
  fc.assert(fc.property(strides, fc.constantFrom(...walks), between(0, 0.3), alike), { ...SEEDED, numRuns: 80 });
});

test("a lock that ends and starts again between two poses takes a new foothold", () => {
  const events = [
    { name: "leftFootLock", time: 0.05, end: 0.3 },
    { name: "leftFootLock", time: 0.6, end: 0.9 },
  ];
  const out = node("footplant-ik", { ...legJoints, legBlendSpeed: 10 }, { pose: "clip.pose" });
  const hero = playControlled(biped, { clip: motion("sway"), out }, { clips: { sway: { events } } });
  for (let step = 1; step <= 7; step++) {
    hero.update(0.1);
    if (step === 1) hero.localPose();
  }
  expectNear(positionOf(hero, "leftFoot")[2], 0.2 * 0.7, 1e-4);
});
