import fc from "fast-check";
import { expect, test } from "vitest";
import { between, SEEDED } from "../../testing/arbitraries.ts";
import {
  anyChain,
  anyDirection,
  anyPlacement,
  apart,
  lengthsOf,
  node,
  playControlled,
  plus,
  rigAt,
  times,
  worldAxis,
  worldPosition,
} from "../../testing/controllers.ts";
import { expectNear, playTolerantly, positionOf } from "../../testing/graphs.ts";
import { about } from "../../testing/pose-model.ts";

const names = ["a", "b", "c", "d", "tip"];
const rod = rigAt(names.map((name, index) => ({ name, parent: names[index - 1], position: [index, 0, 0] })));
const ik = (attributes, inputs) =>
  node("fabrik", { rootNode: "a", endNode: "d", iterations: 100, ...attributes }, { pose: "bind.pose", ...inputs });
const solved = (attributes, inputs) => playControlled(rod, { out: ik(attributes, inputs) });

test("it reaches a reachable goal within its precision, and keeps bone lengths and the end's world rotation", () => {
  const reaches = ({ rig, names: chain, settings }, placement, direction, share, bendDir) => {
    const pointsOf = (hero) => chain.map((name) => worldPosition(hero, name, placement));
    const bind = playControlled(rig, { out: node("bind-pose", {}) }, settings);
    const lengths = lengthsOf(pointsOf(bind));
    const most = lengths.reduce((sum, each) => sum + each);
    const least = Math.max(0, 2 * Math.max(...lengths) - most);
    const goalPos = plus(pointsOf(bind)[0], times(direction, least + share * (most - least)));
    const out = ik({ rootNode: "j0", endNode: chain.at(-1), iterations: 500, precision: 0.0005 }, { goalPos, bendDir });
    const hero = playControlled(rig, { out }, settings);
    hero.place(placement.t, placement.r, placement.s);
    // Poses are float32, which is good to a hundredth of a millimetre here.
    expect(apart(pointsOf(hero).at(-1), goalPos)).toBeLessThan(0.00051);
    expectNear(lengthsOf(pointsOf(hero)), lengths);
    expectNear(worldAxis(hero, chain.at(-1), 0), worldAxis(bind, chain.at(-1), 0));
  };
  const bend = fc.oneof(fc.constant([0, 0, 0]), anyDirection);
  const cases = fc.property(anyChain(3, 7), anyPlacement, anyDirection, between(0.02, 0.98), bend, reaches);
  fc.assert(cases, { ...SEEDED, numRuns: 100 });
});

test("a far goal lays the chain straight", () => {
  const hero = solved({}, { goalPos: [0, 30, 40] });
  expectNear(
    ["b", "c", "d"].flatMap((name) => positionOf(hero, name)),
    [0, 0.6, 0.8, 0, 1.2, 1.6, 0, 1.8, 2.4],
  );
});

test.each([1, -1])("a straight chain folds toward Bend Dir (z = %d), for a goal on its own line", (z) => {
  const hero = solved({ endNode: "c", precision: 1e-6 }, { goalPos: [1.2, 0, 0], bendDir: [0, 0, z] });
  expectNear(positionOf(hero, "b"), [0.6, 0, 0.8 * z]);
});

test.each([false, true])("the effector goes to the goal, with the rotation goal %s", (enableRotationGoal) => {
  const hero = solved(
    { endEffector: "tip", enableRotationGoal },
    { goalPos: [2, 1, 1], goalRot: about([0, 0, 1], 90) },
  );
  expectNear(positionOf(hero, "tip"), [2, 1, 1], 0.001);
  expectNear(worldAxis(hero, "d", 0), enableRotationGoal ? [0, 1, 0] : [1, 0, 0]);
});

test("an end that is not below the root is flagged, and the pose passes through", () => {
  const { hero, problems } = playTolerantly(rod, { bind: node("bind-pose", {}), out: ik({ rootNode: "tip" }, {}) });
  expect(problems).toEqual(["warning bad-chain"]);
  expectNear(positionOf(hero, "d"), [3, 0, 0]);
});

test.each([0.97, 0.995])("with its default rounds, it meets a goal at %d of its reach", (share) => {
  const names = Array.from({ length: 9 }, (_, index) => `j${index}`);
  const tail = rigAt(names.map((name, at) => ({ name, parent: names[at - 1], position: [0.2 * at, 0, 0] })));
  const goalPos = times([0, 0.6, 0.8], 1.6 * share);
  const pointsOf = (more) => {
    const out = node("fabrik", { rootNode: "j0", endNode: "j8", ...more }, { pose: "bind.pose", goalPos });
    const hero = playControlled(tail, { out });
    return names.map((name) => worldPosition(hero, name));
  };
  expect(apart(pointsOf({})[8], goalPos)).toBeLessThan(0.001);
  expectNear(lengthsOf(pointsOf({})), Array(8).fill(0.2));
  expect(apart(pointsOf({ closeGap: false })[8], goalPos)).toBeGreaterThan(0.005);
});
