// Positions are measured on the kernels' matrices, which keep the shear that an uneven scale gives.
import fc from "fast-check";
import { expect, test } from "vitest";
import { between, rotation, SEEDED } from "../../testing/arbitraries.ts";
import { apart, minus, node, playControlled, worldAxis } from "../../testing/controllers.ts";
import { expectNear, motion, positionOf } from "../../testing/graphs.ts";
import { about, unit } from "../../testing/pose-model.ts";
import { held, makeRig } from "../../testing/rigs.ts";

const anyScale = (least, most) => fc.tuple(between(least, most), between(least, most), between(least, most));

/** An arm under a scaled body. The clip "other" turns its two bones, and so shows a place that the hand can reach. */
const anyBody = (ownScale) =>
  fc
    .record({ s: anyScale(0.4, 2.5), chest: rotation(), arm: rotation(), own: ownScale, bend: between(50, 110) })
    .map(({ s, chest, arm, own, bend }) =>
      makeRig(
        {
          body: { s },
          chest: { parent: "body", t: [0, 1, 0], r: chest },
          arm: { parent: "chest", t: [0.2, 0, 0], s: own },
          forearm: { parent: "arm", t: [0.3, 0, 0], r: about([0, 1, 0], -30) },
          hand: { parent: "forearm", t: [0.3, 0, 0] },
        },
        { other: { ...held("arm", { r: arm }), ...held("forearm", { r: about([0, 1, 0], -bend) }) } },
      ),
    );
const evenArm = anyBody(fc.constant([1, 1, 1]));
const reachable = (rig) => positionOf(playControlled(rig, { out: motion("other") }), "hand");
const posed = (rig, type, attributes, inputs) =>
  playControlled(rig, { out: node(type, attributes, { pose: "bind.pose", ...inputs }) });
const check = (...property) => fc.assert(fc.property(...property), { ...SEEDED, numRuns: 60 });

test.each([
  ["two-link-ik", {}],
  ["two-link-ik", { extractBendDir: true, enableRotationGoal: true }],
  ["fabrik", { rootNode: "arm", precision: 1e-4 }],
])("%s with %o meets its goal under an unevenly scaled body, with a stretched upper arm too", (type, attributes) => {
  check(fc.oneof(evenArm, anyBody(anyScale(0.85, 1.2))), (rig) => {
    const goalPos = reachable(rig);
    const hero = posed(rig, type, { endNode: "hand", ...attributes }, { goalPos });
    expect(apart(positionOf(hero, "hand"), goalPos)).toBeLessThan(0.001);
  });
});

test("LookAt faces its goal", () => {
  check(evenArm, (rig) => {
    const hero = posed(rig, "look-at", { node: "arm", postRotation: [0, 0, 0, 1] }, { goalPos: [3, 2, 4] });
    expectNear(worldAxis(hero, "arm", 2), unit(minus([3, 2, 4], positionOf(hero, "arm"))), 1e-4);
  });
});

test("Set Transform puts a joint where it is told, and Get Transform finds it there", () => {
  check(evenArm, (rig) => {
    const set = node("set-transform", { node: "hand" }, { pose: "bind.pose", translation: [1, 2, 0.5] });
    expectNear(positionOf(playControlled(rig, { out: set }), "hand"), [1, 2, 0.5], 1e-4);
    const get = node("get-transform", { node: "hand", transformSpace: "world" }, { pose: "set.pose" });
    const out = node("set-transform", { node: "body" }, { translation: "get.outputTranslation" });
    expectNear(positionOf(playControlled(rig, { set, get, out }), "body"), [1, 2, 0.5], 1e-4);
  });
});
