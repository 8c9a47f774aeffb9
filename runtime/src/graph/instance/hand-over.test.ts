import fc from "fast-check";
import { expect, test } from "vitest";
import { Recorder } from "../../debug/index.ts";
import { SEEDED } from "../../testing/arbitraries.ts";
import { expectNear, motion, play, run } from "../../testing/graphs.ts";
import { changesOf, dial, machine, playMachine } from "../../testing/machines.ts";
import { applyInput, machineRig, machineSettings, randomInput, randomMachine } from "../../testing/random-machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ idle: dialClip(1), wave: dialClip(1, { mark: 1 }), bow: dialClip(1, { mark: 2 }) });
const slotted = (clips, masks) =>
  play(
    rig,
    {
      idle: motion("idle"),
      out: { type: "slot", attributes: { clips: clips.map((clip) => ({ clip })) }, inputs: { pose: "idle.pose" } },
    },
    { masks },
  );

test.each([
  [["bow", "wave"], "wave finished", 1],
  [["wave", "bow", "idle"], "wave finished", 1],
  [["bow", "idle"], "wave interrupted", 0],
  [[], "wave interrupted", 0],
])("a Slot's clip that plays or is ordered, swapped to the list %j, ends as %s", (clips, heard, mark) => {
  for (const seconds of [0, 0.3]) {
    const hero = slotted(["wave", "bow"]);
    hero.play("out", "wave");
    run(hero, seconds);
    hero.swap(slotted(clips).graph);
    const { names } = run(hero, 0.2);
    expectNear(dial(hero)[1], mark);
    expect([...names, ...run(hero, 1).names]).toEqual([heard]);
  }
});

test("a Slot's clip keeps its mask when others are added", () => {
  const hero = slotted(["wave"], { half: { dial: 0.5 } });
  hero.play("out", "wave", { mask: "half" });
  run(hero, 0.3);
  hero.swap(slotted(["wave"], { all: { dial: 1 }, half: { dial: 0.5 } }).graph);
  hero.update(0.1);
  expectNear(dial(hero)[1], 0.5);
});

test("a state that is renamed or removed is left under the name that it was entered by, also in a replay", () => {
  const clips = { idle: { events: [{ name: "calm", time: 0, end: 0.9 }] } };
  const start = (name) => playMachine(rig, machine({ [name]: machine({ inner: motion("idle") }) }), { clips });
  const hero = start("a");
  const recorder = new Recorder(hero);
  hero.update(0.1);
  const renamed = new Map([
    ["b", "a"],
    ["b/inner", "a/inner"],
  ]);
  hero.swap(start("b").graph, renamed);
  hero.swap(start("b").graph);
  hero.update(0.1);
  for (const each of [hero, recorder.replay(2)]) {
    expect(changesOf(each)).toEqual(["leave a/inner", "leave a", "enter b", "enter b/inner"]);
    expect(each.events).toMatchObject([{ name: "calm", kind: "end", node: "a/inner" }]);
    expectNear(dial(each)[0], 0.2);
  }
});

test("across swaps between random graphs, every state is left, every range closes and every Slot clip ends", () => {
  const script = fc.array(randomInput, { minLength: 12, maxLength: 12 });
  const stages = fc.array(fc.tuple(randomMachine(), script), { minLength: 4, maxLength: 4 });
  const graphOf = (root) => playMachine(machineRig, root, machineSettings).graph;
  const check = (versions) => {
    const hero = graphOf(versions[0][0]).createInstance();
    const [open, faults] = [new Set(), []];
    const toggle = (key, opens) => {
      if (open.has(key) === opens) faults.push(`${key} ${opens ? "opened" : "closed"} twice`);
      open[opens ? "add" : "delete"](key);
    };
    let unreported = 0;
    const listen = () => {
      for (const { state, kind } of hero.stateChanges) toggle(state, kind === "enter");
      for (const { node, clip, kind } of hero.events) {
        if (kind === "start" || kind === "end") toggle(`${node} ${clip}`, kind === "start");
        else if (kind !== "instant") unreported--;
      }
    };
    for (const [root, inputs] of versions) {
      hero.swap(graphOf(root));
      for (const input of inputs) {
        if (applyInput(hero, root, input) !== undefined) unreported++;
        listen();
      }
    }
    hero.swap(graphOf(machine({ over: { type: "bind-pose" } })));
    hero.update(0.1);
    listen();
    expect({ faults, open: [...open], unreported }).toEqual({ faults: [], open: ["over"], unreported: 0 });
  };
  fc.assert(fc.property(fc.noShrink(stages), check), { ...SEEDED, numRuns: 60 });
});
