import { resolve } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: false });

test("the knight's walk backwards, authored in place, is measured to travel backwards", async ({ editor, page }) => {
  const user = new Gestures(page);
  await user.dropFiles(resolve("../shared/samples/characters/kaykit-knight/Knight.glb"));
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("button", { name: "Walking_Backwards", exact: true }).click();
  await user.inspector.getByRole("button", { name: "Measure from feet" }).click();
  const [x, y, z] = (await editor.document()).clips?.Walking_Backwards?.velocity ?? [];
  expect([x, y]).toEqual([expect.closeTo(0, 1), 0]);
  expect(z).toBeLessThan(-0.5);
});

test("a pack's clips lose their lead-ins at once, and keep their timeline on another body", async ({ editor, page }) => {
  const user = new Gestures(page);
  await user.dropFiles(resolve("../shared/samples/characters/kaykit-mannequin/Med_MovementAdvanced.glb"));
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("button", { name: "Trim all lead-ins" }).click();
  await expect(page.getByLabel("Waits for its first key")).toHaveCount(0);
  const starts = Object.values((await editor.document()).clips ?? {}).map(({ trim }) => trim?.start);
  expect(starts.length).toBeGreaterThan(1);
  expect(starts).toEqual(starts.map(() => expect.closeTo(1 / 24, 5)));
});
