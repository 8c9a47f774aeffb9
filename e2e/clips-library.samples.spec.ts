import { resolve } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

const stranger = (name: string) => resolve("../shared/samples/strangers", name);

test("a dog that is dropped after the fox's library plays all of its 14 clips", async ({ page, editor }) => {
  const user = new Gestures(page);
  await user.menu("File", "New Graph");
  await page.getByRole("tab", { name: "Clips" }).click();
  await user.dropFiles(stranger("fox-animations.glb"));
  await user.dropFiles(stranger("fox-dog.glb"));
  await expect(page.getByText("It plays 14 clips from fox-animations.glb")).toBeVisible();
  await expect(page.getByRole("group", { name: "fox-animations.glb" }).locator("[data-name]")).toHaveCount(14);
  await expect(user.problems).toContainText(/1 warning.*Nothing is wired/);
  await editor.ready();
  await editor.step(20);
  await page.screenshot({ path: test.info().outputPath("dog.png") });
});
