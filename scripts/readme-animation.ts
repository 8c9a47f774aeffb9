// Films the README's moving picture, by playing a sample with its keys: `npx tsx scripts/readme-animation.ts`.
import { chromium, type Page } from "@playwright/test";
import sharp from "sharp";
import { createServer } from "vite";
import { Gestures } from "../e2e/support/gestures.ts";
import { launchOptions } from "./chromium.mjs";

const FRAME_MILLISECONDS = 40;

/** It starts and ends standing, so that the picture loops. */
const SHOTS: [frames: number, keys: string[]][] = [
  [2, []],
  [20, ["w"]],
  [24, ["w", "Shift"]],
  [6, ["w", "Shift", "Space"]],
  [32, ["w", "Shift"]],
  [8, ["w"]],
  [30, ["w", "c"]],
  [30, []],
];

async function arrangePanels(page: Page) {
  const user = new Gestures(page);
  await page.getByRole("button", { name: "Hide the first steps" }).click();
  await user.menu("Samples", "Third Person");
  await page.evaluate(() => window.animgraph?.ready());
  await page.getByRole("tab", { name: "Timeline" }).click();
  await user.dragBy(page.locator("#viewport + [role=separator]"), 0, 400);
  await user.dragBy(page.locator("#middle + [role=separator]"), -100, 0);
  await user.dragBy(page.locator("#canvas + [role=separator]"), 0, 48);
  await page.getByRole("button", { name: "Frame Selection or All" }).click();
  // From the side, where a stride shows, and with room for the jump.
  const view = page.locator("#viewport canvas").first();
  await user.dragBy(view, 60, 0);
  await page.mouse.wheel(0, 200);
  await view.click();
  await page.mouse.move(0, 0);
  await page.evaluate(() => Promise.all([window.animgraph?.ready(), document.fonts.ready]));
}

async function film(page: Page): Promise<Buffer[]> {
  const pictures: Buffer[] = [];
  for (const [frames, keys] of SHOTS) {
    for (const key of keys) await page.keyboard.down(key);
    for (let frame = 0; frame < frames; frame++) {
      await page.clock.fastForward(FRAME_MILLISECONDS);
      pictures.push(await page.screenshot());
    }
    for (const key of keys) await page.keyboard.up(key);
  }
  return pictures;
}

const server = await createServer({ server: { hmr: false, watch: null, host: "127.0.0.1", port: 0 } });
await server.listen();
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme: "dark" });
  // The page's own clock is stepped: `animgraph.step` would pause, and a paused editor labels every arrow.
  await page.clock.install({ time: 0 });
  await page.goto(`${server.resolvedUrls?.local[0]}?automation`, { timeout: 0 });
  await page.waitForFunction(() => "animgraph" in window);
  await page.evaluate(() => window.animgraph?.ready());
  await arrangePanels(page);
  await page.clock.pauseAt("2000-01-01");
  await page.evaluate(() => window.animgraph?.play());
  const pictures = await film(page);
  await sharp(pictures, { join: { animated: true } })
    .webp({ quality: 82, loop: 0, delay: pictures.map(() => FRAME_MILLISECONDS) })
    .toFile("docs/images/editor-playing.webp");
} finally {
  await browser.close();
  await server.close();
}
