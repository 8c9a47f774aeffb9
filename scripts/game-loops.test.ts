// A tab that has slept gives a step of minutes. A loop that is copied from our examples must not play all of it.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => `${folder}/${name}`);
const isSource = (path) => /(?<!\.test)\.ts$/.test(path);
const read = (path) => readFileSync(path, "utf8");

/** The manual's code blocks, the examples in doc comments, and the code that the editor exports. */
const samples = [
  ...["README.md", "runtime/README.md", ...filesIn("docs")]
    .filter((path) => path.endsWith(".md") && path !== "docs/api.md")
    .map((path) => [path, read(path).match(/^```ts[^]*?^```/gm)]),
  ...filesIn("runtime/src")
    .filter(isSource)
    .map((path) => [path, read(path).match(/@example[^]*?\*\//g)]),
  ...filesIn("pipeline/src/project")
    .filter(isSource)
    .map((path) => [path, [read(path)]]),
].flatMap(([path, blocks]) => (blocks ?? []).map((code) => ({ path, code })));

/** The steps given to `update` that are neither fixed, nor a random share of a fixed one, nor capped at a quarter of a second or less. */
function unclampedSteps(code) {
  const isBounded = (step) => {
    const cap = /^Math\.min\(.*, ([\d.]+)\)(?:[,);]|$)/.exec(step)?.[1];
    return cap ? Number(cap) <= 0.25 : /^[\d./ ]+(\* Math\.random\(\))?[,)]/.test(step);
  };
  const valueOf = (step) => new RegExp(`const ${/^\w+(?=[,)])/.exec(step)?.[0]} = (.*);`).exec(code)?.[1] ?? step;
  return Array.from(code.matchAll(/\.update\((?!\))(.*)/g), ([, step]) => step).filter(
    (step) => !isBounded(valueOf(step)),
  );
}

test.each([
  ["hero.update(engine.getDeltaTime() / 1000);", 1],
  ["onFrame((seconds) => hero.update(seconds));", 1],
  ["const dt = clock.getDelta();\ncrowd.update(dt, camera);", 1],
  ["hero.update(Math.min(seconds, 100));", 1],
  ["const dt = Math.min(timer.update().getDelta(), 0.1);\nhero.update(dt);", 0],
  ["hero.update(1 / 60);", 0],
  ["hero.update(10 * Math.random());", 0],
  ["hero.update(seconds * Math.random());", 1],
])("%j has %i unclamped steps", (code, count) => expect(unclampedSteps(code)).toHaveLength(count));

test("every game loop that we show clamps its step", () => {
  expect(samples.filter(({ code }) => code.includes(".update(")).length).toBeGreaterThan(10);
  expect(samples.flatMap(({ path, code }) => unclampedSteps(code).map((step) => `${path}: ${step}`))).toEqual([]);
});
