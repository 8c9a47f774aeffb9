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

test("a pack's clips lose their lead-ins at once, and have their feet measured on another body", async ({
  editor,
  page,
}) => {
  const user = new Gestures(page);
  await editor.dropFiles(resolve("../shared/samples/characters/kaykit-mannequin/Med_MovementAdvanced.glb"));
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("button", { name: "Trim all lead-ins" }).click();
  await expect(page.getByLabel("Waits for its first key")).toHaveCount(0);
  const clips = Object.values((await editor.document()).clips ?? {}).filter(({ file }) => file);
  // The file's accessors say that each of its 13 animations starts at 1/30 s.
  expect(clips.map(({ trim }) => trim?.start)).toEqual(Array.from({ length: 13 }, () => expect.closeTo(1 / 30, 6)));

  await page.getByRole("button", { name: /Walking_Backwards$/ }).click();
  await user.inspector.getByRole("button", { name: "Measure from feet" }).click();
  const measured = Object.values((await editor.document()).clips ?? {}).find(({ file, velocity }) => file && velocity);
  expect(measured?.velocity?.[2]).toBeLessThan(-0.5);
  await user.inspector.getByRole("button", { name: "Find contacts" }).click();
  await expect(page.getByRole("slider", { name: /^contact (left|right)/ })).toHaveCount(2);
  await user.inspector.getByRole("button", { name: "Show joint matches" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
});
