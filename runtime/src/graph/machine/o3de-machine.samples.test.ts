import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspectMachine } from "../../authoring.ts";
import { after, go, machine, playMachine } from "../../testing/machines.ts";
import { dialRig } from "../../testing/rigs.ts";

const cases = JSON.parse(readFileSync("../shared/vectors/o3de-blending.json", "utf8"));

test("O3DE's stack of interrupted transitions", () => {
  const { inputs, expected } = cases.find(({ node }) => node === "State Machine");
  const transitions = inputs.transitions.map(({ from, to, time, countdown, canBeInterrupted, canInterruptOthers }) =>
    go(from, to, [after(countdown)], {
      duration: time,
      canBeInterruptedByOthers: canBeInterrupted,
      canInterruptOtherTransitions: canInterruptOthers,
      canBeInterruptedByTarget: false,
      carryTimeOver: false,
    }),
  );
  const names = [inputs.entry, ...transitions.map(({ to }) => to)];
  const hero = playMachine(
    dialRig(),
    machine(Object.fromEntries(names.map((name) => [name, { type: "bind-pose" }])), transitions),
  );
  const frames = Array.from({ length: 481 }, (_, frame) => {
    hero.update(frame === 0 ? inputs.frame0Dt : 1 / inputs.framesPerSecond);
    const { current, transitions: running } = inspectMachine(hero, "");
    return { current, activeTransitionsTo: running.map(({ index }) => transitions[index].to) };
  });
  expect(Object.keys(expected.afterFrame).map((frame) => frames[frame])).toEqual(Object.values(expected.afterFrame));
});
