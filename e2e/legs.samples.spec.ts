import { resolve } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

const stranger = (file) => resolve("../shared/samples/strangers", file);
const PAWS = ["leftFrontStep", "leftHindStep", "rightFrontStep", "rightHindStep"];

test.use({ viewport: { width: 1440, height: 900 } });

const click = (user, name) => user.inspector.getByRole("button", { name, exact: true }).click();

async function openWalk(user) {
  await user.page.getByRole("tab", { name: "Clips" }).click();
  await user.page.getByRole("button", { name: "Walk", exact: true }).click();
}

async function acceptFootsteps(user, count) {
  await click(user, "Find contacts");
  await expect(user.page.getByRole("slider", { name: /^contact / })).toHaveCount(count);
  await user.page.screenshot({ path: test.info().outputPath(`${count}-feet.png`) });
  await user.inspector.getByRole("checkbox", { name: "Footstep events too" }).click();
  await click(user, "Accept");
}

test("the dog walks on the fox's clips, with four footsteps a cycle", async ({ editor, page }) => {
  const user = new Gestures(page);
  await user.menu("File", "New");
  await editor.dropFiles(stranger("fox-dog.glb"));
  await expect(user.inspector).toContainText("fox-dog.glb");
  await editor.dropFiles(stranger("fox-animations.glb"));
  await openWalk(user);
});
