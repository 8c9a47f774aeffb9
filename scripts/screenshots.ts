// Takes the docs' pictures of the editor: `npx tsx scripts/screenshots.ts`.
import { resolve } from "node:path";
import { chromium } from "@playwright/test";
import { createServer } from "vite";
import { Gestures } from "../e2e/support/gestures.ts";
import { launchOptions } from "./chromium.mjs";

const server = await createServer({
  server: { hmr: false, host: "127.0.0.1", port: Number(process.env.E2E_PORT ?? 4173) },
});
await server.listen();
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1680, height: 945 }, deviceScaleFactor: 1 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`${server.resolvedUrls?.local[0]}?automation`);
  await page.waitForFunction(() => "animgraph" in window);
  await page.evaluate(async () => {
    await window.animgraph?.ready();
    window.animgraph?.setParameter("speed", 2.2);
    window.animgraph?.restart();
    window.animgraph?.step(52);
  });
  await page.getByRole("group", { name: "Gait", exact: true }).getByTitle("Gait", { exact: true }).click();
  await page.mouse.move(0, 0);
  await page.evaluate(() => Promise.all([window.animgraph?.ready(), document.fonts.ready]));
  await page.screenshot({ path: "docs/images/editor.png" });

  await page.getByRole("menuitem", { name: "Samples" }).click();
  await page.getByRole("menuitem", { name: /Third/ }).click();
  await page.evaluate(async () => {
    await window.animgraph?.ready();
    window.animgraph?.setParameter("moveY", 1.4);
    window.animgraph?.step(70);
    window.animgraph?.setParameter("crouch", true);
    window.animgraph?.step(13);
  });
  await page.getByRole("group", { name: /^Transition from Ground to Crouch/ }).press("Enter");
  await page.mouse.move(0, 0);
  await page.evaluate(() => window.animgraph?.ready());
  await page.screenshot({ path: "docs/images/state-machine.png" });

  await page.getByRole("menuitem", { name: "Samples" }).click();
  await page.getByRole("menuitem", { name: "Feet on Stairs" }).click();
  await page.mouse.move(0, 0);
  await page.evaluate(async () => {
    await window.animgraph?.ready();
    window.animgraph?.step(38);
    await window.animgraph?.ready();
  });
  await page.screenshot({ path: "docs/images/stairs.png" });

  await page.getByRole("menuitem", { name: "Samples" }).click();
  await page.getByRole("menuitem", { name: /Third/ }).click();
  await page.getByRole("tab", { name: "Timeline" }).click();
  const run: [frames: number, values: Record<string, number | boolean>][] = [
    [70, { moveY: 2 }],
    [110, { jump: true }],
    [60, { crouch: true }],
    [60, { crouch: false }],
    [50, { grounded: false, jump: true }],
    [101, { grounded: true }],
  ];
  await page.evaluate(async (parts) => {
    await window.animgraph?.ready();
    for (const [frames, values] of parts) {
      for (const [name, value] of Object.entries(values)) window.animgraph?.setParameter(name, value);
      window.animgraph?.step(frames);
    }
  }, run);
  await page.getByRole("button", { name: "Frame Selection or All" }).click();
  await page.getByRole("button", { name: "Show the whole recording" }).click();
  const timeline = page.getByRole("slider", { name: "Recorded frame" });
  for (let leap = 0; leap < 15; leap++) await timeline.press("Shift+ArrowLeft");
  await page.getByRole("group", { name: /^Transition from Ground to Air/ }).press("Enter");
  await page.mouse.move(0, 0);
  await page.evaluate(() => window.animgraph?.ready());
  await page.screenshot({ path: "docs/images/timeline.png" });

  await page.getByRole("tab", { name: "Problems" }).click();
  await page.getByRole("menuitem", { name: "Samples" }).click();
  await page.getByRole("menuitem", { name: "Ragdoll" }).click();
  await page.getByRole("button", { name: "Edit bodies" }).click();
  await page.getByRole("button", { name: /^thigh.R/ }).click();
  await page.mouse.move(0, 0);
  await page.evaluate(async () => {
    await window.animgraph?.ready();
    window.animgraph?.setParameter("speed", 1.4);
    window.animgraph?.step(90);
    window.animgraph?.setParameter("fall", true);
    window.animgraph?.step(24);
    await window.animgraph?.ready();
  });
  await page.screenshot({ path: "docs/images/ragdoll-editor.png" });

  // Taller, so that the inspector has room for the search, the coverage and the takes.
  await page.setViewportSize({ width: 1440, height: 1560 });
  const user = new Gestures(page);
  await user.menu("File", "New Graph");
  await user.dropFiles(resolve("public/samples/mannequin-takes.glb"));
  await page.getByRole("button", { name: "Back to the graph" }).waitFor();
  await user.addNode("Sources", "Motion Matching", [0.5, 0.38]);
  await page.getByRole("button", { name: "Steer with keys" }).click();
  await user.dragBy(page.locator("#viewport + [role=separator]"), 0, -330);
  await page.evaluate(() => {
    const route = [
      [240, [0, 0, 1.4]],
      [180, [2, 0, 2]],
      [150, [0, 0, 1.4]],
      [18, [-1.4, 0, 0]],
    ] as const;
    for (const [frames, velocity] of route) {
      window.animgraph?.setParameter("velocity", velocity);
      window.animgraph?.step(frames);
    }
  });
  await page.mouse.move(0, 0);
  await page.evaluate(() => window.animgraph?.ready());
  await page.screenshot({ path: "docs/images/motion-matching-editor.png" });
} finally {
  await browser.close();
  await server.close();
}
