import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readModel } from "../import/read-model.ts";
import { isModelSource } from "../import/read-sources.ts";
import { findStrayFirstFrame } from "./first-frame.ts";

const SAMPLES = "../shared/samples";
const sources = readdirSync(SAMPLES, { recursive: true, encoding: "utf8" })
  .filter((path) => isModelSource({ path }) || path.endsWith(".bin"))
  .map((path) => ({ path, blob: new Blob([readFileSync(`${SAMPLES}/${path}`)]) }));
const models = sources.filter(isModelSource);
const isCalibrated = ({ path }) => path.includes("locomotion");

async function straysOf(source) {
  const { rig } = (await readModel(source, sources)).character;
  return rig.animations.flatMap((animation) => {
    const stray = findStrayFirstFrame(rig, animation);
    return stray ? { name: animation.name, ...stray } : [];
  });
}

test.each(models.filter(isCalibrated))("$path starts with one frame of T-pose, at 60 a second", async (source) => {
  expect(await straysOf(source)).toMatchObject([
    { start: expect.closeTo(1 / 60, 5), reason: "The first frame is a T-pose." },
  ]);
});

test.each(models.filter((source) => !isCalibrated(source)))("$path keeps its first frames", async (source) => {
  expect(await straysOf(source)).toEqual([]);
});
