import { loadGraph } from "@animgraph/runtime/load";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { knockOver, measureFade, popsBesidesImpacts, stage } from "./testing/shoves.ts";

const { graph } = await loadGraph("public/samples/ragdoll.animgraph.json");
const falls = Array.from({ length: 12 }, (_, seed) => ({ seed, frames: knockOver(graph, seed) }));

const getUpOf = ({ frames }) => frames.findIndex(({ states }) => states.some((state) => state.startsWith("Get Up")));

test("it gets up with the clip for the way that it lies, and both ways happen", () => {
  const ways = falls.map((fall) => {
    const start = getUpOf(fall);
    const { hips, neck, "thigh.L": left, "thigh.R": right } = fall.frames[start - 1].joints;
    const way = left.clone().sub(right).cross(neck.clone().sub(hips)).y > 0 ? "Up" : "Down";
    expect(fall.frames[start].states).toContain(`Get Up Face ${way}`);
    expect(fall.frames.at(-1).states).toEqual(["Upright"]);
    expect(fall.frames.at(-1).joints.head.y).toBeGreaterThan(1.55);
    return way;
  });
  expect(new Set(ways).size).toBe(2);
});

// Over the fade, GetUpFaceUp itself rolls the hips about 3 cm along the floor, and turns them a little.
test.each(falls)("after shove $seed, the get-up fades in with no slide, spin or limb in the floor", ({ frames }) => {
  const { slide, spin, lowest } = measureFade(frames);
  expect(slide).toBeLessThan(0.05);
  expect(spin).toBeLessThan(5);
  expect(lowest).toBeGreaterThan(-0.02);
});

// Strong muscles would throw the body into the air over a limb that is trapped under it.
test.each(falls)("after shove $seed, the hips stay low while the body straightens out", ({ frames }) => {
  const straightening = frames.filter(({ states }) => states.some((state) => state.startsWith("Lie")));
  expect(straightening.length).toBeGreaterThan(30);
  expect(Math.max(...straightening.map(({ joints }) => joints.hips.y))).toBeLessThan(0.35);
});

test.each(falls)("after shove $seed, no joint pops and the hips never leap", (fall) => {
  expect(popsBesidesImpacts(fall.frames)).toEqual([]);
  const speeds = fall.frames.slice(1).map(({ joints }, at) => 60 * joints.hips.distanceTo(fall.frames[at].joints.hips));
  // Dropping from their own height gives the hips 4.4 m/s, the hardest shove 1.7 and the walk 1.4.
  expect(Math.max(...speeds)).toBeLessThan(7.5);
});

test.each([
  ["a hit", "hit", 6, "hit"],
  ["a hit that is passing", "hit", 45, "hit"],
  ["a hit", "hit", 10, "fall"],
  ["straightening out", "fall", 135, "fall"],
  ["getting up", "fall", 270, "fall"],
])("during %s (%s, %i frames ago), a %s pops no joint and ends upright", (_, first, wait, second) => {
  const played = stage(graph);
  const frames = Array.from({ length: 720 }, (_unused, frame) => {
    if (frame === 20 || frame === 20 + wait) {
      played.hero.set(frame === 20 ? first : second, true);
      played.ragdoll.push("chest", new Vector3(0, 0, -30));
    }
    return played.step();
  });
  expect(popsBesidesImpacts(frames)).toEqual([]);
  expect(frames.at(-1).states).toEqual(["Upright"]);
});

test.each([
  [0, 1],
  [0, -1],
  [1.4, 1],
  [1.4, -1],
])("at a speed of %f, a hit from the side %i bends the upper body, spares the legs, and passes", (speed, side) => {
  const [hit, calm] = [stage(graph), stage(graph)];
  const gaps = Array.from({ length: 120 }, (_, frame) => {
    for (const { hero } of [hit, calm]) hero.set("speed", speed);
    if (frame === 30) {
      hit.hero.set("hit", true);
      hit.ragdoll.push("head", new Vector3(25 * side, 0, 0));
    }
    const [{ joints }, { joints: wanted }] = [hit.step(), calm.step()];
    return { head: joints.head.sub(wanted.head), foot: joints["foot.L"].distanceTo(wanted["foot.L"]) };
  });
  expect(Math.max(...gaps.map(({ head }) => head.x * side))).toBeGreaterThan(0.08);
  expect(Math.max(...gaps.map(({ foot }) => foot))).toBeLessThan(1e-4);
  expect(gaps.at(-1).head.length()).toBeLessThan(1e-4);
  expect(hit.ragdoll.isActive).toBe(false);
});
