import { readFileSync } from "node:fs";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { MotionChecks } from "@animgraph/runtime/debug";
import { readGltf } from "@animgraph/runtime/gltf";
import { Matrix4, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { modelOf } from "../project/document.ts";
import { LiveRun } from "./live-run.ts";
import { followNames } from "./renames.ts";
import { terrains } from "../world/terrain.ts";

async function start(id, { ground = "flat", carriesWorld = false } = {}) {
  const document = JSON.parse(readFileSync(`public/samples/${id}.animgraph.json`, "utf8"));
  const rig = await readGltf(readFileSync(`public/samples/${document.character}`));
  return new LiveRun(
    {
      ...compileTolerant(document, rig),
      paths: new Map(),
      names: followNames(undefined, modelOf(document), new Map()),
    },
    { terrain: terrains[ground], carriesWorld },
  );
}

function play(run, frames, each = (_frame) => {}) {
  for (let frame = 0; frame < frames; frame++) {
    run.advance(1 / 60);
    each(frame);
  }
}

/** A point that a joint carries, in the graph's world. */
function locate({ instance, mover }, joint, offset = [0, 0, 0]) {
  const index = instance.graph.rig.joints.findIndex(({ name }) => name === joint);
  const { position, rotation } = mover.placement;
  return new Vector3(...offset)
    .applyMatrix4(new Matrix4().fromArray(instance.modelMatrices(), 16 * index))
    .applyQuaternion(new Quaternion(...rotation))
    .add(new Vector3(...position));
}

test("in look-at, the head faces the target", async () => {
  const run = await start("look-at");
  run.setParameter("target", [-1, 1.2, 0.8]);
  play(run, 120);
  const head = locate(run, "head");
  const facing = locate(run, "head", [0, 0, 1]).sub(head);
  expect(facing.angleTo(new Vector3(-1, 1.2, 0.8).sub(head))).toBeLessThan(0.01);
});

test("in reach, the hand stays on the target", async () => {
  const run = await start("reach");
  const target = new Vector3(...run.instance.get("target"));
  play(run, 120, () => expect(locate(run, "fingers.L").distanceTo(target)).toBeLessThan(0.001));
});

test.each(["stairs", "slope"])("in stairs, planted feet stay on the %s, up, along and down", async (ground) => {
  const run = await start("stairs", { ground });
  const heights = new Set();
  play(run, 640, (frame) => {
    // The walk takes 64 frames, and a foot is flat from about its 8th to its 20th.
    if (frame < 32 || frame % 32 < 10 || frame % 32 > 18) return;
    const side = frame % 64 < 32 ? "L" : "R";
    for (const sole of [locate(run, `foot.${side}`, [0, -0.085, 0]), locate(run, `toe.${side}`, [0, -0.024, 0])]) {
      expect(Math.abs(sole.y - terrains[ground].heightAt(sole.z)), `frame ${frame}`).toBeLessThan(0.02);
      heights.add(Math.round(sole.y * 2));
    }
  });
  expect(heights).toEqual(new Set([-1, 0, 1]));
});

test("in tail, the tip swings in a run, and comes to rest", async () => {
  const run = await start("tail");
  const swing = () => {
    const heights = [];
    play(run, 60, () => heights.push(locate(run, "tail7").y - locate(run, "tail1").y));
    return Math.max(...heights) - Math.min(...heights);
  };
  play(run, 60);
  expect(swing()).toBeGreaterThan(0.05);
  run.setParameter("speed", 0);
  play(run, 240);
  expect(swing()).toBeLessThan(0.02);
});

test("a character that carries the world stays at its origin, however far it walks", async () => {
  const run = await start("stairs", { carriesWorld: true });
  play(run, 60);
  expect(run.mover.stance.z).toBeCloseTo(1.4, 3);
  expect(Math.hypot(...run.mover.placement.position)).toBe(0);
});

test("a rewind takes the character back down the stairs", async () => {
  const run = await start("stairs", { ground: "stairs" });
  play(run, 32);
  const frame = run.recording.lastFrame;
  play(run, 60);
  run.rewind(frame);
  // One pace is two treads of 12 cm.
  expect(run.mover.stance.y).toBeCloseTo(0.24, 3);
});

test.each([
  ["stairs", "stairs", []],
  ["stairs", "slope", []],
  [
    "tail",
    "flat",
    [
      ["speed", 0],
      ["speed", 4],
    ],
  ],
  [
    "look-at",
    "flat",
    [
      ["target", [-1, 1.2, 0.8]],
      ["target", [1, 2, -1]],
    ],
  ],
  [
    "reach",
    "flat",
    [
      ["target", [0.2, 1, 0.4]],
      ["target", [0.5, 1.7, 0.2]],
    ],
  ],
])("the motion checks find nothing in %s, on the ground %s", async (id, ground, changes) => {
  const run = await start(id, { ground });
  play(run, changes.length > 0 ? 60 : 640);
  for (const [name, value] of changes) {
    run.setParameter(name, value);
    play(run, 90);
  }
  const checks = new MotionChecks(run.recording, { feet: ["foot.L", "foot.R"] });
  checks.update();
  expect(checks.findings.map(({ frames, sentence }) => `${frames.join()}: ${sentence}`)).toEqual([]);
});
