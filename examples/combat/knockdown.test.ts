import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { loadGraph } from "@animgraph/runtime/load";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Scene } from "@babylonjs/core/scene.js";
import loadHavok from "@babylonjs/havok";
import { describe, expect, test } from "vitest";
import { createPhysics as inHavok } from "../combat-babylon/physics.ts";
import { createPhysics as inRapier } from "../combat-three/physics.ts";
import { Duel } from "./duel.ts";

const { graph } = await loadGraph("public/samples/combat.animgraph.json");
const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm"));
const havok = await loadHavok({ wasmBinary });
const newScene = () => Object.assign(new Scene(new NullEngine()), { useRightHandedSystem: true });

/** Gives the dummy's head and its blade's tip after each step. `orders` gives each step's. */
function play(duel, seconds, orders = () => ({})) {
  return Array.from({ length: Math.round(60 * seconds) }, (_, step) => {
    duel.step(orders(step), 1 / 60);
    const { dummy } = duel;
    return { head: dummy.jointPosition("head"), tip: dummy.jointPosition("bladeTip"), isDown: dummy.isDown };
  });
}

const heavyCut = (step) => ({ charge: step < 6 });
const combo = (step) => ({ attack: step < 96 && step % 12 === 0 });

describe.each([
  ["Rapier", inRapier],
  ["Havok", () => inHavok(newScene(), havok)],
])("in %s", (_, createPhysics) => {
  function start() {
    const duel = new Duel(graph, createPhysics());
    duel.hero.z = duel.dummy.z - 1.6;
    return duel;
  }

  test("a light cut throws the dummy's head further back than its clip does, and it stays on its feet", () => {
    const [duel, plain] = [start(), start()];
    plain.dummy.ragdoll.dispose();
    const [steps, clip] = [duel, plain].map((each) => play(each, 1.5, (step) => ({ attack: step === 0 })));
    const gaps = steps.map(({ head }, step) => head[2] - clip[step].head[2]);
    expect(Math.max(...gaps)).toBeGreaterThan(0.03);
    expect(gaps.at(-1)).toBeCloseTo(0, 4);
    expect(steps.some(({ isDown }) => isDown)).toBe(false);
  });

  test.each([
    ["the heavy cut", heavyCut],
    ["the combo", combo],
  ])("%s floors the dummy away from the hero, and it gets up with its sword above the floor", (_name, orders) => {
    const duel = start();
    const steps = play(duel, 10, orders);
    const lowest = steps.reduce((best, step) => (step.head[1] < best.head[1] ? step : best));
    expect(lowest.head[1]).toBeLessThan(0.25);
    expect(lowest.head[2]).toBeGreaterThan(3.5);
    expect(Math.min(...steps.filter(({ isDown }) => isDown).map(({ tip }) => tip[1]))).toBeGreaterThan(-0.1);
    expect(steps.at(-1).head[1]).toBeGreaterThan(1.4);
    expect(duel.dummy.isDown).toBe(false);
  });

  test("a dummy that is down takes no damage, and does not swing", () => {
    const duel = start();
    play(duel, 1.5, heavyCut);
    play(duel, 2, (step) => ({ lunge: step === 30, provoke: true }));
    expect([duel.dummy.damageTaken, duel.hero.damageTaken]).toEqual([50, 0]);
  });

  test("a game that is saved while the dummy is down has it lying there again, and it gets up", () => {
    const duel = start();
    const { head } = play(duel, 2, heavyCut).at(-1);
    const saved = duel.save();
    play(duel, 8);
    duel.load(saved);
    const steps = play(duel, 8);
    expect(Math.hypot(...steps[0].head.map((part, axis) => part - head[axis]))).toBeLessThan(0.1);
    expect(steps.at(-1).isDown).toBe(false);
  });
});
