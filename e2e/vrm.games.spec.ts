import { writeFileSync } from "node:fs";
// oxlint-disable-next-line no-restricted-imports -- It makes a file to test with, and is no part of the runtime.
import { buildAvatar } from "../runtime/src/three/testing/avatars.ts";
import { findColours, open, play, reading, test } from "./support/examples.ts";
import { expect } from "./support/fixtures.ts";

test.use({ viewport: { width: 900, height: 400 } });

test("a dropped or chosen avatar takes over, walks and smiles, and a bad file changes nothing", async ({ page }) => {
  await open(page, "Your own VRM avatar");
  const browser = await page.context().newCDPSession(page);
  async function drop(path: string) {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, x: 450, y: 200, data });
    }
  }
  async function choose(path: string) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button").click()]);
    await chooser.setFiles(path);
  }
  function fileOf(name: string, contents: Uint8Array | string) {
    writeFileSync(test.info().outputPath(name), contents);
    return test.info().outputPath(name);
  }

  for (const [version, give] of [
    ["0", drop],
    ["1", choose],
  ] as const) {
    await give(fileOf(`avatar ${version}.vrm`, await buildAvatar(version)));
    await expect(page.getByRole("status")).toContainText(`Playing avatar ${version}.vrm`);
    await play(page, 0.5);
    await page.keyboard.press("Space");
    await play(page, 0.5);
    await expect(reading(page, "Expression")).toHaveText("happy");
    await play(page, 1.5);
    await page.keyboard.down("s");
    await play(page, 1.5);
    await expect(reading(page, "Speed")).toHaveText("1.4 m/s");
    await page.keyboard.up("s");
  }

  await drop(fileOf("notes.vrm", "Not an avatar"));
  await expect(page.getByRole("alert")).toContainText(/^notes\.vrm: .*glTF/);
  await play(page, 1);
  const { body } = await findColours(page, { body: (r, g, b) => r > 140 && r > g && g > b && b > 0.6 * r });
  expect(body.count).toBeGreaterThan(2000);
});
