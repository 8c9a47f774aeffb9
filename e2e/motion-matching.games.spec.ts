import type { Page } from "@playwright/test";
import { findColours, open, play, reading, test } from "./support/examples.ts";
import { expect } from "./support/fixtures.ts";

// So low that the panels are hidden, and a picture holds the scene alone.
test.use({ viewport: { width: 500, height: 300 } });

const position = async (page: Page) => (await reading(page, "Position").textContent())!.split(",").map(Number);

/** Plays for a second, and checks the metres that it covers along X and Z, to within 15% of the way. */
async function expectVelocity(page: Page, x: number, z: number) {
  const [fromX = 0, fromZ = 0] = await position(page);
  await play(page, 1);
  const [toX = 0, toZ = 0] = await position(page);
  expect(Math.hypot(toX - fromX - x, toZ - fromZ - z)).toBeLessThan(Math.max(0.05, 0.15 * Math.hypot(x, z)));
}

const findPaths = (page: Page) =>
  findColours(page, {
    wanted: (r, g, b) => r < 90 && g > 180 && b > 220,
    matched: (r, g, b) => r > 220 && g > 130 && b < 80,
  });

test("the keys walk, run and stop the matched character, as the camera sees it", async ({ page }) => {
  await open(page, "Motion matching");
  const { keyboard } = page;
  await keyboard.down("w");
  await play(page, 1);
  await expectVelocity(page, 0, 1.4);
  await keyboard.up("w");

  await keyboard.down("Shift");
  await keyboard.down("s");
  await play(page, 1.5);
  await expectVelocity(page, 0, -4);
  await keyboard.up("s");
  await keyboard.up("Shift");
  await play(page, 1.5);
  await expectVelocity(page, 0, 0);

  // At 0.005 radians a pixel, this turns the camera a quarter turn to the right, to look along -X.
  await page.mouse.move(50, 150);
  await page.mouse.down();
  await page.mouse.move(364, 150);
  await page.mouse.up();
  await keyboard.down("w");
  await play(page, 1.25);
  await expectVelocity(page, -1.4, 0);
});

test("a gamepad's stick sets the speed, and P or Y toggles the paths", async ({ page }) => {
  await open(page, "Motion matching");
  const holdPad = (axes: number[], isYHeld = false) =>
    page.evaluate((pad) => Object.assign(navigator, { getGamepads: () => [null, pad] }) && undefined, {
      axes,
      buttons: [false, false, false, isYHeld].map((pressed) => ({ pressed })),
    });
  // To the right, and halfway from the dead zone of 0.15 to the stick's end, which asks for 4 m/s.
  await holdPad([0.575, 0]);
  await play(page, 1.25);
  await expectVelocity(page, -2, 0);

  // The camera trails the character, so both paths lead off to the right of the middle.
  for (const { count, x } of Object.values(await findPaths(page))) {
    expect(count).toBeGreaterThan(10);
    expect(x).toBeGreaterThan(290);
  }
  await page.keyboard.press("p");
  expect(await findPaths(page)).toMatchObject({ wanted: { count: 0 }, matched: { count: 0 } });
  await holdPad([0.575, 0], true);
  await play(page, 0.25);
  expect((await findPaths(page)).matched.count).toBeGreaterThan(10);
});
