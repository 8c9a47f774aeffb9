import fc from "fast-check";
import { expect, test } from "vitest";
import { between, SEEDED } from "../../../testing/arbitraries.ts";
import { garbagePerCall } from "../../../testing/allocation.ts";
import { jointOf, play } from "../../../testing/graphs.ts";
import { about, degreesBetween, IDENTITY, nlerp, product } from "../../../testing/pose-model.ts";
import { held, makeRig } from "../../../testing/rigs.ts";

/** Plays a space of `[x, y, rotation or keys]`, and returns the joint's rotation at a point. */
function spaceOf(samples) {
  const tracks = (turn) => (Array.isArray(turn[0]) ? { "j.r": turn } : held("j", { r: turn }));
  const rig = makeRig({ j: {} }, Object.fromEntries(samples.map(([, , turn], index) => [`c${index}`, tracks(turn)])));
  const clips = samples.map(([x, y], index) => ({ clip: `c${index}`, x, y }));
  const out = { type: "blend-space-2d", attributes: { clips }, inputs: { x: "p.x", y: "p.y" } };
  const hero = play(rig, { out }, { parameters: { x: 0, y: 0 } });
  const at = (x, y, dt = 0) => (hero.set("x", x), hero.set("y", y), hero.update(dt), jointOf(hero, "j").r);
  return Object.assign(at, { hero });
}

const yaw = (degrees) => about("y", degrees);
const negated = (q) => q.map((part) => -part);
const steps = (count, from, to) => Array.from({ length: count + 1 }, (_, step) => from + ((to - from) * step) / count);
const largestTurn = (path) => Math.max(...path.slice(1).map((r, step) => degreesBetween(r, path[step])));
/** Along lines that cross the space and leave it, in steps of 0.01. */
const largestTurnIn = (at) =>
  Math.max(
    ...[-0.7, -0.3, 0, 0.005, 0.3, 0.7].flatMap((line) => [
      largestTurn(steps(240, -1.2, 1.2).map((x) => at(x, line))),
      largestTurn(steps(240, -1.2, 1.2).map((y) => at(line, y))),
    ]),
  );
const ORDERS = ["012", "021", "102", "120", "201", "210"].map((order) => order.split("").map(Number));

test.each([
  [100, IDENTITY.r],
  [100, yaw(150)],
  [100, about([1, 2, 3], 175)],
  [120, IDENTITY.r],
  [130, IDENTITY.r],
])("poses at 0 and ±%i° from %j mix through the middle one, in any order and with any signs", (degrees, middle) => {
  const samples = [0, -1, 1].map((x) => [x, x === 0 ? 1 : 0, product(middle, yaw(x * degrees))]);
  for (const [index, order] of ORDERS.entries()) {
    const at = spaceOf(
      order.map((which) =>
        index & (1 << which) ? samples[which].with(2, negated(samples[which][2])) : samples[which],
      ),
    );
    for (const y of [-0.5, 0, 0.34, 1]) expect(degreesBetween(at(0, y), middle)).toBeLessThan(0.01);
    expect(degreesBetween(at(0.25, 0.75), nlerp(middle, samples[2][2], 0.25))).toBeLessThan(0.01);
    expect(largestTurnIn(at)).toBeLessThan(3);
  }
});

test.each([0, 170])("the edge to a fourth pose at %i° is crossed without a jump", (fourth) => {
  const at = spaceOf([
    [0, 1.1, yaw(0)],
    [-1, 0, yaw(-100)],
    [1, 0, yaw(100)],
    [0, -1.1, yaw(fourth)],
  ]);
  expect(largestTurnIn(at)).toBeLessThan(5);
});

test("any three rotations give one pose in every order, with no jump at an edge", () => {
  const rotation = fc.tuple(between(0.1, 1), between(-1, 1), between(-1, 1), between(-360, 360));
  const property = fc.property(fc.tuple(rotation, rotation, rotation), (turns) => {
    const samples = turns.map(([x, y, z, degrees], index) => [index % 2, index >> 1, about([x, y, z], degrees)]);
    const spaces = ORDERS.map((order) => spaceOf(order.map((which) => samples[which])));
    for (const at of spaces) {
      expect(degreesBetween(at(0.3, 0.3), spaces[0](0.3, 0.3))).toBeLessThan(0.01);
      expect(degreesBetween(at(0.4, 0.001), at(0.4, 0))).toBeLessThan(1);
      expect(degreesBetween(at(0.001, 0.4), at(0, 0.4))).toBeLessThan(1);
      expect(degreesBetween(at(0.4, 0.599), at(0.4, 0.6))).toBeLessThan(1);
    }
  });
  fc.assert(property, SEEDED);
});

test("headings that go right round the rim keep the short way between neighbours", () => {
  const place = (degrees) => [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const at = spaceOf([[0, 0, yaw(0)], ...[0, 90, 180, 270].map((degrees) => [...place(degrees), yaw(degrees)])]);
  for (const degrees of [45, 135, 225, 315])
    expect(degreesBetween(at(...place(degrees)), yaw(degrees))).toBeLessThan(0.01);
});

test("a joint that spins in every clip mixes as if it stood still", () => {
  const spin = (start) => steps(8, 0, 1).map((time) => [time, yaw(start + 360 * time)]);
  const samples = [0, -1, 1].map((x) => [x, x === 0 ? 1 : 0, spin(100 * x)]);
  for (const order of ORDERS) {
    const at = spaceOf(order.map((which) => samples[which]));
    for (const time of steps(18, 0.05, 0.95))
      expect(degreesBetween(at(0, 0.2, 0.05), yaw(360 * time))).toBeLessThan(0.01);
  }
});

test("mixing a wide joint allocates nothing", () => {
  const at = spaceOf([0, -1, 1].map((x) => [x, x === 0 ? 1 : 0, yaw(100 * x)]));
  at(0.1, 0.3);
  expect(garbagePerCall(() => (at.hero.update(0.125), at.hero.localPose()), 300, 100)).toBeLessThan(1);
});
