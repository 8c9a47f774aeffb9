// The nodes alone, with an engine that only notes what it is asked. `ragdoll/ragdoll.test.ts` has the real ones.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compileTolerant } from "../../authoring.ts";
import { compareTest, createTest, readTest, Recorder, replayEdited, writeTest } from "../../debug/index.ts";
import { readGltf } from "../../gltf/index.ts";
import { Ragdoll } from "../../ragdoll/ragdoll.ts";
import { garbagePerCall } from "../../testing/allocation.ts";
import { documentOf, expectNear, jointOf, motion, tree } from "../../testing/graphs.ts";
import { go, machine } from "../../testing/machines.ts";
import { Rigid } from "./ragdoll/rigid.ts";

const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));
const limb = { to: [0, -0.3, 0], radius: 0.05 };
const ragdoll = { bodies: { hips: { radius: 0.1 }, "thigh.L": limb, "shin.L": limb } };
const activate = (attributes, inputs) => ({ type: "activate-ragdoll-joints", attributes, inputs });
const modify = (pose, attributes) => ({ type: "ragdoll-strength-modifier", attributes, inputs: { pose } });
const overIdle = { idle: motion("Idle"), out: activate({}, { pose: "idle.pose" }) };
const compiled = (nodes, settings = { ragdoll }) => compileTolerant(documentOf(nodes, settings), rig);
const ofMachine = (root, parameters) =>
  compileTolerant({ ...documentOf({}, { ragdoll, parameters }), root }, rig).graph;

/** Its simulated bodies stay where they start, and sink by `fall` in each step. */
function attachFake(hero, fall = 0) {
  const bodies = {};
  const addBody = ({ name }, start) => {
    const own = (bodies[name] = { pose: new Rigid().copy(start), isSimulated: false });
    const nothing = () => {};
    const joint = { setParentFrame: nothing, aim: nothing, setSpring: (spring) => (own.spring = spring) };
    return {
      setSimulated: (isSimulated) => (own.isSimulated = isSimulated),
      launch: (pose) => own.pose.copy(pose),
      moveTo: (pose) => own.pose.copy(pose),
      read(out) {
        if (own.isSimulated) own.pose.position.y -= fall;
        out.copy(own.pose);
      },
      join: () => joint,
      ignore: nothing,
      wake: nothing,
      dispose: () => delete bodies[name],
    };
  };
  const attached = new Ragdoll(hero, { isMirrored: false, step: { seconds: 0.0625 }, addBody }, {});
  function step() {
    hero.update(0.0625);
    attached.beforeStep();
    attached.afterStep();
  }
  return { bodies, step };
}

test("with no physics attached, the nodes pass on their pose, events and root motion", () => {
  const settings = { ragdoll, rootMotion: { joint: "root" } };
  const nodes = { walk: motion("Walk"), doll: activate({}, { pose: "walk.pose" }), out: modify("doll.pose") };
  const [hero, plain] = [nodes, { out: motion("Walk") }].map((each) => compiled(each, settings).graph.createInstance());
  for (const each of [hero, plain]) each.update(0.4);
  expect(hero.localPose()).toEqual(plain.localPose());
  expect(hero.rootMotion).toEqual(plain.rootMotion);
});

test.each([
  [{ hips: { radius: 0.1 }, thihg: limb }, "unknown-joint", ["thihg"]],
  [{ hips: { radius: 0 }, "thigh.L": limb }, "invalid-value", ["hips", "radius"]],
  [{ hips: {} }, "missing-key", ["hips"]],
  [{ hips: { radius: 0.1, mass: 0 } }, "invalid-value", ["hips", "mass"]],
  [{ hips: { radius: 0.1, to: [1e300, 0, 0] } }, "invalid-value", ["hips"]],
  [{ "thigh.L": limb, "thigh.R": limb }, "bad-chain", ["thigh.R"]],
  [{ hips: { ...limb, parent: "thigh.L" }, "thigh.L": limb }, "bad-chain", ["hips"]],
  [{ hips: limb, "thigh.L": { ...limb, parent: "head" } }, "unknown-joint", ["thigh.L", "parent"]],
  [Object.fromEntries(Array.from({ length: 129 }, (_, at) => [at, limb])), "limit-exceeded", []],
])("a faulty ragdoll gets one diagnostic, and the graph still plays: case %#", (bodies, code, place) => {
  const { graph, diagnostics } = compiled(overIdle, { ragdoll: { bodies } });
  expect(diagnostics).toMatchObject([{ severity: "error", code, path: ["ragdoll", "bodies", ...place] }]);
  const hero = graph.createInstance();
  hero.update(0.1);
  expect(hero.modelMatrices().every(Number.isFinite)).toBe(true);
});

test("axes and rotations of no length give finite limits", () => {
  const limits = {
    twistAxis: [0, 0, 0],
    bendAxis: [0, 0, 0],
    neutral: [0, 0, 0, 0],
    bend: [1e308, -1e308],
    side: [1e308, 1e308],
  };
  const { graph } = compiled(overIdle, {
    ragdoll: { front: [0, 0, 0], bodies: { hips: limb, head: { radius: 1, limits } } },
  });
  expect(JSON.stringify(graph.program.registry.world.ragdoll.bodies[1].limits)).not.toContain("null");
});

test.each([
  ["a node without a ragdoll", overIdle, {}, "has no ragdoll"],
  ["a ragdoll without bodies", overIdle, { ragdoll: {} }, "has no ragdoll"],
  ["a mask without a body", { out: activate({ simulatedJoints: { head: 1 } }) }, { ragdoll }, "None of these joints"],
])("%s gets a warning", (_, nodes, settings, message) => {
  expect(compiled(nodes, settings).diagnostics).toMatchObject([{ message: expect.stringContaining(message) }]);
});

describe("strength", () => {
  /** Each joint's stiffness, as a share of that at a strength of 1. */
  function strengths(graph, prepare = () => {}) {
    const read = (of, before) => {
      const hero = of.createInstance();
      const { bodies, step } = attachFake(hero);
      before?.(hero, step);
      step();
      return ["thigh.L", "shin.L"].map((name) => bodies[name].spring.stiffness);
    };
    const full = read(compiled({ doll: activate(), out: modify("doll.pose") }).graph);
    return read(graph, prepare).map((stiffness, at) => stiffness / full[at]);
  }
  const halve = { strengthInputType: "multiply", strength: 0.5 };

  test.each([
    ["starts at 0", { out: activate() }, [0, 0]],
    ["is multiplied from 0", { doll: activate(), out: modify("doll.pose", halve) }, [0, 0]],
    [
      "is changed in the order of the wires, before and after the activator",
      {
        walk: motion("Walk"),
        first: modify("walk.pose", { strength: 0.8 }),
        doll: activate({}, { pose: "first.pose" }),
        out: modify("doll.pose", { ...halve, modifiedJoints: { "shin.L": 1 } }),
      },
      [0.8, 0.4],
    ],
    [
      "is left alone by a modifier on another branch",
      {
        walk: motion("Walk"),
        other: modify("walk.pose"),
        doll: activate(),
        out: { type: "blend-two", inputs: { pose1: "other.pose", pose2: "doll.pose", weight: 0.5 } },
      },
      [0, 0],
    ],
    [
      "reaches into a container",
      { doll: tree({ out: activate() }), out: modify("doll.pose", { strength: 0.3 }) },
      [0.3, 0.3],
    ],
  ])("%s", (_, nodes, expected) => {
    expectNear(strengths(compiled(nodes).graph), expected);
  });

  test("fades with a transition", () => {
    const states = { powered: tree({ doll: activate(), out: modify("doll.pose") }), limp: activate() };
    const graph = ofMachine(machine(states, [go("powered", "limp", "fall", { duration: 0.25 })]), { fall: false });
    const fall = (hero, step) => {
      step();
      hero.set("fall", true);
      step();
    };
    expectNear(strengths(graph, fall), [0.75, 0.75]);
  });
});

test("only the masked bodies are simulated, and they stay on the animated hips", () => {
  const nodes = { walk: motion("Walk"), out: activate({ simulatedJoints: { "shin.L": 1 } }, { pose: "walk.pose" }) };
  const [hero, plain] = [nodes, { out: motion("Walk") }].map((each) => compiled(each).graph.createInstance());
  const { bodies, step } = attachFake(hero, 1);
  for (let frame = 0; frame < 4; frame++) step();
  plain.update(0.25);
  expect(Object.values(bodies).map(({ isSimulated }) => isSimulated)).toEqual([false, false, true]);
  expectNear(jointOf(hero, "thigh.L").r, jointOf(plain, "thigh.L").r);
  expectNear(jointOf(hero, "shin.L").t, jointOf(plain, "shin.L").t);
  expect(jointOf(hero, "shin.L").r[0]).not.toBeCloseTo(jointOf(plain, "shin.L").r[0], 1);
});

test("a cut to a ragdoll starts from the pose that was shown, and a layer on top counts once", () => {
  const [hero, plain] = [0, 1].map(() =>
    ofMachine(machine({ run: motion("Run"), limp: activate() }, []), {}).createInstance(),
  );
  const { step } = attachFake(hero);
  for (let frame = 0; frame < 3; frame++) step();
  hero.switchTo("limp");
  step();
  plain.update(3 * 0.0625);
  for (const joint of Object.keys(ragdoll.bodies)) expectNear(jointOf(hero, joint).r, jointOf(plain, joint).r);
});

test("a joint that hangs from a control goes with its body's parent, and a rider with its body", () => {
  const bodies = { "thigh.L": limb, "thigh.R": { ...limb, parent: "thigh.L" } };
  const [hero, still] = [0, 1].map(() =>
    compiled({ out: activate() }, { ragdoll: { bodies, riders: { head: "thigh.R" } } }).graph.createInstance(),
  );
  attachFake(hero, 0.5).step();
  const heights = (each) =>
    ["thigh.L", "thigh.R", "head", "hips"].map(
      (name) => each.modelMatrices()[16 * rig.joints.findIndex((joint) => joint.name === name) + 13],
    );
  expectNear(
    heights(still).map((height, at) => height - heights(hero)[at]),
    [0.5, 0.5, 0.5, 0],
  );
});

test("a fallen body rises over a leg that points into the floor, but does not leap", () => {
  const hero = compiled({ out: activate({ simulatedJoints: { hips: 0.9 } }) }).graph.createInstance();
  const { bodies, step } = attachFake(hero);
  const standing = jointOf(hero, "hips").t[1];
  step();
  bodies.hips.pose.position.y = 0.1;
  step();
  const lift = jointOf(hero, "hips").t[1] - (0.9 * 0.1 + 0.1 * standing);
  expect(lift).toBeGreaterThan(0.05);
  expect(lift).toBeLessThan(0.15);
});

describe("a fall and a get-up", () => {
  const rests = (test) => [{ type: "ragdoll", test }];
  const states = { run: motion("Run"), limp: activate(), back: motion("Idle"), front: motion("Idle") };
  const ways = [
    go("run", "limp", "fall"),
    go("limp", "back", rests("rests-face-up")),
    go("limp", "front", rests("rests-face-down")),
  ];
  const graph = ofMachine(machine(states, ways), { fall: false });

  function fall(lean) {
    const hero = graph.createInstance();
    const recorder = new Recorder(hero);
    const { step, bodies } = attachFake(hero);
    hero.place([0, 0, 0], [Math.sin(lean), 0, 0, Math.cos(lean)]);
    const poses = Array.from({ length: 24 }, (_, frame) => {
      hero.set("fall", frame > 1);
      step();
      return hero.localPose().slice();
    });
    return { hero, recorder, poses, bodies };
  }

  test.each([
    [-0.7, "back"],
    [0.7, "front"],
  ])("leaning by %f, it gets up from its %s, and its bodies leave", (lean, state) => {
    const { hero, bodies } = fall(lean);
    expect([hero.states, bodies]).toEqual([[state], {}]);
  });

  test("are replayed with no physics: by the recorder, through an edited graph and as a test", () => {
    const { recorder, poses } = fall(0.7);
    const edited = replayEdited(
      recorder,
      ofMachine(machine({ ...states, more: motion("Walk") }, ways), { fall: false }),
    );
    for (const [at, pose] of poses.entries())
      for (const each of [recorder, edited.recorder]) expect(each.replay(at + 1).localPose()).toEqual(pose);
    const recorded = readTest(writeTest(createTest(recorder, graph, { graph: "hero.json" })));
    expect(recorded.expect.findLast(({ states: active }) => active).states).toEqual(["front"]);
    expect(compareTest(recorded, graph)).toBeUndefined();
  });
});

test("an edit of the ragdoll gives new bodies, which go on from the pose that is shown", () => {
  const hero = compiled({ out: activate() }).graph.createInstance();
  const { bodies, step } = attachFake(hero, 0.125);
  const start = jointOf(hero, "hips").t[1];
  step();
  hero.swap(compiled({ out: activate() }, { ragdoll: { bodies: { ...ragdoll.bodies, hips: { radius: 0.2 } } } }).graph);
  step();
  expectNear(jointOf(hero, "hips").t[1], start - 0.25);
  hero.swap(compiled({ out: motion("Walk") }, {}).graph);
  step();
  expect(bodies).toEqual({});
});

test.each([
  ["limp", {}, 0, motion("Walk")],
  ["half-faded, fallen", { simulatedJoints: { hips: 0.5 } }, 0, motion("GetUpFaceUp", { playSpeed: 0 })],
  ["powered", { simulatedJoints: { "thigh.L": 1, "shin.L": 1 } }, 1, motion("Walk")],
])("our part of a %s step allocates nothing", (_, attributes, strength, clip) => {
  const nodes = {
    clip,
    doll: activate(attributes, { pose: "clip.pose" }),
    out: modify("doll.pose", { strength }),
  };
  const hero = compiled(nodes).graph.createInstance();
  const { step } = attachFake(hero);
  expect(garbagePerCall(() => (step(), hero.modelMatrices()))).toBeLessThan(1);
});
