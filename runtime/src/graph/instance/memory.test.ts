import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { readGltf } from "../../gltf/index.ts";
import { compile } from "../../index.ts";
import { sharedHeap } from "../../pose/heap.ts";
import { liveBytes } from "../../testing/allocation.ts";
import { documentOf, motion, play } from "../../testing/graphs.ts";

const bytes = readFileSync("public/samples/mannequin.glb");
const rig = await readGltf(bytes);
const thirdPerson = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));

/** Each number gives a graph whose clip and mask no other has. */
const edited = (edit) =>
  documentOf(
    {
      walk: motion("Walk"),
      run: motion("Run", { mirrorMotion: true }),
      out: {
        type: "blend-two",
        attributes: { mask: { head: 1 / (edit + 1) } },
        inputs: { pose1: "walk.pose", pose2: "run.pose", weight: 0.5 },
      },
    },
    { clips: { Walk: { trim: { start: edit / 1e5 } } }, mirror: thirdPerson.mirror },
  );

/** The end of the kernel memory that is in use. */
const kernelTop = () => sharedHeap().space.top;
const EMPTY = kernelTop();

/** What so many steps add to memory, after a fifth as many to warm up. No finalizer gets a turn meanwhile. */
async function growthOver(count, step) {
  const measure = () => ({ heap: liveBytes(), kernels: sharedHeap().kernels.memory.buffer.byteLength });
  for (let index = 0; index < count / 5; index++) await step(index);
  const before = measure();
  for (let index = 0; index < count; index++) await step(count + index);
  const after = measure();
  return { heap: after.heap - before.heap, kernels: after.kernels - before.kernels };
}

function expectFlat({ heap, kernels }) {
  expect(kernels).toBe(0);
  // V8's own notes on hot functions take about half of this, once.
  expect(heap).toBeLessThan(500_000);
}

function pose(instance) {
  instance.update(0.1);
  return [...instance.modelMatrices()];
}

test("10,000 characters, created and disposed, leave memory flat", async () => {
  const graph = compile(thirdPerson, rig);
  expectFlat(
    await growthOver(10_000, () => {
      const hero = graph.createInstance();
      hero.update(0.1);
      hero.modelMatrices();
      hero.dispose();
    }),
  );
  graph.dispose();
  expect(kernelTop()).toBe(EMPTY);
});

test("1,000 different graphs, compiled and disposed beside one that stays, leave memory flat", async () => {
  const staying = compile(thirdPerson, rig);
  expectFlat(await growthOver(1000, (edit) => compile(edited(edit), rig).dispose()));
  staying.dispose();
  expect(kernelTop()).toBe(EMPTY);
});

test("hot reloads, each with a rig of its own, leave memory flat", async () => {
  const hero = compile(edited(0), rig).createInstance();
  expectFlat(
    await growthOver(200, async (edit) => {
      hero.graph.dispose();
      hero.swap(compile(edited(edit), await readGltf(bytes)));
      pose(hero);
    }),
  );
  hero.graph.dispose();
  hero.dispose();
  expect(kernelTop()).toBe(EMPTY);
});

test("a compile that throws keeps no memory", () => {
  expect(() => play(rig, { walk: motion("Walk"), out: motion("Wlak") })).toThrow("Wlak");
  expect(kernelTop()).toBe(EMPTY);
});

test("a disposed graph's characters play on unharmed, and it takes no more", () => {
  const graph = compile(edited(1), rig);
  const [hero, twin] = [graph.createInstance(), graph.createInstance()];
  const expected = pose(twin);
  twin.dispose();
  twin.dispose();
  graph.dispose();
  graph.dispose();
  // This would take over any memory that was given back too soon.
  const other = compile(thirdPerson, rig);
  const stranger = other.createInstance();
  expect(pose(hero)).toEqual(expected);
  expect(() => graph.createInstance()).toThrow("graph was disposed");
  expect(() => stranger.swap(graph)).toThrow("graph was disposed");
  for (const each of [hero, stranger, other]) each.dispose();
  expect(kernelTop()).toBe(EMPTY);
});

test("a graph that is dropped without being disposed gives its memory back once it is collected", async () => {
  (() => pose(compile(thirdPerson, rig).createInstance()))();
  expect(kernelTop()).toBeGreaterThan(EMPTY);
  // Each registry's finalizers run in a task of their own.
  for (let turn = 0; turn < 10 && kernelTop() > EMPTY; turn++) {
    liveBytes();
    await setImmediate();
  }
  expect(kernelTop()).toBe(EMPTY);
});
