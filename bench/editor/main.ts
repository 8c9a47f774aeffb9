// Measures the editor's canvas in Chromium, and fails if a limit is passed. Give section names to run only those.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { launchOptions } from "../../scripts/chromium.mjs";
import { countBakes, timeEdits } from "./edits.ts";
import { compareGesture } from "./gestures.ts";
import { Tab } from "./tab.ts";

const NODES = 500;
/** A blend near the leaves, in the thick of the tree. */
const HANDLED = "n190";
const FRAMES_PLAYED = 60;

function report(what: string, figures: string, holds: boolean) {
  console.log(`${holds ? "ok  " : "FAIL"} ${what.padEnd(28)} ${figures}`);
  if (!holds) process.exitCode = 1;
}

const outDir = mkdtempSync(join(tmpdir(), "animgraph-bench-"));
// Not minified, so that the profiler can count a function's calls by its name.
const input = ["index.html", "bench/editor/bare.html"];
await build({ logLevel: "error", build: { outDir, emptyOutDir: true, minify: false, rolldownOptions: { input } } });
const server = await preview({ logLevel: "error", build: { outDir }, preview: { host: "127.0.0.1", port: 0 } });
const origin = server.resolvedUrls?.local[0];
const browser = await chromium.launch(launchOptions());
const openEditor = () => Tab.open(browser, `${origin}?automation`);

async function gestures() {
  const [editor, bare] = [await openEditor(), await Tab.open(browser, `${origin}bench/editor/bare.html`)];
  await editor.openTree(NODES);
  async function compare() {
    await editor.frames(5);
    const scene = await editor.scene();
    await bare.page.evaluate((shown) => window.showScene?.(shown), scene);
    await bare.frames(5);
    for (const gesture of ["drag", "pan"] as const) {
      const { ours, theirs, ratio } = await compareGesture(editor, bare, gesture, HANDLED);
      const figures = `${ours.toFixed(1)} ms a move, bare ${theirs.toFixed(1)} ms: ${ratio.toFixed(2)} times (at most 1.5)`;
      report(`${gesture} at zoom ${scene.viewport.zoom.toFixed(2)}`, figures, ratio <= 1.5);
    }
  }
  await compare();
  await editor.find(HANDLED);
  await compare();
  // The most cards are drawn just before they turn into blocks, which is between these two.
  for (const zoom of [0.68, 0.48]) {
    while ((await editor.viewport()).zoom > zoom) await editor.page.getByRole("button", { name: "Zoom Out" }).click();
    await compare();
  }
}

async function edits() {
  const editor = await openEditor();
  await editor.openTree(NODES);
  await editor.find(HANDLED);
  const { edit, compile } = await timeEdits(browser, editor);
  const figures = `${edit.toFixed(1)} ms, a compile ${compile.toFixed(1)} ms: ${(edit / compile).toFixed(2)} compiles (under 3)`;
  report("edit to running instance", figures, edit < 3 * compile);

  const { opening, editing } = await countBakes(editor, async () => {
    await editor.page.goto(`${origin}?automation`);
    await editor.page.waitForFunction("window.animgraph?.ready().then(() => true)");
    await editor.openTree(NODES);
    await editor.find(HANDLED);
  });
  report("clips baked by edits", `${editing}, against ${opening} on opening`, editing === 0 && opening > 0);
}

async function playing() {
  const editor = await openEditor();
  const commits = () => editor.page.evaluate(() => window.commits ?? 0);
  await editor.page.evaluate("window.animgraph.play()");
  await editor.frames(5);
  const before = await commits();
  await editor.frames(FRAMES_PLAYED);
  const count = (await commits()) - before;
  report(
    "React commits while playing",
    `${count} in ${FRAMES_PLAYED} frames, against ${before} on opening`,
    before > 0 && count < FRAMES_PLAYED / 10,
  );
}

async function openingCost(count: number) {
  const editor = await openEditor();
  const before = await editor.memory();
  const time = await editor.time(() => editor.openTree(count));
  const memory = (await editor.memory()) - before;
  await editor.page.close();
  return { time, memory };
}

async function opening() {
  const [small, large] = [await openingCost(NODES), await openingCost(10 * NODES)];
  for (const [key, unit] of [
    ["time", "ms"],
    ["memory", "MB"],
  ] as const) {
    const ratio = large[key] / small[key];
    const figures = `${small[key].toFixed(0)} ${unit}, ${large[key].toFixed(0)} ${unit}: ${ratio.toFixed(1)} times (at most 12)`;
    report(`${key} to open 500, 5,000`, figures, ratio <= 12);
  }
}

try {
  const sections = new Map(Object.entries({ gestures, edits, playing, opening }));
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : sections.keys()) {
    const section = sections.get(name);
    if (!section) throw new Error(`There is no section "${name}". Choose from ${[...sections.keys()].join(", ")}.`);
    await section();
    for (const context of browser.contexts()) await context.close();
  }
} finally {
  await browser.close();
  await server.close();
  rmSync(outDir, { recursive: true });
}
