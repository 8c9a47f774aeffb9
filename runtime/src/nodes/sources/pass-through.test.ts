import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectNode } from "../../authoring.ts";
import { nodeMatrices } from "../../debug/index.ts";
import { SEEDED } from "../../testing/arbitraries.ts";
import { expectNear, jointOf, motion, run, STEPS, tree } from "../../testing/graphs.ts";
import {
  after,
  checkMachine,
  dial,
  go,
  largestStep,
  machine,
  machineDocument,
  playMachine,
  trace,
  trigger,
} from "../../testing/machines.ts";
import { applyInput, machineRig, machineSettings, randomInput, randomMachine } from "../../testing/random-machines.ts";
import { dialClip, makeRig, ramp } from "../../testing/rigs.ts";

// The dial is the upper body, and the leg shows the walk's time as the dial does.
const rig = makeRig(
  { root: {}, dial: { parent: "root" }, leg: { parent: "root" } },
  {
    walk: { ...dialClip(4, { mark: 1, travel: 8 }), "leg.t": ramp(4, [0, 0, 0], [4, 0, 0]) },
    swing: dialClip(2, { mark: 3 }),
    jump: { "root.t": ramp(1, [0, 0, 0], [0, 2, 0]) },
  },
);
const settings = {
  parameters: { go: trigger, back: trigger, attack: trigger, speed: 2, still: false },
  rootMotion: { joint: "root" },
  clips: { walk: { events: [1, 2, 3].map((time) => ({ name: `step ${time}`, time })) }, jump: { captureHeight: true } },
};
const pass = { type: "pass-through" };
const wired = { inputs: { pose: "walk.pose" } };
const swinging = (out = {}, back = out, keys = wired) =>
  machine(
    { rest: pass, swing: motion("swing") },
    [go("rest", "swing", "go", out), go("swing", "rest", "back", back)],
    keys,
  );
const alone = (out) => tree({ walk: motion("walk"), out });
const layered = (upper, attributes = {}) =>
  tree({
    walk: motion("walk"),
    upper,
    out: {
      type: "blend-two",
      attributes: { mask: { dial: 1 }, ...attributes },
      inputs: { pose1: "walk.pose", pose2: "upper.pose", weight: 1 },
    },
  });
const graphs = { "upper.json": machineDocument(swinging({ duration: 1 }, { duration: 1 }, {}), settings) };
const reference = (keys) => ({ type: "reference", attributes: { animGraph: "upper.json" }, ...keys });
const start = (root) => playMachine(rig, root, settings, { graphs });
const leg = (hero) => jointOf(hero, "leg").t[0];

function press(hero, name) {
  hero.set(name, true);
  hero.update(0);
}

test.each([
  ["a machine", swinging({ duration: 1 })],
  ["a nested machine", machine({ inner: swinging({ duration: 1 }, { duration: 1 }, {}) }, [], wired)],
  ["a Reference", reference(wired)],
  ["a Reference that is a state", machine({ inner: reference() }, [], wired)],
])("%s rests on the pose under its layer, which plays once", (_, upper) => {
  for (const dt of STEPS) {
    const hero = start(layered(upper));
    const resting = run(hero, 1.5, dt);
    expectNear(dial(hero), [1.5, 1]);
    press(hero, "go");
    const fading = run(hero, 0.75, dt, resting);
    expectNear([...dial(hero), leg(hero)], [2.25 / 4 + 0.75 * 0.75, 1 / 4 + 3 * 0.75, 2.25]);
    const swung = run(hero, 0.5, dt, fading);
    press(hero, "back");
    const rested = run(hero, 1, dt, swung);
    expectNear([...dial(hero), rested.t[2]], [3.75, 1, 7.5], 1e-4);
    expect([resting, fading, swung, rested].flatMap(({ names }) => names)).toEqual(["step 1", "step 2", "step 3"]);
  }
});

test("the input's events have the same weight while the layer rests on it as while it does not", () => {
  const hero = start(layered(swinging({ duration: 0 })));
  const resting = run(hero, 1.5).events;
  press(hero, "go");
  expect([...resting, ...run(hero, 1).events].map(({ weight }) => weight)).toEqual([1, 1]);
});

test("an input that only the machine plays keeps its clock, but has no weight, events or root motion while hidden", () => {
  const hero = start(alone(swinging({ duration: 0 })));
  expectNear(run(hero, 0.5).t, [0, 0, 1]);
  press(hero, "go");
  const hidden = run(hero, 1);
  expect([hidden.names, hidden.t[2], inspectNode(hero, "walk").weight]).toEqual([[], 0, 0]);
  hero.set("back", true);
  hero.update(0.25);
  // The cut comes after the input has advanced, and must still show it.
  expectNear(dial(hero), [1.75, 1]);
  expect(run(hero, 0.5).names).toEqual(["step 2"]);
});

test("a fade into it brings in the input's root motion by its weight", () => {
  const hero = start(
    alone(machine({ swing: motion("swing"), rest: pass }, [go("swing", "rest", [after(1)], { duration: 1 })], wired)),
  );
  // 2 m/s, at a mean weight of a half for one second and then in full.
  expectNear(run(hero, 3, 0.1).t[2], 3, 1e-3);
});

test.each(STEPS)("an exit time counts in the input's cycle, in steps of %f", (dt) => {
  const exits = [go("rest", "swing", [], { exitTime: 0.25, duration: 0 })];
  const hero = start(alone(machine({ rest: pass, swing: motion("swing") }, exits, wired)));
  expectNear([run(hero, 1.5, dt).t[2], ...dial(hero)], [2, 0.5, 3], 1e-3);
});

test("a fade between two of them changes nothing, and a jump's height counts once", () => {
  const out = machine({ a: pass, b: machine({ c: pass }) }, [go("a", "b", [after(0.25)], { duration: 0.5 })], {
    inputs: { pose: "jump.pose" },
  });
  const hero = start(tree({ jump: motion("jump", { loop: false }), out }));
  const first = run(hero, 0.5);
  expectNear(inspectNode(hero, "jump").weight, 1);
  expectNear(run(hero, 1, 1 / 60, first).t[1], 2, 1e-4);
});

test("a synced transition follows a shared input, and never moves it", () => {
  const synced = { duration: 1, syncMode: "full-clip" };
  const hero = start(layered(swinging(synced)));
  run(hero, 1);
  press(hero, "go");
  run(hero, 0.5);
  expectNear([leg(hero), inspectNode(hero, "upper/swing").phase], [1.5, 1.5 / 4]);
  run(hero, 1);
  press(hero, "back");
  run(hero, 1.25);
  expectNear([leg(hero), ...dial(hero)], [3.75, 3.75, 1]);
});

test("a synced transition brings an input of its own into step, as it would a Motion", () => {
  const hero = start(alone(swinging({ duration: 0 }, { duration: 0.5, syncMode: "full-clip" })));
  press(hero, "go");
  run(hero, 0.5);
  press(hero, "back");
  run(hero, 0.25);
  expectNear(inspectNode(hero, "walk").phase, inspectNode(hero, "out/swing").phase);
});

test("a synced blend sets the time of a pose that reaches the machine first, with no warning", () => {
  const blend = (pose1, pose2, syncMode) => ({
    type: "blend-two",
    attributes: { syncMode },
    inputs: { pose1, pose2, weight: 0 },
  });
  const root = tree({
    walk: motion("walk"),
    swing: motion("swing"),
    upper: swinging(),
    legs: blend("swing.pose", "walk.pose", "full-clip"),
    out: blend("upper.pose", "legs.pose", "disabled"),
  });
  const { hero, problems } = checkMachine(rig, root, settings);
  run(hero, 0.5);
  expect(problems).toEqual([]);
  expectNear(dial(hero), [1, 1]);
});

test("an inertialized way back does not pop", () => {
  const hero = start(alone(swinging({ duration: 0 }, { duration: 0.5, blend: "inertialization" })));
  press(hero, "go");
  const marks = trace(
    hero,
    60,
    1 / 60,
    (it) => dial(it)[1],
    (update) => update === 20 && hero.set("back", true),
  );
  // A cubic closes the gap of 2 in 0.5 s at 6 a second at most.
  expect(largestStep(marks)).toBeLessThan(6.01 / 60);
  expectNear(dial(hero), [1, 1]);
});

test("an Entry that picks it shows the input from the first update", () => {
  const inner = machine({ door: { type: "entry" }, rest: pass }, [go("door", "rest", [])]);
  const hero = start(alone(machine({ inner }, [], wired)));
  expectNear(dial(hero), [0, 1]);
  hero.update(0.5);
  expectNear(dial(hero), [0.5, 1]);
});

test("crossFade's time does not move the input, and a snapshot or a saved state goes on from mid-fade", () => {
  const root = layered(swinging({ duration: 0 }));
  const [hero, restored, loaded] = [start(root), start(root), start(root)];
  press(hero, "go");
  run(hero, 0.5);
  hero.crossFade("upper/rest", { duration: 1, time: 2 });
  run(hero, 0.25);
  restored.restore(hero.snapshot());
  loaded.loadState(hero.saveState());
  for (const each of [hero, restored, loaded]) {
    each.update(0.25);
    expectNear([...dial(each), leg(each)], [1, 2, 1]);
  }
});

test("in random machines the input is sampled whenever it shows, and its clock is never moved", () => {
  // Every state has the same mark, so any other pose is one that was not sampled.
  const marked = ({ nodes, ...keys }) => {
    const stateFor = (state, index) =>
      state.type === "state-machine" ? marked(state) : index % 2 ? pass : motion("slow");
    const states = Object.entries(nodes).map(([name, state], index) => [name, stateFor(state, index)]);
    return { ...keys, nodes: Object.fromEntries(states) };
  };
  const inputs = fc.array(randomInput, { minLength: 60, maxLength: 60 });
  const check = (random, script) => {
    const root = tree({
      walk: motion("slow"),
      upper: { ...marked(random), ...wired },
      out: { type: "blend-two", inputs: { pose1: "walk.pose", pose2: "upper.pose", weight: 1 } },
    });
    const hero = playMachine(machineRig, root, machineSettings);
    let seconds = 0;
    for (const input of script) {
      applyInput(hero, root, input);
      seconds += input.dt;
      const lag = inspectNode(hero, "walk").phase - seconds / 1.3;
      expectNear([dial(hero)[1], lag - Math.round(lag)], [20 / 90, 0], 1e-3);
    }
  };
  fc.assert(fc.property(fc.noShrink(randomMachine()), fc.noShrink(inputs), check), { ...SEEDED, numRuns: 150 });
});

test("a disabled machine passes its input on", () => {
  const hero = start(alone(machine({ swing: motion("swing") }, [], { ...wired, disabled: true })));
  run(hero, 1);
  expectNear(dial(hero), [1, 1]);
});

test("a tool can read its pose under a layer that has no weight", () => {
  const root = layered(swinging());
  root.nodes.out.inputs.weight = 0;
  const hero = start(root);
  hero.update(1);
  for (const path of ["upper", "upper/rest"]) expectNear(nodeMatrices(hero, path).subarray(28, 30), [1, 1]);
});

test("with no input it warns and gives the bind pose, and it cannot lie in a blend tree", () => {
  const { hero, diagnostics } = checkMachine(rig, alone(swinging({}, {}, {})), settings);
  expect(diagnostics).toMatchObject([{ code: "unwired-input", path: ["root", "nodes", "out", "nodes", "rest"] }]);
  expect(diagnostics[0].message).toMatch(/No pose is wired into this machine.*Input Pose/);
  expectNear(dial(hero), [0, 0]);
  expect(checkMachine(rig, alone(pass), settings).problems).toContain("error misplaced-node");
});

test("a state's inputs follow parameters", () => {
  const inputs = { playSpeed: { parameter: "speed" }, inPlace: { parameter: "still" } };
  const hero = start(machine({ walk: motion("walk", {}, inputs) }));
  expectNear([run(hero, 0.5).t[2], dial(hero)[0]], [2, 1]);
  hero.set("speed", 0.5);
  hero.set("still", true);
  expectNear([run(hero, 1).t[2], dial(hero)[0]], [0, 1.5]);
});

test("a Reference that is a state takes a trigger under another name", () => {
  const attributes = { animGraph: "upper.json", parameterMask: [{ name: "go", type: "trigger" }] };
  const inner = reference({ attributes, inputs: { go: { parameter: "attack" } } });
  const hero = start(alone(machine({ inner }, [], wired)));
  press(hero, "go");
  expect(hero.isIn("out/inner/swing")).toBe(false);
  press(hero, "attack");
  expect(hero.isIn("out/inner/swing")).toBe(true);
});

test.each([
  [{ parameter: "sped" }, "unknown-parameter", /no parameter "sped".*"speed"/],
  [{ parameter: "aim" }, "wire-type", /takes a float, but "aim" is a vector3/],
  ["speed", "wire-type", /\{ "parameter": "name" \}/],
  [{ paramter: "speed" }, "wire-type", /\{ "parameter": "name" \}/],
])("a state's input of %j is refused with the fix", (playSpeed, code, message) => {
  const parameters = { speed: 2, aim: { type: "vector3" } };
  const { hero, diagnostics } = checkMachine(rig, machine({ swing: motion("swing", {}, { playSpeed }) }), {
    parameters,
  });
  expect(diagnostics).toMatchObject([{ code, message: expect.stringMatching(message) }]);
  run(hero, 0.5);
  expectNear(dial(hero), [0.5, 3]);
});
