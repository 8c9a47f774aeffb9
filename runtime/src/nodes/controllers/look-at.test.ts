import fc from "fast-check";
import { expect, test } from "vitest";
import { between, SEEDED } from "../../testing/arbitraries.ts";
import {
  anyChain,
  anyDirection,
  anyPlacement,
  node,
  playControlled,
  plus,
  times,
  vectorParameter,
  worldAxis,
  worldPosition,
} from "../../testing/controllers.ts";
import { expectJoint, expectNear, jointOf, STEPS } from "../../testing/graphs.ts";
import { about, dot, product, turn, unit } from "../../testing/pose-model.ts";
import { makeRig } from "../../testing/rigs.ts";

const neck = makeRig({ neck: {}, head: { parent: "neck" } });
const toward = (yaw, pitch = 0) => turn(product(about([0, 1, 0], yaw), about([1, 0, 0], pitch)), [0, 0, 3]);

function looking(goal, attributes = {}, rig = neck, settings = {}) {
  const out = node(
    "look-at",
    { node: "head", ...attributes },
    { pose: "bind.pose", goalPos: "p.goal", weight: "p.weight" },
  );
  return playControlled(rig, { out }, { ...settings, parameters: { goal: vectorParameter(goal), weight: 1 } });
}

function step(hero, dt = 1 / 60) {
  hero.update(dt);
  return jointOf(hero, "head");
}

test("what faced forward in the bind pose faces the goal, and stays level, whatever the joint's axes", () => {
  const faces = ({ rig, settings }, placement, direction, range) => {
    fc.pre(Math.abs(direction[1]) < 0.999);
    const bind = playControlled(rig, { out: node("bind-pose", {}) }, settings);
    const hero = looking(
      plus(worldPosition(bind, "j1", placement), times(direction, range)),
      { node: "j1" },
      rig,
      settings,
    );
    hero.place(placement.t, placement.r, placement.s);
    const axes = [0, 1, 2].map((axis) => [worldAxis(bind, "j1", axis), worldAxis(hero, "j1", axis, placement)]);
    const carried = (vector) => axes.reduce((sum, [was, is]) => plus(sum, times(is, dot(was, vector))), [0, 0, 0]);
    expectNear(carried([0, 0, 1]), direction, 1e-4);
    expectNear(carried([1, 0, 0])[1], 0, 1e-3);
    expect(carried([0, 1, 0])[1]).toBeGreaterThan(0);
  };
  fc.assert(fc.property(anyChain(2, 2), anyPlacement, anyDirection, between(1, 10), faces), {
    ...SEEDED,
    numRuns: 100,
  });
});

test("with a post rotation, +Z faces the goal and is then turned by it", () => {
  const rig = makeRig({ head: { r: about([1, 2, 3], 70) } });
  const postRotation = about([1, 0, 0], 90);
  expectJoint(step(looking(toward(40), { postRotation }, rig)), { r: product(about([0, 1, 0], 40), postRotation) });
});

test.each([
  ["hit a goal inside them", toward(40, -25), {}, toward(40, -25)],
  ["stop the yaw", toward(-120), {}, toward(-90)],
  ["stop it looking down", toward(0, 70), {}, toward(0, 30)],
  ["stop it looking up", toward(0, -70), {}, toward(0, -50)],
  ["turn with the constraint", toward(-90), { constraintRotation: about([0, 1, 0], 30) }, toward(-60)],
])("limits %s", (_, goal, attributes, seen) => {
  const rig = makeRig({ neck: { r: about([1, 1, 0], 50) }, head: { parent: "neck", r: about([1, 1, 0], -50) } });
  expectNear(worldAxis(looking(goal, { enableLimits: true, ...attributes }, rig), "head", 2), unit(seen));
});

test.each(STEPS)("it follows as O3DE's does at 60 a second, in steps of %d s", (dt) => {
  const hero = looking(toward(0), { followSpeed: 0.1 });
  step(hero);
  hero.set("goal", toward(120));
  for (let count = 1; count < Math.round(1.5 / dt); count++) step(hero, dt);
  expectJoint(step(hero, dt), { r: about([0, 1, 0], 120 * (1 - (1 - 1 / 60) ** 90)) }, 1e-4);
});

test.each([
  ["more than a second without a pose", (hero) => hero.update(1.1)],
  [
    "weight 0",
    (hero) => {
      hero.set("weight", 0);
      step(hero);
      hero.set("weight", 1);
    },
  ],
])("it snaps to the goal after %s", (_, interrupt) => {
  const hero = looking(toward(0));
  step(hero);
  hero.set("goal", toward(80));
  interrupt(hero);
  expectJoint(step(hero), { r: about([0, 1, 0], 80) });
});

test.each([[[0, 0, 0]], [[0, 4, 0]]])("a goal at %j keeps the last target", (goal) => {
  const hero = looking(toward(50), { enableSmoothing: false });
  step(hero);
  hero.set("goal", goal);
  expectJoint(step(hero), { r: about([0, 1, 0], 50) });
});

test("a goal straight behind turns it round, not over", () => {
  expectJoint(step(looking([0, 0, -1])), { r: about([0, 1, 0], 180) });
});
