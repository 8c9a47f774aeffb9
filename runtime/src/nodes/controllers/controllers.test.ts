import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkStructure, inspectNode } from "../../authoring.ts";
import { controllers } from "../../controllers.ts";
import { controllerTypes } from "../../format/controller-types.ts";
import { compile } from "../../index.ts";
import { between, SEEDED } from "../../testing/arbitraries.ts";
import {
  anyDirection,
  biped,
  everyController,
  everyParameter,
  legJoints,
  node,
  playControlled,
  vectorParameter,
  warpedSway,
} from "../../testing/controllers.ts";
import { documentOf, expectNear, motion, playTolerantly, positionOf } from "../../testing/graphs.ts";
import { held, makeRig } from "../../testing/rigs.ts";
import { groundOf } from "../../testing/walking.ts";

const playAll = (rig = biped, nodes = {}) =>
  playControlled(rig, { ...everyController, ...nodes }, { parameters: everyParameter, clips: { sway: warpedSway } });
const poseOf = (hero) => [...hero.localPose()];
/** Makes the next pose be worked out again, by posing another character in the same buffers. */
const evict = (hero) => hero.graph.createInstance().localPose();

test("compile names the fix for each controller that it was not given, and tools need none", () => {
  expect(controllerTypes, "Run npm run docs:nodes").toEqual(controllers.map(({ type }) => type));
  for (const { type } of controllers) {
    const document = documentOf({ out: motion("stand"), extra: { type } });
    expect(() => compile(document, biped)).toThrow(
      'from "@animgraph/runtime/controllers", and pass { nodes: controllers }',
    );
    expect(checkStructure(document)).toEqual([]);
  }
});

describe.each([
  ["look-at", { node: "head" }, { goalPos: [1, 2, 3] }],
  ["two-link-ik", { endNode: "leftFoot" }, { goalPos: [1, 2, 3] }],
  ["fabrik", { rootNode: "hip", endNode: "leftToe" }, { goalPos: [1, 2, 3] }],
  ["footplant-ik", legJoints, { footHeight: 0.2 }],
])("%s", (type, attributes, inputs) => {
  const posed = (out) => {
    const hero = playControlled(biped, { sway: motion("sway"), out });
    hero.update(0.5);
    return poseOf(hero);
  };
  const solver = (more) => node(type, attributes, { pose: "sway.pose", ...inputs, ...more });

  test("changes nothing at weight 0 or below, or while disabled, and no more above weight 1", () => {
    const input = posed(motion("sway"));
    for (const out of [solver({ weight: 0 }), solver({ weight: -2 }), { ...solver({}), disabled: true }])
      expect(posed(out)).toEqual(input);
    expect(posed(solver({}))).not.toEqual(input);
    expect(posed(solver({ weight: 5 }))).toEqual(posed(solver({})));
  });

  test("gives the bind pose without an input, and warns of an additive one", () => {
    expect(posed(node(type, attributes, inputs))).toEqual(posed(node("bind-pose", {})));
    const sway = node("pose-subtract", {}, { pose1: "a.pose", pose2: "b.pose" });
    const { problems } = playTolerantly(biped, { a: motion("sway"), b: motion("stand"), sway, out: solver({}) });
    expect(problems).toContain("warning not-additive");
  });
});

test("no goal, step or skeleton, however degenerate, gives a NaN", () => {
  const reshaped = (change) =>
    makeRig(
      Object.fromEntries(
        biped.joints.map(({ name, parent, bind }) => [
          name,
          { ...bind, ...change, parent: biped.joints[parent]?.name },
        ]),
      ),
      { sway: held("head", { r: [0, 0, 0, 1] }) },
    );
  const rigs = [
    biped,
    reshaped({ t: [0, 0, 0] }),
    reshaped({ s: [0, 0, 0] }),
    reshaped({ t: [0, -0.4, 0] }),
    reshaped({ s: [1e15, -1e15, 1e-15] }),
  ];
  const graphs = rigs.map((rig) => playAll(rig).graph);
  const extreme = fc.constantFrom(0, 1e-300, 1, -1, 1e300, -Number.MAX_VALUE);
  const onJoint = fc.constantFrom([0, 1, 0], [0, 1.6, 0], [0, 9, 0], [-0.1, 0.95, 0], [-0.1, 0.5, 0], [0.1, 0.95, 0]);
  const frame = fc.tuple(
    fc.oneof(onJoint, fc.tuple(extreme, extreme, extreme)),
    fc.constantFrom(0, 0.02, 1e300),
    fc.constantFrom(1, 1, 1e-300, 1e300),
  );
  const staysFinite = (graph, frames) => {
    const hero = graph.createInstance();
    for (const [goal, dt, scale] of frames) {
      hero.set("goal", goal);
      hero.place(scale === 1 ? [0, 0, 0] : goal, [0, 0, 0, 1], scale);
      hero.update(dt);
      expect([...poseOf(hero), ...hero.rootMotion.t, ...hero.rootMotion.r].every(Number.isFinite)).toBe(true);
    }
  };
  fc.assert(
    fc.property(fc.constantFrom(...graphs), fc.array(frame, { minLength: 3, maxLength: 6 }), staysFinite),
    SEEDED,
  );
});

test("a snapshot replays bit for bit, and asking again gives the same pose whatever was changed since the update", () => {
  const { graph } = playAll();
  const frame = fc.record({
    goal: anyDirection,
    at: anyDirection,
    weight: between(-0.2, 1.2),
    dt: between(0, 0.1),
    isPosed: fc.boolean(),
  });
  const play = (hero, { goal, at, weight, dt, isPosed }) => {
    hero.ground = groundOf({ height: (x, z) => 0.2 * Math.sin(9 * x + 5 * z) });
    hero.set("goal", goal);
    hero.set("weight", weight);
    hero.update(dt);
    hero.place(at.with(1, 0));
    return isPosed ? poseOf(hero) : [];
  };
  const replays = (before, after) => {
    const [hero, twin] = [graph.createInstance(), graph.createInstance()];
    for (const each of before) play(hero, each);
    const pose = poseOf(hero);
    hero.set("goal", [3, 3, 3]);
    hero.set("weight", 0.5);
    hero.place([4, 4, 4]);
    hero.ground = undefined;
    twin.restore(hero.snapshot());
    expect([poseOf(twin), poseOf(hero)]).toEqual([pose, pose]);
    for (const each of after) expect(play(twin, each)).toEqual(play(hero, each));
    expect(twin.snapshot()).toEqual(hero.snapshot());
  };
  const frames = fc.array(frame, { minLength: 1, maxLength: 8 });
  fc.assert(fc.property(frames, frames, replays), { ...SEEDED, numRuns: 40 });
});

describe("a value that is read from a pose", () => {
  const reading = {
    sway: motion("sway"),
    hip: node("get-transform", { node: "hip", transformSpace: "model" }, { pose: "sway.pose" }),
    moved: node("vector3-math2", { mathFunction: "add" }, { x: "hip.outputTranslation", y: "p.offset" }),
  };
  const settings = {
    parameters: { offset: vectorParameter([0, 2, 0]) },
    clips: { sway: { events: [{ name: "tick", time: 0.1 }] } },
  };

  test("reaches later pose work in the same update, through math, with that update's parameters", () => {
    const out = node("set-transform", { node: "head" }, { pose: "sway.pose", translation: "moved.vector3" });
    const hero = playControlled(biped, { ...reading, out }, settings);
    hero.update(0.5);
    hero.set("offset", [9, 9, 9]);
    expectNear(positionOf(hero, "head"), [0, 3, 0.1]);
    expect(hero.events.map(({ name, weight }) => [name, weight])).toEqual([["tick", 1]]);
  });

  test.each([false, true])("reaches logic one update late, with poses asked for: %s", (isPosed) => {
    const parts = node("vector3-decompose", {}, { vector: "moved.vector3" });
    const hero = playControlled(
      biped,
      { ...reading, parts, out: motion("stand", {}, { playSpeed: "parts.z" }) },
      settings,
    );
    const speeds = [0.25, 0.25, 0.25].map((dt) => {
      hero.update(dt);
      if (isPosed) hero.localPose();
      return inspectNode(hero, "out").speed;
    });
    expectNear(speeds, [0, 0.05, 0.1]);
  });

  test("forces only its own branch, and spoils no other character's pose", () => {
    const hero = playAll();
    const other = playControlled(biped, { out: motion("kick") });
    const kick = poseOf(other);
    hero.update(0.1);
    expect(poseOf(other)).toEqual(kick);
    hero.place([0.2, 0, 0]);
    expectNear(positionOf(hero, "head"), [0, 0.4, 0.3]);
  });

  test("leaves a pose's time to the node that syncs it, and fires no events of a pose that is only read", () => {
    const nodes = {
      ...reading,
      lead: motion("stand", {}, { playSpeed: 0.5 }),
      first: node("set-transform", { node: "head" }, { pose: "lead.pose", translation: "moved.vector3" }),
    };
    const out = node(
      "blend-two",
      { syncMode: "full-clip" },
      { pose1: "first.pose", pose2: "sway.pose", weight: 0.001 },
    );
    const { hero, problems } = playTolerantly(biped, { ...nodes, out }, { ...settings, rootMotion: { joint: "hip" } });
    hero.update(0.5);
    expect(problems).toEqual([]);
    expectNear(inspectNode(hero, "sway").phase, 0.25, 0.001);
    const onlooker = playControlled(biped, { ...nodes, out: nodes.first }, settings);
    onlooker.update(0.5);
    expect(onlooker.events).toEqual([]);
  });
});

describe("Raycast", () => {
  function casting(rayEnd) {
    const ray = node("raycast", {}, { rayStart: [0, 3, 0], rayEnd });
    const hero = playControlled(biped, {
      ray,
      out: node("set-transform", { node: "head" }, { translation: "ray.position" }),
    });
    hero.place([0, 1, 0]);
    hero.update(0.1);
    return hero;
  }
  const answerOf = (hero) => {
    hero.localPose();
    return inspectNode(hero, "ray").outputs;
  };

  test("meets the plane that the character stands on, or else gives its start", () => {
    expect(answerOf(casting([4, -1, 0]))).toEqual({ position: [2, 1, 0], normal: [0, 1, 0], intersected: [1] });
    expect(answerOf(casting([4, 2, 0]))).toEqual({ position: [0, 3, 0], normal: [0, 1, 0], intersected: [0] });
  });

  test("asks the game's query once in an update, and only for a pose", () => {
    const hero = casting([0, 0, 0]);
    const asked = [];
    hero.ground = ({ from, to, point, normal }) => {
      asked.push([...from, ...to]);
      point.set([0, 2, 0]);
      normal.set([0, 0, 5]);
      return true;
    };
    hero.update(0.1);
    expect(asked).toEqual([]);
    expectNear(positionOf(hero, "head"), [0, 1, 0]);
    evict(hero);
    const hit = { point: [0, 2, 0], normal: [0, 0, 1] };
    expect(inspectNode(hero, "ray").guides).toEqual([{ kind: "ray", from: [0, 3, 0], to: [0, 0, 0], hit }]);
    expect(asked).toEqual([[0, 3, 0, 0, 0, 0]]);
  });

  test("a hit without a point is refused", () => {
    const hero = casting([0, 0, 0]);
    hero.ground = () => true;
    expect(() => hero.localPose()).toThrow("Write finite numbers to ray.point");
    expect(poseOf(hero).every(Number.isFinite)).toBe(true);
  });

  test("with one end unwired, it is flagged", () => {
    const { problems } = playTolerantly(biped, {
      out: motion("stand"),
      ray: node("raycast", {}, { rayStart: [0, 1, 0] }),
    });
    expect(problems).toEqual(["warning unwired-input"]);
  });
});

test("a placement survives a swap, and a bad one changes nothing", () => {
  const hero = playControlled(biped, { out: motion("stand") });
  hero.place([1, 0, 0], [0, 0, 0, 2], 2);
  const bad = [
    [[0, 0]],
    [[0, Number.NaN, 0]],
    [{ x: 0, y: 0, z: 0 }],
    [
      [0, 0, 0],
      [0, 0, 0, 0],
    ],
    [[0, 0, 0], [0, 0, 0, 1], 0],
  ];
  for (const each of bad) expect(() => hero.place(...each)).toThrow("place() takes");
  hero.swap(playControlled(biped, { out: node("set-transform", { node: "head" }, { translation: [5, 2, 0] }) }).graph);
  expectNear(positionOf(hero, "head"), [2, 1, 0]);
});
