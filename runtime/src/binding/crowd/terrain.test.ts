import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { describe, expect, test } from "vitest";
import { documentOf, expectNear, motion } from "../../testing/graphs.ts";
import { crowdEngines } from "../testing/crowds.ts";

const mannequin = readFileSync("public/samples/mannequin.glb");
const graph = compile(
  documentOf({ out: motion("Walk") }, { rootMotion: { joint: "root" } }),
  await readGltf(mannequin),
);

/** Floors, each a height at x and z, from the highest down. */
const groundOf =
  (...floors) =>
  ({ from, to, point }) => {
    const height = floors.map((floor) => floor(from.x, from.z)).find((y) => y <= from.y && y >= to.y);
    return height !== undefined && Boolean(point.set(from.x, height, from.z));
  };
const slope = (x, z) => 40 + 0.5 * x + 0.25 * z;

describe.each(crowdEngines)("$name", (engine) => {
  async function crowdOn(ground) {
    const crowd = (await engine.load(mannequin)).create(graph, { capacity: 2 });
    const early = crowd.add();
    crowd.setGround(ground);
    return { crowd, early, late: crowd.add() };
  }

  test("members stand on the ground where their root motion ends, from far below or above it", async () => {
    const { crowd, early, late } = await crowdOn(groundOf(slope));
    Object.assign(late, { heading: Math.PI / 2 }).position.set(6, 200, 0);
    for (let step = 0; step < 2; step++) crowd.update(0.5);
    // The walk goes at 1.4 m/s.
    expectNear([early.position.y, late.position.y], [slope(0, 1.4), slope(7.4, 0)], 1e-3);
    expect([early.instance.ground, late.instance.ground]).toEqual([expect.any(Function), expect.any(Function)]);
  });

  test("one walks uphill under a bridge, and another on it", async () => {
    const { crowd, early, late } = await crowdOn(
      groundOf(
        () => 2.2,
        (_, z) => 0.25 * z,
      ),
    );
    late.position.y = 2.2;
    for (let step = 0; step < 4; step++) crowd.update(0.25);
    expectNear([early.position.y, late.position.y], [0.35, 2.2], 1e-3);
  });

  test.each([3, -3])(
    "an altitude of %d scales with a member, and one that does not follow keeps its height",
    async (altitude) => {
      const { crowd, early, late } = await crowdOn(groundOf(slope));
      crowd.update(0);
      Object.assign(early, { altitude, scale: 0.5 });
      Object.assign(late, { followsGround: false }).position.y = 7;
      for (let step = 0; step < 2; step++) crowd.update(0);
      expect([early.position.y, late.position.y]).toEqual([40 + altitude / 2, 7]);
    },
  );

  test("a member that stands still asks once, and again for a new ground", async () => {
    let rays = 0;
    const ground = groundOf(() => {
      rays++;
      return -1;
    });
    const { crowd, early } = await crowdOn(ground);
    for (let step = 0; step < 3; step++) crowd.update(0);
    expect(rays).toBe(2);
    crowd.setGround(groundOf(() => 5));
    crowd.update(0);
    expect(early.position.y).toBe(5);
  });

  test("a member waits at its height for ground that loads late, and leaves one that is taken away", async () => {
    let height = Number.NaN;
    const { crowd, early } = await crowdOn(groundOf(() => height));
    const heights = [() => {}, () => (height = 2), () => crowd.setGround(undefined)].map((change) => {
      early.position.y = 9;
      change();
      crowd.update(0);
      return early.position.y;
    });
    expect([heights, early.instance.ground]).toEqual([[9, 2, 9], undefined]);
    expect(() => crowd.setGround(3)).toThrow("Pass a function");
  });
});
