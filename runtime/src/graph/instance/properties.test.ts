import { expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import { catalogWith } from "../../nodes/catalog.ts";
import { expectJoint, expectNear, play, run } from "../../testing/graphs.ts";
import { degreesBetween } from "../../testing/pose-model.ts";
import { poseFaults } from "../../testing/pose-faults.ts";
import { gaitSettings, KNOBS, nodesOf, randomTree, straightRig, turningRig } from "../../testing/random-trees.ts";

const TREES = 120;
const seeds = Array.from({ length: TREES }, (_, seed) => seed + 1);
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Checks every tree, so that a failure lists all the seeds that break. */
function expectOfEveryTree(limits, check, rig = turningRig) {
  const failures = seeds.flatMap((seed) => {
    const nodes = randomTree(seed, limits);
    try {
      check(play(rig, nodes, gaitSettings), nodes, seed);
      return [];
    } catch (error) {
      return [`seed ${seed}: ${error.message}`];
    }
  });
  expect(failures).toEqual([]);
}

/** An update with uneven steps, and parameters that wander past both ends of their range. */
function wander(hero, step) {
  for (const [index, knob] of KNOBS.entries()) hero.set(knob, 0.5 + 0.7 * Math.sin(step * (0.7 + index)));
  hero.update([1 / 60, 0, 0.21, 1 / 144, 1.3][step % 5]);
}

test("the trees hold every blending node, every sync mode, shared poses and nested trees", () => {
  const trees = seeds.map((seed) => randomTree(seed));
  const all = trees.flatMap((nodes) => nodesOf(nodes).map(([, node]) => node));
  const blending = [...catalogWith().values()].filter(({ tab }) => tab === "Blending").map(({ type }) => type);
  expect([...new Set(all.map(({ type }) => type))]).toEqual(expect.arrayContaining([...blending, "blend-tree"]));
  expect(new Set(all.flatMap(({ attributes }) => attributes?.syncMode ?? [])).size).toBe(3);
  const sharing = trees.filter((nodes) => {
    const wires = Object.values(nodes).flatMap(({ inputs = {} }) => Object.values(inputs));
    const poses = wires.filter((wire) => String(wire).endsWith(".pose"));
    return new Set(poses).size < poses.length;
  });
  expect(sharing.length).toBeGreaterThan(TREES / 10);
});

test("the weights of each blend that is not a layer sum to 1", () => {
  expectOfEveryTree({}, (hero, nodes) => {
    for (let step = 0; step < 8; step++) {
      wander(hero, step);
      for (const [path, { type, attributes }] of nodesOf(nodes)) {
        const readings = inspectNode(hero, path);
        if (!readings?.active) continue;
        const isMix = /^blend-(n|two|two-legacy)$/.test(type) && !attributes.additiveBlend;
        const parts = Object.entries(readings.inputs).flatMap(([port, [weight]]) => (port === "weight" ? [] : weight));
        if (isMix && Object.keys(attributes.mask ?? {}).length === 0) expectNear(sum(parts), readings.weight, 1e-12);
        if (!/blend-?space/.test(type)) continue;
        expectNear(sum(readings.clips.map(({ weight }) => weight)), 1, 1e-12);
        expect(readings.clips.every(({ weight }) => weight > 0)).toBe(true);
      }
    }
  });
});

test("nothing is NaN or infinite, whatever the step and the parameters", () => {
  const extremes = [0, 1, -1e300, 1e300, 1e-6, 0.4, 5e-324];
  expectOfEveryTree({}, (hero, _, seed) => {
    for (const [step, dt] of [0, 1 / 60, 1e-300, 1e9, 0.3, 1e300, 1 / 60].entries()) {
      for (const [index, knob] of KNOBS.entries()) hero.set(knob, extremes[(seed + step * (index + 1)) % 7]);
      hero.update(dt);
      const { t, r } = hero.rootMotion;
      const weights = hero.events.map(({ weight }) => weight);
      const numbers = [...hero.localPose(), ...hero.modelMatrices(), ...hero.morphWeights(), ...t, ...r, ...weights];
      expect(poseFaults(hero)).toEqual([]);
      expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
      // What is not finite is replaced on the way out, and a rotation that was would have lost its length.
      for (let at = 3; at < 40; at += 10) expectNear(Math.hypot(...numbers.slice(at, at + 4)), 1);
    }
  });
});

/** Moves a parameter with time stopped, halving each move that changes the pose much. A jump outlasts the halving. */
function slide(hero, knob, from, to) {
  const shown = () => [...hero.modelMatrices(), ...hero.morphWeights()];
  const [snapshot, before] = [hero.snapshot(), shown()];
  hero.set(knob, to);
  hero.update(0);
  const change = Math.max(...shown().map((value, index) => Math.abs(value - before[index])));
  if (change < 0.05) return;
  if (Math.abs(to - from) < 1e-5) throw new Error(`The pose jumps by ${change} at ${knob} = ${to}.`);
  hero.restore(snapshot);
  slide(hero, knob, from, (from + to) / 2);
  slide(hero, knob, (from + to) / 2, to);
}

// Below a synced blend, each of the three left out can change the clock that others follow. See docs/blending.md.
test("the pose is continuous in every weight and coordinate", () => {
  expectOfEveryTree({ sharesSyncedPoses: false, syncsBlendN: false, syncsIdleSamples: false }, (hero) => {
    for (const knob of KNOBS) {
      for (const to of [-0.1, 0.35, 1.1, 0.6]) {
        hero.update(0.17);
        slide(hero, knob, hero.get(knob), to);
      }
    }
  });
});

// A blend cannot keep its follower in step with a pose whose time another consumer sets.
const oneClockEach = { sharesSyncedPoses: false };

test("with steady parameters, events and straight travel do not depend on the steps", () => {
  const tally = ({ events }) => events.map((e) => `${e.node} ${e.clip} ${e.name} ${e.kind} ${e.weight}`).sort();
  let heard = 0;
  const check = ({ graph }) => {
    const [fine, ...others] = [1 / 60, 0.125, 0.31, 0.7].map((dt) => run(graph.createInstance(), 3.0137, dt));
    heard += fine.events.length;
    for (const other of others) {
      expect(tally(other)).toEqual(tally(fine));
      expectJoint(other, { t: fine.t, r: fine.r }, 1e-8);
    }
  };
  expectOfEveryTree(oneClockEach, check, straightRig);
  expect(heard).toBeGreaterThan(5 * TREES);
});

test("turning travel converges as the steps shrink", () => {
  expectOfEveryTree(oneClockEach, ({ graph }) => {
    const [coarse, finer, finest, limit] = [4, 32, 256, 1024].map((rate) => run(graph.createInstance(), 1, 1 / rate));
    const miss = ({ t, r }) =>
      Math.hypot(...t.map((part, axis) => part - limit.t[axis])) + (degreesBetween(r, limit.r) * Math.PI) / 180;
    expect(miss(finest)).toBeLessThan(Math.max(miss(coarse), miss(finer)) / 8 + 1e-9);
    expect(miss(finest)).toBeLessThan(0.02);
  });
});

test("a restored snapshot replays bit for bit, in another instance", () => {
  const record = (hero) =>
    Array.from({ length: 12 }, (_, step) => {
      wander(hero, step + 7);
      return JSON.stringify([[...hero.localPose()], [...hero.morphWeights()], hero.rootMotion, hero.events]);
    });
  expectOfEveryTree({}, (hero) => {
    for (let step = 0; step < 7; step++) wander(hero, step);
    const twin = hero.graph.createInstance({ seed: 9 });
    twin.update(0.4);
    twin.restore(hero.snapshot());
    expect(record(twin)).toEqual(record(hero));
    expect(twin.snapshot().join()).toBe(hero.snapshot().join());
  });
});
