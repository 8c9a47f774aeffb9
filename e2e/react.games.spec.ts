import { findColours, open, play, reading, test } from "./support/examples.ts";
import { expect } from "./support/fixtures.ts";

// So low that the panels are hidden, and a picture holds the scene alone.
test.use({ viewport: { width: 300, height: 300 } });

test("in React, Rapier takes the character up the stairs, off the deck and no further than the wall", async ({
  page,
}) => {
  await open(page, "React Three Fiber");
  const forward = async () => Number((await reading(page, "Position").textContent())!.split(",")[1]);
  /** In short frames, since a fall lasts less than half a second. */
  async function playUntil(label: string, text: string) {
    const isShown = async () => (await reading(page, label).textContent())!.includes(text);
    for (let frame = 0; frame < 100 && !(await isShown()); frame++) await page.clock.fastForward(100);
    await expect(reading(page, label)).toContainText(text);
  }

  await page.keyboard.down("w");
  await play(page, 1);
  const before = await forward();
  await play(page, 1);
  expect((await forward()) - before).toBeCloseTo(1.4, 1);
  const { body, blaster } = await findColours(page, {
    body: (r, g, b) => r > 140 && r > g && g > b && b > 0.6 * r,
    blaster: (r, g, b) => r > 120 && r > 2.2 * g && g < 1.4 * b,
  });
  expect(body.count).toBeGreaterThan(500);
  // It is in the right hand.
  expect(blaster.count).toBeGreaterThan(3);
  expect(blaster.x).toBeGreaterThan(body.x + 5);

  // Six steps of 0.2 m lead to a deck, which ends at 8.25 m.
  await playUntil("Height", "1.2 m");
  await expect(reading(page, "State")).toHaveText("Ground");
  await page.keyboard.down("Shift");
  await playUntil("State", "Air/Fall");
  expect(await forward()).toBeGreaterThan(8.25);
  await playUntil("Height", "0.0 m");

  // The wall is 14 m out, and the capsule's radius is 0.3 m.
  await play(page, 4);
  await expect(reading(page, "Speed")).toHaveText("4.0 m/s");
  expect(await forward()).toBeCloseTo(13.7, 1);
});

test("in React, a jump lifts the capsule", async ({ page }) => {
  await open(page, "React Three Fiber");
  await page.keyboard.press("Space");
  const heights = [];
  for (let frame = 0; frame < 24; frame++) {
    await page.clock.fastForward(50);
    heights.push(Number.parseFloat((await reading(page, "Height").textContent())!));
  }
  // The clip is 8/15 s in the air, so it rises by 0.35 m.
  expect(Math.max(...heights)).toBe(0.3);
  expect(heights.at(-1)).toBe(0);
});
