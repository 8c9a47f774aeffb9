import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectMachine } from "../../authoring.ts";
import { garbagePerCall } from "../../testing/allocation.ts";
import { SEEDED } from "../../testing/arbitraries.ts";
import { expectNear } from "../../testing/graphs.ts";
import { machine, playMachine } from "../../testing/machines.ts";
import { poseFaults } from "../../testing/pose-faults.ts";
import {
  applyInput,
  machineRig,
  machineSettings,
  pathsOf,
  randomInput,
  randomMachine,
} from "../../testing/random-machines.ts";

const inputs = fc.array(randomInput, { minLength: 60, maxLength: 60 });
const start = (root) => playMachine(machineRig, root, machineSettings);
const forAllMachines = (check) =>
  fc.assert(fc.property(fc.noShrink(randomMachine()), inputs, check), { ...SEEDED, numRuns: 100 });
const logicOf = (hero) => JSON.stringify([hero.states, hero.stateChanges, hero.events, hero.rootMotion]);

test("the weights of each running machine's states sum to 1, and every pose is finite", () => {
  forAllMachines((root, script) => {
    const hero = start(root);
    const machines = ["", ...pathsOf(root, ({ type }) => type === "state-machine")];
    for (const input of script) {
      applyInput(hero, root, input);
      const running = machines.flatMap((path) => inspectMachine(hero, path) ?? []);
      const sums = running.map(({ states }) => states.reduce((sum, { weight }) => sum + weight, 0));
      expectNear(
        sums,
        running.map(() => 1),
        1e-12,
      );
      expect(poseFaults(hero)).toEqual([]);
      expect([...hero.rootMotion.t, ...hero.rootMotion.r].every(Number.isFinite)).toBe(true);
    }
  });
});

test("every enter has its leave, every range is closed, and every one-off clip's end is reported", () => {
  forAllMachines((inner, script) => {
    const root = machine({ inner, over: { type: "bind-pose" } });
    const hero = start(root);
    const open = new Set();
    const faults = [];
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
      faults.push(...hero.states.filter((state) => !open.has(state)).map((state) => `${state} was never entered`));
    };
    for (const input of script) {
      if (applyInput(hero, root, input) !== undefined) unreported++;
      listen();
    }
    hero.switchTo("over");
    hero.update(0.1);
    listen();
    expect({ faults, open: [...open], unreported }).toEqual({ faults: [], open: ["over"], unreported: 0 });
  });
});

test("a snapshot taken at any update replays bit for bit in another instance", () => {
  let inertializing = 0;
  forAllMachines((root, script) => {
    const hero = start(root);
    const shown = (each) => `${logicOf(each)} ${each.modelMatrices().join()}`;
    const frames = script.map((input, update) => {
      applyInput(hero, root, input);
      const unposed = hero.snapshot();
      const result = shown(hero);
      if (inspectMachine(hero, "").transitions.some(({ weight, progress }) => weight === 1 && progress < 1))
        inertializing++;
      return { saved: update % 2 === 0 ? unposed : hero.snapshot(), pose: hero.modelMatrices().join(), result };
    });
    const twin = hero.graph.createInstance();
    for (const [update, { saved, pose }] of frames.entries()) {
      twin.restore(saved);
      const replayed = [twin.modelMatrices().join()];
      for (const input of script.slice(update + 1, update + 4)) {
        applyInput(twin, root, input);
        replayed.push(shown(twin));
      }
      expect(replayed).toEqual([pose, ...frames.slice(update + 1, update + 4).map(({ result }) => result)]);
    }
  });
  expect(inertializing).toBeGreaterThan(100);
});

test("skipping pose work changes no state, event or travel", () => {
  forAllMachines((root, script) => {
    const [near, far] = [true, false].map((posed) => {
      const hero = start(root);
      return script.map((input) => {
        applyInput(hero, root, input);
        if (posed) hero.modelMatrices();
        return logicOf(hero);
      });
    });
    expect(far).toEqual(near);
  });
});

test("a machine that keeps changing state allocates nothing", () => {
  const nodes = Object.fromEntries(
    fc.sample(randomMachine(1, true), { ...SEEDED, numRuns: 6 }).map((inner, index) => [`m${index}`, inner]),
  );
  const names = Object.keys(nodes);
  const ring = names.map((from, index) => ({
    from,
    to: names[(index + 1) % names.length],
    conditions: [{ type: "time", countdownTime: 2 }],
  }));
  const hero = start(machine(nodes, ring));
  let [updates, changes] = [0, 0];
  const garbage = garbagePerCall(
    () => {
      updates = (updates + 1) % 1000;
      hero.set(updates % 2 === 0 ? "t1" : "t2", updates % 7 === 0);
      hero.set("on", updates % 23 < 9);
      hero.update(0.0625);
      hero.modelMatrices();
      changes += hero.stateChanges.length;
    },
    500,
    400,
  );
  expect(changes).toBeGreaterThan(1000);
  expect(garbage).toBeLessThan(1);
});
