import { expect, test } from "vitest";
import { defineNode } from "../../index.ts";
import { motion, run, tree } from "../../testing/graphs.ts";
import { changesOf, go, machine, playMachine, trigger } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ walk: dialClip(1), wave: dialClip(4) });
const walking = () => machine({ walk: motion("walk") });
const slot = { type: "slot", attributes: { clips: [{ clip: "wave" }] } };

test("nothing in an idle state is visited by a steady update, and all of it is stopped when the state is left", () => {
  let stops = 0;
  const counter = defineNode({
    type: "stop-counter",
    name: "Stop Counter",
    tab: "Misc",
    help: "Counts its stops.",
    attributes: {},
    ports: { inputs: {}, outputs: { pose: { type: "pose", label: "Pose", help: "The bind pose." } } },
    build(node) {
      node.activity(() => {
        stops++;
      });
      return {};
    },
  });
  const nested = machine({ inner: tree({ out: { type: "stop-counter" } }) });
  const root = machine({ main: walking(), nested });
  const hero = playMachine(rig, root, {}, { nodes: [counter] });
  hero.update(0.1);
  stops = 0;
  run(hero, 1);
  hero.switchTo("nested/inner");
  run(hero, 1);
  expect(stops).toBe(0);
  hero.switchTo("main");
  hero.update(0.1);
  expect(stops).toBeGreaterThan(0);
});

test("a clip that is asked of a Slot in an idle state is interrupted in the next update", () => {
  const hero = playMachine(rig, machine({ main: walking(), idle: machine({ inner: tree({ out: slot }) }) }));
  run(hero, 1);
  hero.play("idle/inner/out", "wave");
  expect(run(hero, 1 / 60).names).toEqual(["wave interrupted"]);
});

test("a machine that pauses inside a state that is fading in leaves its states, innermost first", () => {
  const switched = tree({
    first: machine({ outer: walking() }),
    second: motion("wave"),
    out: { type: "pose-switch", inputs: { pose0: "first.pose", pose1: "second.pose", decisionValue: "p.which" } },
  });
  const root = machine({ main: motion("walk"), switched }, [go("main", "switched", "go", { duration: 9 })]);
  const hero = playMachine(rig, root, { parameters: { go: trigger, which: 0 } });
  hero.set("go", true);
  run(hero, 1);
  expect(hero.states).toEqual(["main", "switched", "switched/first/outer/walk"]);
  hero.set("which", 1);
  hero.update(0.1);
  expect(changesOf(hero)).toEqual(["leave switched/first/outer/walk", "leave switched/first/outer"]);
  expect(hero.states).toEqual(["main", "switched"]);
});
