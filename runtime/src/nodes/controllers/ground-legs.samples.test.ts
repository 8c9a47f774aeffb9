// Ground Legs on other people's animals, with the joints that the quick fix gives and no other setting.
import { readFileSync } from "node:fs";
import { fitGraph, guessGroundLegs, guessSettings } from "../../fit/index.ts";
import { readGltfWithBounds } from "../../gltf/index.ts";
import { loadGraph } from "../../load/index.ts";
import { describe, expect, test } from "vitest";
import { node } from "../../testing/controllers.ts";
import { documentOf, expectNear, motion, positionOf } from "../../testing/graphs.ts";
import { groundUnder, hillWalks, walkHill } from "../../testing/hill.ts";

const bytesOf = (file) => readFileSync(`../shared/samples/${file}`);

// The clips walk in place, at about these speeds. The sheep has no walk, so it glides, and its feet hang from IK controls.
describe.each([
  { file: "characters/fox/Fox.glb", legs: 4, clip: "Walk", speed: 0.9 },
  { file: "strangers/fox-animations.glb", legs: 4, clip: "Walk", speed: 1.2 },
  { file: "strangers/spider-animations.glb", legs: 8, clip: "Walk", speed: 1.2 },
  { file: "strangers/quaternius-sheep.glb", legs: 4, clip: "Armature|Idle", speed: 3, size: 3 },
])("$file", async ({ file, legs, ...walker }) => {
  const rig = await readGltfWithBounds(bytesOf(file));
  const animal = { ...walker, rig, settings: guessSettings(rig), attributes: guessGroundLegs(rig) };

  test.each(hillWalks)("goes $name a bumpy hill with its feet within 3 cm of it, and leans with it", (walk) => {
    const { gap, slide, count, pitch, roll } = walkHill(animal, walk);
    expect(animal.attributes.legs).toHaveLength(legs);
    expect(count).toBeGreaterThan(100 * legs);
    expect(gap).toBeLessThan(0.03);
    expect(slide).toBeLessThan(0.01);
    expect(Math.hypot(pitch - walk.pitch, roll - walk.roll)).toBeLessThan(2);
  });

  test("misses the ground by over 10 cm at weight 0", () => {
    expect(walkHill(animal, { ...hillWalks[0], weight: 0 }).gap).toBeGreaterThan(0.1);
  });

  // A knee that flipped would turn by several times as much.
  test.each(hillWalks)("turns no joint much faster than its clip does, going $name", (walk) => {
    const [solved, animated] = [1, 0].map((weight) => walkHill(animal, { ...walk, weight, seconds: 3 }).fastestTurn);
    expect(solved).toBeLessThan(animated + 5);
  });
});

test.each(["strangers/fox-dog.glb", "characters/fox/Fox.glb", "strangers/quaternius-sheep.glb"])(
  "fitGraph carries a fox's legs to %s",
  async (file) => {
    const character = bytesOf("strangers/fox-animations.glb");
    const fox = await readGltfWithBounds(character);
    const nodes = { walk: motion("Walk"), out: node("ground-legs", guessGroundLegs(fox), { pose: "walk.pose" }) };
    const loaded = await loadGraph(documentOf(nodes, guessSettings(fox)), { character });
    const { graph, warnings } = await fitGraph(loaded, bytesOf(file));
    const clearances = (gradient) => {
      const animal = graph.createInstance();
      animal.ground = groundUnder((_, z) => gradient * z);
      const feet = guessGroundLegs(graph.rig).legs.map(({ foot }) => positionOf(animal, foot));
      return feet.map(([, y, z]) => y - gradient * z);
    };
    expect(warnings).toEqual([]);
    expectNear(clearances(0.3), clearances(0), 0.01);
  },
);
