import fc from "fast-check";
import { expect, test } from "vitest";
import { sharedHeap } from "../pose/heap.ts";
import { readGltf } from "./index.ts";
import { ModelFile, slidingBone, turn } from "./testing/model-file.ts";
import { play } from "./testing/play.ts";
import { compareWithThree, expectWithinTolerance } from "./testing/three-reference.ts";

const chain = (length) =>
  Array.from({ length }, (_, node) => ({
    translation: [0, 1 / length, 0],
    children: node + 1 < length ? [node + 1] : [],
  }));
const wave = (count, seed) => Array.from({ length: count }, (_, index) => Math.sin(seed + index * 1.7));

async function expectAsInThree(model) {
  const worst = await compareWithThree(model.glb());
  expect(worst.clips).toBe(1);
  expectWithinTolerance(worst);
}

test.each(["STEP", "LINEAR", "CUBICSPLINE"])(
  "%s plays on every channel, with a lead-in and uneven keys",
  async (interpolation) => {
    const times = [0.25, 0.3, 1.1, 1.15, 3];
    const keys = (valueOf) =>
      times.flatMap((_, key) => {
        const value = valueOf(key);
        return interpolation === "CUBICSPLINE"
          ? [...wave(value.length, key), ...value, ...wave(value.length, -key)]
          : value;
      });
    const model = new ModelFile(chain(6));
    model.json.nodes[5].mesh = model.mesh(5);
    model.clip("all", [
      { node: 1, path: "translation", interpolation, times, values: keys((key) => wave(3, key)) },
      { node: 2, path: "scale", interpolation, times, values: keys((key) => [1 + key / 4, 1, 0.5]) },
      { node: 4, path: "rotation", interpolation, times, values: keys((key) => turn(40 * key, [1, key, 2])) },
      { node: 5, path: "weights", interpolation, times, values: keys((key) => wave(5, key)) },
    ]);
    await expectAsInThree(model);
  },
);

test.each([1, 30, 60, 90, 120, 150, 179.9])(
  "keys %d° apart turn at an even rate, whatever their signs",
  async (degrees) => {
    const values = [0, 1, 2, 3].flatMap((key) =>
      turn(degrees * key, [1, 0, 2]).map((part) => (key === 2 ? -part : part)),
    );
    // A repeated time keeps a track off the shared timeline, so both of the kernel's paths are taken.
    for (const times of [
      [0, 1, 2, 3],
      [0, 1, 2, 2],
    ]) {
      const model = new ModelFile([{ children: [1] }, { translation: [0, 1, 0] }], { skins: [{ joints: [0, 1] }] });
      const at = play(await readGltf(model.clip("turn", [{ path: "rotation", times, values }]).glb()));
      for (let time = 0; time < 2; time += 1 / 32) {
        const angle = (degrees * time * Math.PI) / 180;
        const expected = [(-2 * Math.sin(angle)) / Math.sqrt(5), Math.cos(angle), Math.sin(angle) / Math.sqrt(5)];
        const tip = at(time).modelMatrices().subarray(28, 31);
        expect(Math.hypot(...expected.map((part, axis) => part - tip[axis]))).toBeLessThan(1e-4);
      }
    }
  },
);

test("tracks with many different timelines keep their own keys", async () => {
  const tracks = Array.from({ length: 60 }, (_, track) => {
    const times = Array.from({ length: 24 + (track % 3) }, (_, key) => key / 10 + track / 1000);
    const node = track >> 1;
    if (track % 2)
      return { node, path: "translation", times, values: wave(3 * times.length, track).map((part) => part / 30) };
    const values = times.flatMap((_, key) =>
      turn(25 * Math.sin(key + track), [1, node, 3]).map((part) => (key % 3 ? part : -part)),
    );
    return { node, path: "rotation", times, values };
  });
  await expectAsInThree(new ModelFile(chain(30)).clip("busy", tracks));
});

test("any mix of tracks plays as in three.js", async () => {
  const track = fc.record({
    node: fc.nat(8),
    path: fc.constantFrom("translation", "rotation", "scale"),
    interpolation: fc.constantFrom("STEP", "LINEAR"),
    ticks: fc.uniqueArray(fc.nat(90), { minLength: 1, maxLength: 6 }),
  });
  const tracks = fc.uniqueArray(track, { minLength: 1, maxLength: 12, selector: ({ node, path }) => node + path });
  const keyed = ({ ticks, ...track }) => ({
    ...track,
    times: ticks.map((tick) => tick / 30).sort((a, b) => a - b),
    values: ticks.flatMap((tick) => (track.path === "rotation" ? turn(tick * 7, wave(3, tick)) : wave(3, tick))),
  });
  await fc.assert(
    fc.asyncProperty(tracks, (some) => expectAsInThree(new ModelFile(chain(9)).clip("mix", some.map(keyed)))),
    { seed: 1, numRuns: 60 },
  );
});

test("a single key holds, and what has no keys keeps its rest value", async () => {
  const model = new ModelFile([{ scale: [2, 3, 4] }]).clip("pose", [
    { path: "translation", times: [0], values: [5, 6, 7] },
  ]);
  const at = play(await readGltf(model.glb()));
  for (const time of [0, 0.5]) expect([...at(time).localPose()]).toEqual([5, 6, 7, 0, 0, 0, 1, 2, 3, 4]);
});

test("matrices stay right after kernel memory has grown", async () => {
  const at = play(await readGltf(slidingBone().glb()));
  const held = at(0.25).modelMatrices();
  const heap = sharedHeap();
  const before = heap.f32.length;
  heap.allocate(before);
  expect(heap.f32.length).toBeGreaterThan(before);
  expect(held[12]).toBe(0.5);
  expect([...at(0.75).modelMatrices()]).toEqual([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1.5, 0, 0, 1]);
});
