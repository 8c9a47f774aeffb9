// A short job in the built editor, in Firefox: `npm run test:firefox`. Playwright cannot drive a stock Firefox.
import { deepEqual, equal, ok } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, statSync, watch, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { unzipSync } from "fflate";
import type { KeyInput, Page } from "puppeteer-core";
import { preview } from "vite";
import { launchFirefox } from "./launch.ts";

const RESULTS = resolve("test-results/firefox");
const PATIENCE_MILLISECONDS = 60_000;
const SAMPLE = JSON.parse(readFileSync("public/samples/locomotion.animgraph.json", "utf8"));

const named = (role: string, name: string) => `::-p-aria([role="${role}"][name="${name}"])`;
const documentOf = async (page: Page) =>
  JSON.parse((await page.evaluate("JSON.stringify(animgraph.document())")) as string);

async function started(page: Page) {
  await page.waitForFunction("window.animgraph !== undefined");
  await page.evaluate("animgraph.ready()");
}

async function pressShortcut({ keyboard }: Page, key: KeyInput) {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await keyboard.down(modifier);
  await keyboard.press(key);
  await keyboard.up(modifier);
}

/** Clicks a button, and returns the path of the file that it downloads. */
async function downloadBy(page: Page, button: string, fileName: string): Promise<string> {
  const path = join(RESULTS, fileName);
  const watcher = watch(RESULTS, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
  const arrived = new Promise((done, fail) => {
    // Firefox holds the name with an empty file, and moves the whole download over it.
    watcher.on("change", () => statSync(path, { throwIfNoEntry: false })?.size && done(undefined));
    watcher.on("close", () => fail(new Error(`${button} did not download ${fileName}.`)));
  });
  await Promise.all([arrived, page.locator(named("button", button)).click()]).finally(() => watcher.close());
  return path;
}

async function doJob(page: Page, address: string) {
  console.log("Load");
  await page.goto(`${address}?automation`);
  await started(page);
  deepEqual((await documentOf(page)).root, SAMPLE.root);
  const [before, after] = await page.evaluate(() =>
    [0, 30].map((frames) => {
      window.animgraph!.step(frames);
      return window.animgraph!.matrices();
    }),
  );
  ok(after!.every(Number.isFinite) && after!.some((value, at) => value !== before![at]), "The character is still.");

  console.log("Edit");
  await page.locator(named("spinbutton", "Scale")).click();
  await pressShortcut(page, "a");
  await page.keyboard.type("2\n");
  equal((await documentOf(page)).scale, 2);

  console.log("Copy and paste");
  const { nodes } = (await documentOf(page)).root;
  await page.locator('.react-flow__node [title="Gait"]').click();
  await pressShortcut(page, "c");
  await pressShortcut(page, "v");
  await page.waitForSelector(named("group", "Gait 2"));
  const edited = await documentOf(page);
  deepEqual(edited.root.nodes["Gait 2"].attributes, nodes.Gait.attributes);

  console.log("Reload");
  await page.waitForSelector(named("button", "Saved in browser"));
  await page.reload();
  await started(page);
  deepEqual(await documentOf(page), edited);

  console.log("Export");
  // Firefox asks the user about persistent storage, and nobody answers.
  await page.waitForSelector(named("button", "Save to disk"));
  const graph = await downloadBy(page, "Export JSON", "locomotion.animgraph.json");
  deepEqual(JSON.parse(readFileSync(graph, "utf8")), edited);
  await page.locator(named("button", "Export…")).click();
  const zip = await downloadBy(page, "Export Zip", "locomotion.zip");
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(zip)))) writeFileSync(join(RESULTS, name), bytes);
  deepEqual(JSON.parse(readFileSync(graph, "utf8")), edited);
  execFileSync(process.execPath, ["dist/cli/main.js", "validate", graph], { stdio: "inherit" });
}

rmSync(RESULTS, { recursive: true, force: true });
mkdirSync(RESULTS, { recursive: true });
const browser = await launchFirefox(RESULTS);
try {
  const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const faults: string[] = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  try {
    await doJob(page, server.resolvedUrls!.local[0]!);
    deepEqual(faults, []);
    console.log(`Passed in ${await browser.version()}`);
  } finally {
    await server.close();
    await page.screenshot({ path: join(RESULTS, "last.png") });
  }
} finally {
  await browser.close();
}
