import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { readTest } from "../../debug/index.ts";
import { framesOf } from "../../debug/test-files/play-test.ts";
import { compileLinked, loadGraph } from "../../load/index.ts";
import { motion, tree } from "../../testing/graphs.ts";
import { go, machine, machineDocument, when } from "../../testing/machines.ts";
import { dialClip, dialRig, makeRig } from "../../testing/rigs.ts";

const animations = { a: dialClip(1), b: dialClip(1, { mark: 1 }) };
const rig = dialRig(animations);
const original = () => {
  const mix = tree({
    a: motion("a"),
    b: motion("b"),
    out: { type: "blend-two", attributes: { mask: "some" }, inputs: { pose1: "a.pose", pose2: "b.pose" } },
  });
  const states = { mix, rest: motion("a"), part: { type: "reference", attributes: { animGraph: "part.json" } } };
  const document = machineDocument(machine(states, [go("mix", "rest", [when("weapon", "==", "bow")])]), {
    parameters: { weapon: { type: "string", default: "fist" }, other: { type: "string" } },
    masks: { some: { dial: 1, root: 0.5 } },
    clips: { a: { events: [{ name: "step", time: 0.5 }] } },
  });
  return { document, rig, part: machineDocument(machine({ only: motion("a") })) };
};
const start = (edit = () => {}) => {
  const project = original();
  edit(project);
  return compileLinked(project.document, project.rig, { graphs: { "part.json": project.part } }).createInstance();
};

test.each(["axe", "bow", "", "走る"])("a snapshot brings back the string %j, in any instance", (weapon) => {
  const [hero, twin] = [start(), start()];
  hero.set("weapon", weapon);
  const saved = hero.snapshot();
  for (const each of [hero, twin]) {
    each.set("weapon", "spear");
    each.set("other", "shield");
    each.restore(saved);
    expect([each.get("weapon"), each.get("other")]).toEqual([weapon, ""]);
    expect(each.snapshot()).toEqual(saved);
  }
});

test.each(
  Object.entries({
    "a transition's target": ({ document }) => (document.root.transitions[0].to = "part"),
    "a condition's test": ({ document }) => (document.root.transitions[0].conditions[0].test = "!="),
    "a condition's text": ({ document }) => (document.root.transitions[0].conditions[0].value = "axe"),
    "the entry state": ({ document }) => (document.root.entry = "rest"),
    "a clip of the same length": ({ document }) => (document.root.nodes.rest = motion("b")),
    "the order of two wires": ({ document }) =>
      (document.root.nodes.mix.nodes.out.inputs = { pose1: "b.pose", pose2: "a.pose" }),
    "a mask's weight": ({ document }) => (document.masks.some.dial = 0.9),
    "an event's time": ({ document }) => (document.clips.a.events[0].time = 0.6),
    "the scale": ({ document }) => (document.scale = 2),
    "a referenced graph": ({ part }) => (part.root.nodes.only = motion("b")),
    "a clip's keys": (project) => (project.rig = dialRig({ ...animations, b: dialClip(1, { mark: 2 }) })),
    "the skeleton": (project) =>
      (project.rig = makeRig({ root: {}, dial: { parent: "root", s: [2, 2, 2] } }, animations)),
  }),
)("a snapshot is refused by a graph that differs in %s", (_, edit) => {
  expect(() => start(edit).restore(start().snapshot())).toThrow(/another graph/);
});

test("a snapshot fits a graph that is only written or laid out differently", () => {
  const twin = start((project) => {
    const { document } = project;
    project.rig = dialRig({ ...animations, unused: dialClip(2) });
    document.layout = { positions: { mix: [1, 2] } };
    document.character = "elsewhere.glb";
    document.masks.some = { root: 0.5, dial: 1 };
    document.root.transitions[0].duration = 0.3;
  });
  const hero = start();
  hero.update(0.4);
  twin.restore(hero.snapshot());
  expect(twin.localPose()).toEqual(hero.localPose());
});

test.each(["fixtures/0.1.0/hero", "public/samples/third-person"])(
  "no number in any slot of a forged snapshot hangs a frame of %s",
  async (name) => {
    const { graph } = await loadGraph(`${name}.animgraph.json`);
    const hero = graph.createInstance();
    for (const frame of framesOf(readTest(readFileSync(`${name}.animgraph-test.json`)), hero)) if (frame === 14) break;
    hero.ground = undefined;
    const sound = hero.live().slice();
    const play = (state) => {
      hero.load(state);
      for (let frame = 0; frame < 2; frame++) {
        hero.localPose();
        hero.update(1 / 60);
      }
      return hero.states;
    };
    let played = 0;
    const forgeEach = () => {
      for (const slot of sound.keys()) {
        for (const value of [1e9, -1e9, 2 ** 55, Infinity, NaN]) {
          try {
            play(sound.with(slot, value));
            played++;
          } catch {
            // An index that names nothing spoils that character, and only until its next restore.
          }
        }
      }
    };
    // Only this can stop an endless loop.
    runInNewContext("forgeEach()", { forgeEach }, { timeout: 100_000 });
    expect(played).toBeGreaterThan(0.99 * 5 * sound.length);
  },
);

test("an instance grows with its trees plus its parameters, and not with their product", () => {
  const bytes = (trees, count) => {
    const named = (length, prefix, value) =>
      Object.fromEntries(Array.from({ length }, (_, index) => [`${prefix}${index}`, value]));
    const root = machine(named(trees, "s", tree({ out: motion("a", {}, { playSpeed: "p.p0" }) })));
    return compileLinked(machineDocument(root, { parameters: named(count, "p", 1) }), rig)
      .createInstance()
      .snapshot().length;
  };
  expect(bytes(30, 300) - bytes(30, 1)).toBe(bytes(1, 300) - bytes(1, 1));
});

test("a snapshot is written over an old one of its length, wherever that lies in its buffer", () => {
  const hero = start();
  const old = new Uint8Array(hero.snapshot().length + 3).subarray(3);
  hero.update(0.4);
  expect(hero.snapshot(old)).toBe(old);
  expect([...old]).toEqual([...hero.snapshot()]);
  hero.set("weapon", "a longer text");
  expect(hero.snapshot(old)).toEqual(hero.snapshot());
});
