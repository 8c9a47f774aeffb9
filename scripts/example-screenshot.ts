// Takes the guides' pictures of the examples: `npx tsx scripts/example-screenshot.ts`.
import { chromium } from "@playwright/test";
import { createServer } from "vite";
import { launchOptions } from "./chromium.mjs";

const server = await createServer({
  configFile: "examples/vite.config.ts",
  server: { hmr: false, host: "127.0.0.1", port: 0 },
});
await server.listen();
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 640 } });
  page.on("pageerror", (error) => {
    throw error;
  });
  const play = async (frames: number) => {
    for (let frame = 0; frame < frames; frame++) await page.clock.fastForward(250);
  };
  await page.clock.install({ time: 0 });
  await page.goto(`${server.resolvedUrls?.local[0]}examples/babylon/`);
  await page.locator("body[aria-busy=false]").waitFor({ state: "attached" });
  await page.clock.pauseAt("2000-01-01");
  await page.keyboard.down("Shift");
  await page.keyboard.down("d");
  await play(3);
  await page.keyboard.press("Space");
  await play(2);
  await page.screenshot({ path: "docs/images/example.png" });

  await page.clock.resume();
  await page.goto(`${server.resolvedUrls?.local[0]}examples/combat-babylon/`);
  await page.locator("body[aria-busy=false]").waitFor({ state: "attached" });
  await page.clock.pauseAt("2000-06-01");
  await page.keyboard.press("l");
  await play(6);
  await page.keyboard.down("k");
  await play(3);
  await page.keyboard.up("k");
  await page.clock.fastForward(20);
  await play(1);
  await page.screenshot({ path: "docs/images/example-combat.png" });

  await page.clock.resume();
  await page.goto(`${server.resolvedUrls?.local[0]}examples/crowd/`);
  await page.locator("body[aria-busy=false]").waitFor({ state: "attached" });
  await page.clock.pauseAt("2001-01-01");
  await play(1);
  // On a stepped clock, the readings would mean nothing.
  await page.screenshot({ path: "docs/images/example-crowd.jpg", style: ".readings { display: none }", timeout: 0 });

  await page.clock.resume();
  await page.goto(`${server.resolvedUrls?.local[0]}examples/react/`);
  await page.locator("body[aria-busy=false]").waitFor({ state: "attached" });
  await page.clock.pauseAt("2002-01-01");
  await page.keyboard.down("w");
  await play(13);
  await page.keyboard.up("w");
  for (const key of ["ArrowLeft", "d"]) await page.keyboard.down(key);
  await play(2);
  await page.screenshot({ path: "docs/images/example-react.png" });
} finally {
  await browser.close();
  await server.close();
}
