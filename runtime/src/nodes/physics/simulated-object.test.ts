import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import { garbagePerCall, liveBytes } from "../../testing/allocation.ts";
import { between } from "../../testing/arbitraries.ts";
import {
  anyChain,
  anyPlacement,
  apart,
  AT_ORIGIN,
  lengthsOf,
  minus,
  node,
  playControlled,
  rigAt,
} from "../../testing/controllers.ts";
import { expectNear, playTolerantly, positionOf } from "../../testing/graphs.ts";
import { about, unit } from "../../testing/pose-model.ts";

const G = 9.81;
const DEGREES = 180 / Math.PI;
const line = (count, step) =>
  Array.from({ length: count }, (_, index) => ({
    name: `j${index}`,
    parent: index > 0 ? `j${index - 1}` : "body",
    position: step.map((part) => part * index),
  }));
const rigOf = (joints) => rigAt([{ name: "body", position: [0, -1, 0] }, ...joints]);
const stick = rigOf(line(2, [0.5, 0, 0]));
const tail = rigOf(line(5, [0, 0, -0.12]));
const springy = { stiffness: 100, damping: 0.1 };

function swing(rig, chain, more = {}, inputs = {}, settings = {}) {
  const attributes = { chains: [{ root: "j0", ...chain }], ...more };
  const hero = playControlled(
    rig,
    { out: node("simulated-object", attributes, { pose: "bind.pose", ...inputs }) },
    settings,
  );
  frame(hero, 0);
  return hero;
}

function frame(hero, dt, placement?) {
  if (placement) hero.place(placement.t, placement.r, placement.s);
  hero.update(dt);
  return [...hero.localPose()];
}

function wait(hero, seconds) {
  for (let count = 0; count < seconds * 10; count++) frame(hero, 0.1);
  return hero;
}

const droop = (hero, name = "j1") => Math.asin(-unit(positionOf(hero, name))[1]) * DEGREES;

/** Sets off at a run, weaving, bobbing and turning. */
const weaving = (speed, pace) => (time) => ({
  t: [
    0.3 * (1 - Math.cos(pace * time)),
    0.03 * (1 - Math.cos(3 * pace * time)),
    speed * (time - Math.sin(2 * time) / 2),
  ],
  r: about([0, 1, 0], 30 * (1 - Math.cos(pace * time))),
  s: 1,
});

test("a spring sags until it balances gravity: tan θ = g / (k·L), with each factor multiplying", () => {
  const sag = (k, g = G) => Math.atan(g / (k * 0.5)) * DEGREES;
  expectNear(droop(wait(swing(stick, springy), 3)), sag(100), 0.01);
  const scaled = swing(stick, { ...springy, gravityFactor: 0.5 }, { gravityFactor: 3 }, { stiffnessFactor: 2 });
  expectNear(droop(wait(scaled, 3)), sag(200, 1.5 * G), 0.01);
  expectNear(droop(wait(swing(stick, springy, { overrides: [{ joint: "j1", stiffness: 50 }] }), 3)), sag(50), 0.01);
  const ear = wait(swing(stick, { ...springy, root: "j1", tipLength: 0.5 }), 3);
  expectNear(inspectNode(ear, "out").guides[1].center[1], -0.5 * Math.sin(sag(100) / DEGREES), 1e-4);
});

test("a loose bone is a pendulum, of period 2π·√(L / g)", () => {
  const hero = swing(rigOf(line(2, [0.03, -0.4, 0])), { damping: 0 });
  const crossings = [];
  for (let count = 0, last = 1; crossings.length < 5 && count < 600; count++) {
    frame(hero, 0.01);
    const side = Math.sign(positionOf(hero, "j1")[0]);
    if (side !== last) crossings.push(count * 0.01);
    last = side;
  }
  expectNear((crossings[4] - crossings[0]) / 2, 2 * Math.PI * Math.sqrt(Math.hypot(0.03, 0.4) / G), 0.01);
});

test("a cone limits each bend, and a pinned joint stays with the animation", () => {
  const rope = wait(swing(tail, { damping: 0.2, coneLimit: 15 }), 3);
  const slope = (from, to) => Math.asin(-unit(minus(positionOf(rope, to), positionOf(rope, from)))[1]) * DEGREES;
  expectNear([slope("j0", "j1"), slope("j1", "j2"), slope("j2", "j3")], [15, 30, 45], 0.5);
  const pinned = wait(swing(tail, { damping: 0.2 }, { overrides: [{ joint: "j1", pinned: true }] }), 3);
  expectNear(positionOf(pinned, "j1"), [0, 0, -0.12]);
  expect(positionOf(pinned, "j2")[1]).toBeLessThan(-0.1);
});

test.each([
  ["sphere", { joint: "j0", offset: [0.5, -0.3, 0] }],
  ["capsule", { joint: "body", offset: [0.5, 0.7, -2], endJoint: "j0", endOffset: [0.5, -0.3, 1] }],
])("a joint comes to rest on a %s, unless tags or Collisions say otherwise", (kind, shape) => {
  const colliders = [{ ...shape, radius: 0.15, tag: "hip" }];
  const rest = (chain, more) => wait(swing(stick, { damping: 0.1, ...chain }, { colliders, ...more }), 3);
  const hero = rest({ radius: 0.05, colliderTags: "hip" });
  expectNear(apart(positionOf(hero, "j1"), [0.5, -0.3, 0]), 0.2, 1e-3);
  expect(inspectNode(hero, "out").guides).toMatchObject([
    { kind: "sphere" },
    { kind: "sphere", radius: 0.05, center: positionOf(hero, "j1").map((part) => expect.closeTo(part, 5)) },
    { kind: "chain", points: { length: 2 } },
    { kind, radius: 0.15 },
  ]);
  expectNear(droop(rest({}, { collisions: false })), 60, 0.01);
  expectNear(
    droop(rest({ colliderTags: "head" }, { colliders: [...colliders, { joint: "body", tag: "head" }] })),
    60,
    0.01,
  );
});

test("friction slows a joint that slides off a collider", () => {
  const colliders = [{ joint: "j1", offset: [0, -0.3, 0.05], radius: 0.28 }];
  const slid = (friction) => -positionOf(wait(swing(stick, { friction }, { colliders }), 0.4), "j1")[2];
  expect(slid(1)).toBeLessThan(slid(0) / 3);
});

test("on a moving character, tips agree within 1 cm at 30, 60 and 144 updates a second", () => {
  const swings = [];
  const property = fc.property(
    between(40, 500),
    between(0.03, 0.2),
    between(0, 2),
    between(1, 4),
    (stiffness, damping, speed, pace) => {
      const path = weaving(speed, pace);
      const [slow, usual, fast] = [30, 60, 144].map((rate) => {
        const hero = swing(tail, { stiffness, damping });
        const tips = [];
        for (let count = 1; count <= 3 * rate; count++) {
          frame(hero, 1 / rate, path(count / rate));
          if (count % (rate / 6) === 0) tips.push(positionOf(hero, "j4"));
        }
        return tips;
      });
      const gaps = usual.flatMap((tip, at) => [apart(tip, slow[at]), apart(tip, fast[at]), apart(slow[at], fast[at])]);
      expect(Math.max(...gaps)).toBeLessThan(0.01);
      swings.push(Math.max(...usual.map((tip) => apart(tip, usual[0]))));
    },
  );
  fc.assert(property, { seed: 9, numRuns: 20 });
  expect(Math.max(...swings)).toBeGreaterThan(0.1);
});

test("between substeps it moves evenly, without stairs", () => {
  const hero = swing(stick, { coneLimit: 180 });
  const angles = Array.from({ length: 24 }, () => (frame(hero, 1 / 240), droop(hero)));
  const steps = angles.slice(1).map((angle, at) => angle - angles[at]);
  for (const [at, step] of steps.slice(1).entries()) expectNear(step / steps[at], 1, 0.1);
});

const anyStep = fc.constantFrom(0, 1e-12, 1 / 144, 1 / 60, 0.1, 3, 1e300);
const anyRun = fc.array(fc.tuple(anyStep, fc.option(anyPlacement, { freq: 2 })), { minLength: 8, maxLength: 8 });
const anyFactor = fc.constantFrom(1, 0, -5, 1e308, -1e308);
const anySettings = fc.record({
  stiffness: fc.constantFrom(0, 100, 10_000),
  damping: between(0, 1),
  mass: fc.constantFrom(0.001, 1, 1000),
  coneLimit: fc.constantFrom(0, 60, 180),
  tipLength: fc.constantFrom(0, 0.1),
});
const around = { colliders: [{ joint: "j1" }, { joint: "j0", endJoint: "j2" }] };

test("on any rig and at any step it keeps bone lengths, gives no NaN, and replays from a snapshot bit for bit", () => {
  const factors = fc.record({ stiffnessFactor: anyFactor, gravityFactor: anyFactor, dampingFactor: anyFactor });
  const property = fc.property(
    anyChain(3, 6),
    anySettings,
    factors,
    anyRun,
    ({ rig, names, settings }, chain, inputs, steps) => {
      const still = playControlled(rig, { out: node("bind-pose") }, settings);
      const lengths = (hero) => lengthsOf(names.map((name) => positionOf(hero, name)));
      const hero = swing(rig, chain, around, inputs, settings);
      frame(hero, 0.03);
      const saved = hero.snapshot();
      const first = steps.map(([dt, placement]) => {
        const pose = frame(hero, dt, placement);
        expectNear(lengths(hero), lengths(still), 1e-4);
        expect(pose.every(Number.isFinite)).toBe(true);
        return pose;
      });
      const twin = hero.graph.createInstance();
      twin.restore(hero.snapshot());
      expect([...twin.localPose()]).toEqual(first.at(-1));
      twin.restore(saved);
      expect(steps.map(([dt, placement]) => frame(twin, dt, placement))).toEqual(first);
      expect(twin.snapshot()).toEqual(hero.snapshot());
    },
  );
  fc.assert(property, { seed: 9, numRuns: 25 });
});

test("joints that share one place give no NaN", () => {
  const hero = swing(rigOf(line(3, [0, 0, 0])), { tipLength: 0.1 }, around);
  expect(frame(wait(hero, 0.5), 0.01).every(Number.isFinite)).toBe(true);
});

test("a step of 0 moves nothing, now or later", () => {
  const [paused, running] = [swing(tail, springy), swing(tail, springy)];
  for (let count = 1; count < 30; count++) {
    const placement = weaving(2, 4)(count / 50);
    const pose = frame(running, 1 / 50, placement);
    expectNear(frame(paused, 1 / 50, placement), pose, 1e-6);
    expectNear(frame(paused, 0), pose, 1e-6);
  }
});

test("a teleport or a huge step leaves a resting chain at rest", () => {
  const upright = fc.record({
    t: fc.tuple(between(20, 5000), between(-9, 9), between(-5000, 5000)),
    r: between(-180, 180).map((yaw) => about([0, 1, 0], yaw)),
  });
  const property = fc.property(upright, fc.constantFrom(0, 1 / 60, 0.2, 5, 1e300), (placement, dt) => {
    const hero = wait(swing(tail, springy), 3);
    const rest = positionOf(hero, "j4");
    frame(hero, dt, placement);
    for (let count = 0; count < 10; count++, frame(hero, 1 / 60)) expectNear(positionOf(hero, "j4"), rest, 1e-3);
  });
  fc.assert(property, { seed: 9, numRuns: 10 });
});

test("a chain trails behind a character that sets off", () => {
  const hero = swing(rigOf(line(2, [0, 0.4, 0])), { ...springy, gravityFactor: 0 });
  const placement = { ...AT_ORIGIN, t: [0, 0, 0.1] };
  frame(hero, 1 / 30, placement);
  expect(positionOf(hero, "j1")[2]).toBeLessThan(-0.05);
});

test("inactive, it passes the pose through, and later goes on from where it was", () => {
  const make = () => swing(stick, {}, {}, { active: "p.on" }, { parameters: { on: true } });
  const [hero, unbroken] = [make(), make()];
  hero.set("on", false);
  expectNear(positionOf(wait(hero, 1), "j1"), [0.5, 0, 0]);
  hero.set("on", true);
  expectNear(frame(hero, 0.05), frame(unbroken, 0.05), 1e-6);
});

test.each([
  [{}, "chains", "With no chain"],
  [{ chains: [{ root: "j9" }] }, "chains.0.root", 'no joint "j9"'],
  [{ chains: [{ root: "j4" }] }, "chains.0.root", "Nothing hangs"],
  [{ chains: [{ root: "j2" }, { root: "j0" }] }, "chains.1.root", "shares joints"],
  [{ chains: [{ root: "j2", colliderTags: "hip" }] }, "chains.0.colliderTags", 'the tag "hip"'],
  [{ chains: [{ root: "j2" }], overrides: [{ joint: "j1" }] }, "overrides.0.joint", "in no chain"],
  [{ chains: [{ root: "j2" }], colliders: [{}] }, "colliders.0.joint", "No joint is chosen"],
])("%j is reported at %s", (attributes, place, words) => {
  const { diagnostics } = playTolerantly(tail, {
    bind: node("bind-pose"),
    out: node("simulated-object", attributes, { pose: "bind.pose" }),
  });
  expect(diagnostics.map(({ path, message }) => [path.slice(4).join("."), message])).toEqual([
    [place, expect.stringContaining(words)],
  ]);
});

test("swinging, colliding and jumping allocate nothing, even after other graphs have come and gone", () => {
  // A collection makes V8 forget the shapes of their objects.
  for (let level = 0; level < 6; level++) {
    const other = swing(tail, { ...springy, friction: 0.3 }, around);
    for (let frame = 0; frame < 20; frame++) {
      other.update(0.025);
      other.localPose();
    }
    other.graph.dispose();
    liveBytes();
  }
  const hero = swing(tail, { ...springy, tipLength: 0.1, coneLimit: 10, friction: 0.3 }, around);
  const places = Array.from({ length: 8 }, (_, index) => Float64Array.of(index * 0.3, 0, 0));
  let count = 0;
  const work = () => {
    hero.place(places[count++ % 8]);
    hero.update(0.025);
    hero.localPose();
  };
  expect(garbagePerCall(work, 200, 150)).toBeLessThan(1);
});
