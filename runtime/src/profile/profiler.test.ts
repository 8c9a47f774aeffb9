import { expect, test } from "vitest";
import { Profiler } from "../authoring.ts";
import { defineNode, field } from "../index.ts";
import { compileLinked } from "../load/index.ts";
import { documentOf, motion, tree } from "../testing/graphs.ts";
import { go, machine, machineDocument } from "../testing/machines.ts";
import { dialClip, dialRig } from "../testing/rigs.ts";

const rig = dialRig({ one: dialClip(1) });
const busy = (logic, pose) => ({ type: "busy", attributes: { logic, pose } });

/** Time passes only in Busy nodes, by the microseconds that they are given, and in reading the clock. */
function setUp(document, { tick = 0, noise = 0, graphs = {} } = {}) {
  let bits = 1;
  const random = () => (bits = (bits * 48271) % 0x7fffffff) / 0x7fffffff;
  const time = { microseconds: 0, readings: 0 };
  const clock = () => {
    time.readings++;
    time.microseconds += Math.SQRT2 / 10;
    return (tick ? tick * Math.floor(time.microseconds / tick) : time.microseconds) / 1000;
  };
  const busyNode = defineNode({
    type: "busy",
    name: "Busy",
    tab: "Misc",
    help: "Takes time.",
    canBeState: true,
    attributes: { logic: field.number("Logic", "Its time.", 0), pose: field.number("Pose", "Its time.", 0) },
    ports: { inputs: {}, outputs: { pose: { type: "pose", label: "Pose", help: "The bind pose." } } },
    build(node) {
      const { logic, pose } = node.attributes;
      node.poseOutput({ buffer: node.bindPose().buffer });
      const spend = (microseconds) => () => void (time.microseconds += microseconds * (1 + noise * (2 * random() - 1)));
      return { advance: spend(logic / 2), collect: spend(logic / 2), pose: spend(pose) };
    },
  });
  const options = { nodes: [busyNode], graphs };
  const hero = compileLinked(document, rig, options).createInstance();
  const profiler = new Profiler(hero, document, { ...options, clock });
  function costNow(slices = 3) {
    for (let slice = 0; slice < slices; slice++) profiler.measure(4);
    return profiler.takeCost();
  }
  return { hero, profiler, time, costNow };
}

const blend = (weight) => ({ type: "blend-two", inputs: { pose1: "a.pose", pose2: "b.pose", weight } });
const nested = machineDocument(
  machine(
    {
      Move: tree({
        a: busy(3, 20),
        b: { type: "reference", attributes: { animGraph: "inner.json" } },
        out: blend(0.5),
      }),
      Rest: busy(1, 2),
    },
    [go("Move", "Rest", "rests", { duration: 0 })],
  ),
  { parameters: { rests: false } },
);
const graphs = { "inner.json": documentOf({ out: busy(7, 5) }) };
const round = (value) => Math.round(value * 10) / 10;
const dearOnes = ({ nodes }) =>
  nodes.map(({ path, logic, pose }) => [path, round(logic), round(pose)]).filter(([, logic, pose]) => logic + pose > 0);

test("each node is charged its own time, through machines, trees and references, and not the clock's", () => {
  const cost = setUp(nested, { graphs }).costNow();
  expect([cost.logic, cost.pose].map(round)).toEqual([10, 25]);
  expect(dearOnes(cost)).toEqual([
    ["Move/a", 3, 20],
    ["Move/b/out", 7, 5],
  ]);
  expect(cost.nodes.map(({ path }) => path)).toEqual(expect.arrayContaining(["", "Move", "Move/b", "Move/out"]));
});

test("it follows the instance into another state, and forgets the one before", () => {
  const { hero, profiler, costNow } = setUp(nested, { graphs });
  costNow();
  expect(profiler.takeCost()).toBeUndefined();
  hero.set("rests", true);
  hero.update(0.1);
  hero.update(0.1);
  const cost = costNow();
  expect(dearOnes(cost)).toEqual([["Rest", 1, 2]]);
  expect(cost.nodes.map(({ path }) => path)).not.toContain("Move/a");
});

test.each([100, 1000])("a clock that ticks every %i microseconds gives the same within a tenth", (tick) => {
  // Work that took exactly as long each time could keep step with the ticks, which no real machine's does.
  const cost = setUp(nested, { graphs, tick, noise: 0.5 }).costNow(100 + tick / 2);
  const [first, second] = cost.nodes;
  const ratios = [cost.logic / 10, cost.pose / 25, (first.logic + first.pose) / 23, (second.logic + second.pose) / 12];
  expect(Math.max(...ratios.map((ratio) => Math.abs(ratio - 1)))).toBeLessThan(0.1);
});

test("a pause in the middle of a measurement is not charged to a node", () => {
  const { profiler, time, costNow } = setUp(nested, { graphs });
  let microseconds = 0;
  let pauses = 1;
  Object.defineProperty(time, "microseconds", {
    get: () => microseconds,
    set(value) {
      microseconds = value + (value > 3000 && pauses-- > 0 ? 1500 : 0);
    },
  });
  profiler.measure(4);
  expect(dearOnes(costNow())).toEqual([
    ["Move/a", 3, 20],
    ["Move/b/out", 7, 5],
  ]);
});

test("measuring keeps to its time and leaves the instance alone, whose own updates read no clock", () => {
  const document = documentOf({ a: motion("one"), b: busy(1, 1), out: blend(0.5) });
  const { hero, profiler, time } = setUp(document);
  hero.update(0.3);
  const before = { state: hero.snapshot(), pose: hero.localPose().slice() };
  expect(time.readings).toBe(0);
  profiler.measure(4);
  expect(time.microseconds).toBeLessThan(4400);
  expect({ state: hero.snapshot(), pose: hero.localPose() }).toEqual(before);
});

test("a clock that stands still does not hang it", () => {
  const document = documentOf({ out: { type: "bind-pose" } });
  const profiler = new Profiler(compileLinked(document, rig).createInstance(), document, { clock: () => 0 });
  profiler.measure(4);
  expect(profiler.takeCost()).toMatchObject({ logic: 0, pose: 0 });
});

test("another document, or a swap, is refused with the fix", () => {
  const { hero, profiler } = setUp(nested, { graphs });
  const other = documentOf({ out: motion("one") });
  expect(() => new Profiler(hero, other, { clock: () => 0 })).toThrow("Pass the document and options");
  hero.swap(compileLinked(other, rig));
  expect(() => profiler.measure(1)).toThrow("Make a new Profiler");
});
