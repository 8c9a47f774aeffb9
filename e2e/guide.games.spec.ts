import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { createServer } from "vite";
// oxlint-disable-next-line no-restricted-imports -- It makes a file to test with, and is no part of the runtime.
import { buildAvatar } from "../runtime/src/three/testing/avatars.ts";
import { codeSamples, type Sample } from "./guide/code-samples.ts";
import { endMark, runCommand, runNode, writeGame } from "./guide/game-folder.ts";
import { expect, test as base } from "./support/fixtures.ts";

const PAGES = [
  "README.md",
  "docs/tutorial.md",
  "docs/games.md",
  "docs/react.md",
  "docs/vrm.md",
  "docs/crowds.md",
  "docs/custom-nodes.md",
  "docs/combat.md",
];
const samples = PAGES.flatMap((page) => codeSamples(page, readFileSync(page, "utf8")));
const modules = [...new Set(samples.flatMap(({ language, file }) => (language === "ts" ? file! : [])))];

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  baseURL: async ({}, provide, testInfo) => {
    const root = testInfo.outputPath("game");
    writeGame(root, samples);
    writeFileSync(resolve(root, "public/avatar.vrm"), await buildAvatar("0"));
    const server = await createServer({
      root,
      configFile: false,
      logLevel: "warn",
      cacheDir: resolve("node_modules/.vite-guide"),
      optimizeDeps: { entries: ["src/*.{ts,tsx}"] },
      server: { host: "127.0.0.1", port: 0, hmr: false, watch: null },
    });
    await server.listen();
    await provide(new URL(server.resolvedUrls!.local[0]!).origin);
    await server.close();
  },
});

/** Each sample that has a scene sets its characters walking, at the clip's 1.4 m/s. */
async function expectWalking(page: Page) {
  const playSecond = () => page.evaluate<{ roots: number[]; feet: number[] }>("playSecond()");
  const [first, second] = [await playSecond(), await playSecond()];
  expect(first.roots.length).toBeGreaterThan(0);
  for (const [index, root] of second.roots.entries()) {
    expect(root - first.roots[index]!).toBeCloseTo(1.4, 1);
    // In the bind pose a foot is level with the root.
    expect(Math.abs(second.feet[index]! - root)).toBeGreaterThan(0.05);
  }
}

/** The tutorial's game runs while W is held, and logs each step. */
async function expectFootsteps(page: Page, printed: readonly string[]) {
  await page.keyboard.down("w");
  for (let frame = 0; frame < 10; frame++) await page.clock.fastForward(100);
  await page.keyboard.up("w");
  expect(printed).toEqual(expect.arrayContaining(["leftStep", "rightStep"]));
}

test("every code sample in the README and the guides compiles, runs, and prints what it says", async ({ page }) => {
  test.slow();
  const folder = test.info().outputPath("game");
  for (const { text } of samples.filter(({ language }) => language === "sh")) {
    for (const line of text.trim().split("\n")) await test.step(line, () => runCommand(folder, line));
  }
  await runNode(folder, [resolve("node_modules/typescript/bin/tsc")]);

  await page.clock.install();
  const everything: string[] = [];
  let printed: string[] = [];
  page.on("console", (message) => printed.push(message.text()));
  // A worker runs when another sample starts it.
  for (const file of modules.filter((name) => !name.endsWith(".worker.ts"))) {
    await test.step(file, async () => {
      printed = [];
      if (file.startsWith("server/")) printed = (await runNode(folder, ["--import", "tsx", file])).split("\n");
      else {
        await page.goto("/");
        await page.evaluate(`import("/${file}").then(() => {})`);
        if (await page.evaluate(() => "playSecond" in globalThis)) await expectWalking(page);
        if (file === "src/main.ts") await expectFootsteps(page, printed);
      }
      const promised = samples.filter((each) => each.file === file).flatMap((each) => [...each.prints, endMark(each)]);
      await expect.poll(() => printed).toEqual(expect.arrayContaining(promised));
      everything.push(...printed);
    });
  }

  const wasUsed = (sample: Sample) =>
    sample.language === "json"
      ? samples.some(({ text }) => text.includes(sample.file!))
      : sample.language === "sh" || everything.includes(endMark(sample));
  expect(samples.filter((sample) => !wasUsed(sample))).toEqual([]);
  expect(PAGES.filter((name) => !samples.some(({ place }) => place.startsWith(name)))).toEqual([]);
});

base("a code block that no test could run is refused", () => {
  for (const markdown of [
    "```js\nrun()\n```",
    "```\nrun()\n```",
    "~~~json\n{}\n~~~",
    "```ts\nrun()",
    "A\n\n    run()",
  ]) {
    expect(() => codeSamples("page.md", markdown), markdown).toThrow(/^page\.md/);
  }
  expect(codeSamples("page.md", "- A\n  ```ts\n  run() // prints 1\n  ```")).toMatchObject([{ prints: ["1"] }]);
});
