// Fitted ragdolls of other people's characters, with no tuning, in both engines.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fitRagdoll, guessSettings } from "../fit/index.ts";
import { readGltfWithBounds } from "../gltf/index.ts";
import { belowTop, drop, follow, ragdollGraph } from "./testing/trials.ts";
import { worlds } from "./testing/worlds.ts";

const SAMPLES = "../shared/samples";
const WALKERS = [
  ["the mannequin", "public/samples/mannequin.glb", "Walk"],
  ["a knight with a huge head", `${SAMPLES}/characters/kaykit-knight/Knight.glb`, "Walking_A"],
  ["a robot with no hands", `${SAMPLES}/strangers/godot-robot.glb`, "walk"],
  ["a lumberjack whose limbs hang from controls", `${SAMPLES}/strangers/lumberjack.glb`, "Walk"],
  ["a fox", `${SAMPLES}/strangers/fox-animations.glb`, "Walk"],
];

const characters = await Promise.all(
  WALKERS.map(async ([name, path, clip]) => {
    const rig = await readGltfWithBounds(readFileSync(path));
    const ragdoll = fitRagdoll(rig);
    return { name, rig, clip, ragdoll, settings: { ...guessSettings(rig), ragdoll } };
  }),
);

describe.each(Object.entries(worlds))("in %s", (_, newWorld) => {
  test.each(characters)("$name, dropped at 20 angles, lands and rests in one piece", ({ rig, ragdoll, settings }) => {
    const [world, graph] = [newWorld(), ragdollGraph(rig, settings)];
    const drops = Array.from({ length: 20 }, (_unused, seed) => drop(world, graph, ragdoll, seed));
    world.dispose();
    const most = (measure) => Math.max(...drops.map(measure));
    expect.soft(most(({ seconds }) => seconds)).toBeLessThan(5);
    expect.soft(most(({ worst }) => worst.stretch)).toBeLessThan(0.01);
    expect.soft(most(({ worst }) => worst.pastLimits)).toBeLessThan(5);
    expect.soft(most(({ worst }) => worst.sink)).toBeLessThan(0.02);
    expect.soft(most(({ atRest }) => Math.abs(atRest.sink))).toBeLessThan(0.02);
  });

  test.each(characters)("$name, powered, follows its walk within 5°", ({ rig, clip, ragdoll, settings }) => {
    const world = newWorld();
    const gaps = follow(world, ragdollGraph(rig, settings, { clip, simulatedJoints: belowTop(ragdoll) }), ragdoll, 180);
    world.dispose();
    expect(Math.max(...gaps)).toBeLessThan(5);
    // Physics never matches exactly, so no gap at all would mean that it did not run.
    expect(Math.max(...gaps)).toBeGreaterThan(0.1);
  });
});
