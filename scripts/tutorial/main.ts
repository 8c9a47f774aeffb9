// Does docs/tutorial.md from start to end, and keeps its pictures and its graph: `npm run docs:tutorial`.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { createServer, type InlineConfig } from "vite";
import { codeSamples } from "../../e2e/guide/code-samples.ts";
import { TUTORIAL_GRAPH, writeGame } from "../../e2e/guide/game-folder.ts";
import { launchOptions } from "../chromium.mjs";
import { EditorSteps } from "./editor-steps.ts";

const PAGE = "docs/tutorial.md";
const GAME = resolve("test-results/tutorial");
const pathOf = (picture: string) => `docs/images/tutorial-${picture}.png`;

async function visit(browser: Browser, site: InlineConfig, act: (page: Page, address: string) => Promise<void>) {
  const server = await createServer({ ...site, server: { hmr: false, watch: null, host: "127.0.0.1", port: 0 } });
  await server.listen();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, colorScheme: "dark" });
  page.on("pageerror", (error) => {
    throw error;
  });
  try {
    await act(page, server.resolvedUrls?.local[0] ?? "");
  } finally {
    await page.close();
    await server.close();
  }
}

async function buildGraph(page: Page, address: string) {
  await page.goto(`${address}?automation`, { timeout: 0 });
  await page.waitForFunction(() => "animgraph" in window);
  await page.evaluate(() => window.animgraph?.ready());
  const steps = new EditorSteps(page, async (name) => {
    await page.mouse.move(0, 0);
    await page.getByRole("button", { name: "Saved in browser" }).waitFor();
    await page.evaluate(() => Promise.all([window.animgraph?.ready(), document.fonts.ready]));
    await page.screenshot({ path: pathOf(name) });
  });
  await steps.start();
  await steps.footsteps();
  await steps.locomotion();
  await steps.aimLayer();
  await steps.jump();
  await steps.rootMotionAndDebugging();
  const graph = unzipSync(readFileSync(await steps.exportZip()))["player.animgraph.json"];
  if (!graph) throw new Error("The exported zip has no player.animgraph.json.");
  writeFileSync(TUTORIAL_GRAPH, graph);
}

async function playGame(page: Page, address: string) {
  await page.setViewportSize({ width: 1000, height: 500 });
  await page.clock.install({ time: 0 });
  await page.goto(address);
  await page.evaluate('import("/src/main.ts").then(() => {})');
  await page.clock.pauseAt("1970-01-02");
  await page.keyboard.down("w");
  await page.keyboard.down("e");
  for (let frame = 0; frame < 18; frame++) await page.clock.fastForward(100);
  await page.screenshot({ path: pathOf("game") });
}

const browser = await chromium.launch(launchOptions());
try {
  await visit(browser, {}, buildGraph);
  rmSync(GAME, { recursive: true, force: true });
  writeGame(GAME, codeSamples(PAGE, readFileSync(PAGE, "utf8")));
  const optimizeDeps = { entries: ["src/main.ts"] };
  await visit(browser, { root: GAME, configFile: false, cacheDir: `${GAME}/.vite`, optimizeDeps }, playGame);
} finally {
  await browser.close();
}
