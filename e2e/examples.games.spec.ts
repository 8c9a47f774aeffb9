import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { findColours, open, play, reading, test } from "./support/examples.ts";
import { expect } from "./support/fixtures.ts";

// So low that the panels are hidden, and a picture holds the scene alone.
test.use({ viewport: { width: 300, height: 300 } });

const position = async (page: Page) => (await reading(page, "Position").textContent())!.split(",").map(Number);

/** How many pixels show the blaster, the body and the rings of each foot, and where their middle is. */
const look = (page: Page) =>
  findColours(page, {
    blaster: (r, g, b) => r > 120 && r > 2.2 * g && g < 1.4 * b,
    body: (r, g, b) => r > 140 && r > g && g > b && b > 0.6 * r,
    left: (r, g, b) => r > 180 && g > 0.6 * r && b < 0.4 * r,
    right: (r, g, b) => g > 160 && g > 1.6 * r && g > 1.2 * b,
  });

for (const engine of ["Babylon.js", "three.js"]) {
  test(`the third-person scene plays in ${engine}, and takes up a saved graph`, async ({ page }) => {
    await open(page, `Third person in ${engine}`);
    const { keyboard } = page;

    await keyboard.down("w");
    await play(page, 2);
    await expect(reading(page, "Speed")).toHaveText("1.4 m/s");
    const [, before] = await position(page);
    await play(page, 1);
    expect(await position(page)).toEqual([expect.closeTo(0, 1), expect.closeTo(before! + 1.4, 1)]);
    // A step apart, so that each foot's ring is fresh in one of the two pictures.
    const first = await look(page);
    await play(page, 0.5);
    const second = await look(page);
    const freshest = (foot: "left" | "right") => (first[foot].count > second[foot].count ? first : second)[foot];
    expect(Math.min(freshest("left").count, freshest("right").count)).toBeGreaterThan(10);
    expect(freshest("left").x).toBeLessThan(freshest("right").x);
    await keyboard.up("w");

    // The camera looks along +Z, so its right is -X.
    await keyboard.down("Shift");
    await keyboard.down("d");
    await play(page, 0.75);
    await keyboard.up("d");
    await keyboard.up("Shift");
    expect((await position(page))[0]).toBeLessThan(-1.5);
    await play(page, 2);

    const resting = await look(page);
    expect([resting.left.count, resting.right.count]).toEqual([0, 0]);
    await keyboard.press("Space");
    await play(page, 0.5);
    await expect(reading(page, "State")).toHaveText("Air/Jump");
    const jumping = await look(page);
    expect(jumping.body.y).toBeLessThan(resting.body.y - 15);
    expect(jumping.blaster.count).toBeGreaterThan(5);
    expect(jumping.blaster.y).toBeLessThan(resting.blaster.y - 30);
    await play(page, 1);
    await keyboard.down("c");
    await play(page, 0.75);
    await expect(reading(page, "State")).toHaveText("Crouch");

    // In the saved graph, crouching leads to Hit.
    const graph = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));
    graph.root.transitions = [
      { from: "Crouch", to: "Hit", duration: 0, conditions: [{ type: "parameter", parameter: "crouch" }] },
    ];
    await page.route("**/third-person.animgraph.json", (route) => route.fulfill({ json: graph }));
    await Promise.all([page.waitForEvent("console", (line) => line.text().includes("Reloaded")), play(page, 0.5)]);
    await play(page, 0.25);
    await expect(reading(page, "State")).toHaveText("Hit");
  });
}

test("the custom node swings the aim past the pointer, and back", async ({ page }) => {
  await open(page, "Spring");
  const start = (await look(page)).blaster.x;
  await page.mouse.move(240, 150);
  await play(page, 0.25);
  const peak = (await look(page)).blaster.x;
  await play(page, 1);
  const settled = (await look(page)).blaster.x;
  expect(settled).toBeGreaterThan(start + 15);
  expect(peak).toBeGreaterThan(settled + 4);
});
