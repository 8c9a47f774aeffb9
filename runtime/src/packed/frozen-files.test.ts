// If one of these fails, mend the code. See fixtures/README.md.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspectMatching } from "../debug/index.ts";
import { compile } from "../index.ts";
import { loadGraph, readPackedClips } from "../load/index.ts";
import { documentOf, expectNear, motion, run } from "../testing/graphs.ts";
import { odd, worstOver } from "./testing/packing.ts";

const FOLDER = "fixtures/0.2.0/packed";

test("the packed graph plays as the one that it was packed from", async () => {
  const loaded = await Promise.all(
    ["fixtures/0.1.0", FOLDER].map((folder) => loadGraph(`${folder}/hero.animgraph.json`)),
  );
  expect(loaded[1].warnings).toEqual([]);
  const start = () => loaded.map(({ graph }) => graph.createInstance());
  const heroes = start();
  for (const hero of heroes) hero.play("gesture", "Wave");
  // Its layers and controllers add to the clips' 0.1 mm.
  expect(worstOver(heroes, 2)).toBeLessThan(1);
  const [own, packed] = start().map((hero) => run(hero, 3));
  expect(packed.names).toEqual(own.names);
  expectNear(packed.t, own.t, 1e-4);
});

test("packed takes and clip sets play as those that they were packed from", async () => {
  const loaded = await Promise.all(
    ["fixtures/0.2.0", FOLDER].map((folder) => loadGraph(`${folder}/fighter.animgraph.json`)),
  );
  const heroes = loaded.map(({ graph }) => graph.createInstance());
  const [own, packed] = heroes.map((hero) => {
    const matched = run(hero, 2);
    const { clip, time } = inspectMatching(hero, "match").playing;
    hero.useClipSet("hurried");
    hero.set("march", true);
    return { clip, numbers: [time, ...matched.t, ...run(hero, 1).t] };
  });
  expect(packed.clip).toBe(own.clip);
  expectNear(packed.numbers, own.numbers, 1e-3);
});

test("every kind of track is read as it was written", () => {
  const document = documentOf({ out: motion("all") }, { rootMotion: { joint: "root" } });
  const clips = readPackedClips(readFileSync(`${FOLDER}/odd.clips`), odd);
  const heroes = [compile(document, odd), compile({ ...document, packedClips: "odd.clips" }, clips)].map((graph) =>
    graph.createInstance(),
  );
  expect(worstOver(heroes, 0.9, 0.01)).toBeLessThanOrEqual(0.1);
  expectNear(heroes[1].morphWeights(), heroes[0].morphWeights(), 0.0002);
  expectNear(heroes[1].rootMotion.r, heroes[0].rootMotion.r);
});
