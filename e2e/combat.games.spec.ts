import type { Page } from "@playwright/test";
import { findColours, open, play, reading, test } from "./support/examples.ts";
import { expect } from "./support/fixtures.ts";

// So low that the panels are hidden, and a picture holds the scene alone.
test.use({ viewport: { width: 480, height: 300 } });

const look = (page: Page) =>
  findColours(page, {
    hero: (r, g, b) => r > 150 && r > g && g > b && b > 0.68 * r,
    dummy: (r, g, b) => r > 130 && g > 0.55 * r && g < 0.75 * r && b < 0.55 * r && b > 0.3 * r,
    trail: (r, g, b) => g > 120 && b > g && r < 0.85 * g,
  });

for (const engine of ["Babylon.js", "three.js"]) {
  test(`the sword fight plays in ${engine}`, async ({ page }) => {
    await open(page, `A sword fight in ${engine}`);
    const { keyboard } = page;
    const [state, dealt] = [reading(page, "State"), reading(page, "Damage dealt")];
    await play(page, 1);
    const apart = await look(page);
    expect(apart.dummy.x - apart.hero.x).toBeGreaterThan(120);

    await keyboard.press("l");
    await play(page, 0.75);
    await expect(dealt).toHaveText("20");
    await expect(reading(page, "Dummy")).toHaveText("Upright");
    const lunging = await look(page);
    expect(lunging.dummy.x - lunging.hero.x).toBeLessThan(0.75 * (apart.dummy.x - apart.hero.x));
    await play(page, 1);
    await keyboard.press("1");

    // The second and third presses come before their cancel windows open.
    await keyboard.press("j");
    await play(page, 0.25);
    await page.clock.fastForward(80);
    expect((await look(page)).trail.count).toBeGreaterThan(apart.trail.count + 200);
    await keyboard.press("j");
    await play(page, 0.5);
    await expect(state).toHaveText("Combo/Slash 2");
    await keyboard.press("j");
    await play(page, 2);
    await expect(dealt).toHaveText(String(20 + 10 + 10 + 25));

    // The last cut floors the dummy, which comes to rest, gets up, and can swing again.
    const dummy = reading(page, "Dummy");
    await expect(dummy).toHaveText(/Fallen|Lie/);
    const lying = await look(page);
    expect(lying.dummy.y).toBeGreaterThan(apart.dummy.y + 15);
    const seen = new Set<string | null>();
    for (let quarter = 0; quarter < 32; quarter++) {
      await play(page, 0.25);
      seen.add(await dummy.textContent());
    }
    expect([...seen].join()).toMatch(/Get Up Face (Up|Down),Upright$/);
    expect((await look(page)).dummy.y).toBeLessThan(lying.dummy.y - 15);
    await keyboard.press("2");

    await keyboard.press("g");
    await keyboard.down("f");
    await keyboard.press("h");
    await play(page, 1.5);
    await keyboard.up("f");
    await expect(reading(page, "Grip")).toHaveText("Two hands");
    await expect(reading(page, "Damage taken")).toHaveText("0");

    await keyboard.press("2");
    await play(page, 0.25);
    await expect(dealt).toHaveText("20");
    await expect(reading(page, "Grip")).toHaveText("One hand");
    await keyboard.press("h");
    await play(page, 1.5);
    await expect(reading(page, "Damage taken")).toHaveText("16");

    // The wall is ahead of the camera.
    await keyboard.down("w");
    await play(page, 0.5);
    await keyboard.press("Space");
    await keyboard.up("w");
    await play(page, 0.5);
    await expect(state).toHaveText("Vault");
    await play(page, 2.5);
    await keyboard.down("w");
    await keyboard.press("Space");
    await play(page, 0.25);
    await expect(state).toHaveText("Roll");
  });
}
