// oxlint-disable-next-line no-restricted-imports -- A test file, and no part of the runtime.
import { buildPorter } from "../runtime/src/binding/testing/porter.ts";
import { open, play, reading, test } from "./support/examples.ts";
import { expect } from "./support/fixtures.ts";
import { playing } from "./support/one-clip.ts";

for (const engine of ["left-handed Babylon.js", "three.js"]) {
  test(`in ${engine}, direct skins and crowds draw the picture that joint nodes do, shadows too`, async ({ page }) => {
    await page.goto("/examples/");
    const unlike = await page.evaluate(async ([module, ...args]) => (await import(module)).compareRoutes(...args), [
      "/e2e/support/routes-page.ts",
      engine,
      [...(await buildPorter())],
      playing("Move"),
    ] as const);
    expect(unlike.earlier).toBeGreaterThan(1000);
    // Rounding may flip a pixel at an edge.
    expect(unlike.bindSkins).toBeLessThan(10);
    expect(unlike.createCrowd).toBeLessThan(10);
  });
}

test("the crowd example follows its slider, and its switch poses fewer or all", async ({ page }) => {
  await open(page, "A crowd");
  const posed = reading(page, "Posed per frame");
  await page.getByRole("slider", { name: "Characters" }).press("End");
  await expect(page.getByRole("status")).toHaveText("10,000");
  await play(page, 1.25);
  // Most are off screen and not posed, and most of the others are far and posed in one frame of several.
  const some = Number((await posed.textContent())!.replace(",", ""));
  expect(some).toBeGreaterThan(100);
  expect(some).toBeLessThan(10_000 / 8);

  await page.getByRole("slider", { name: "Characters" }).fill("200");
  await page.getByRole("switch", { name: "Level of detail" }).click();
  await play(page, 1);
  await expect(posed).toHaveText("200");
  await expect(reading(page, "Frames a second")).toHaveText("4");
  await expect(reading(page, "Animation")).toHaveText(/^\d+\.\d\d ms a frame$/);
});
