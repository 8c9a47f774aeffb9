import { expect, test } from "vitest";
import { controllers } from "../../controllers.ts";
import { expectNear, motion, tree } from "../../testing/graphs.ts";
import { dial, go, machine, playMachine, trigger } from "../../testing/machines.ts";
import { dialClip, dialRig } from "../../testing/rigs.ts";

const rig = dialRig({ one: dialClip(1), two: dialClip(2) });

test("a tree whose logic reads its pose is not posed after a restart around it has rewound it", () => {
  const reading = tree({
    either: { type: "motion", attributes: { clips: [{ clip: "one" }, { clip: "two" }] } },
    read: { type: "get-transform", attributes: { node: "dial" }, inputs: { pose: "either.pose" } },
    parts: { type: "vector3-decompose", inputs: { vector: "read.outputTranslation" } },
    out: motion("one", {}, { playSpeed: "parts.x" }),
  });
  const inner = machine({ first: motion("one"), reading }, [go("first", "reading", "read")]);
  const root = machine({ inner }, [go("inner", "inner", "again", { canRestartState: true, duration: 0 })]);
  const hero = playMachine(rig, root, { parameters: { read: trigger, again: trigger } }, { nodes: controllers });
  for (const name of ["read", "again"]) {
    hero.set(name, true);
    hero.update(1);
    hero.update(0.25);
  }
  expect(hero.isIn("inner/first")).toBe(true);
  expectNear(dial(hero)[0], 0.25);
});
