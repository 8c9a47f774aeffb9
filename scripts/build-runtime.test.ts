import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { loadGraph } from "@animgraph/runtime/load";
import { expect, test } from "vitest";

const importBuilt = (entry) => import(pathToFileURL(`runtime/dist/${entry}/index.js`).href);
const samples = readdirSync("public/samples").flatMap((name) => /^(.*)\.animgraph-test\.json$/.exec(name)?.[1] ?? []);

test.each(samples)("the built runtime plays the sample %s as it was recorded", async (name) => {
  const [load, { compareTest, readTest }] = await Promise.all(["load", "debug"].map(importBuilt));
  const { graph } = await load.loadGraph(`public/samples/${name}.animgraph.json`);
  expect(compareTest(readTest(readFileSync(`public/samples/${name}.animgraph-test.json`)), graph)).toBeUndefined();
});

test.each(samples)("the built runtime and its sources give the sample %s the same state and pose", async (name) => {
  const play = async (load) => {
    const hero = (await load(`public/samples/${name}.animgraph.json`)).graph.createInstance();
    for (let frame = 0; frame < 20; frame++) hero.update(1 / 30);
    return [hero.modelMatrices(), hero.snapshot(), hero.saveState()];
  };
  expect(await play((await importBuilt("load")).loadGraph)).toEqual(await play(loadGraph));
});
