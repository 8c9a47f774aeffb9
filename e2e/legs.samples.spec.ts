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

async function startWith(user, character, ...clipFiles) {
  await user.menu("File", "New Graph");
  await user.dropFiles(...[character, ...clipFiles].map(stranger));
  await expect(user.inspector).toContainText(character);
}

const stepsOf = async (editor) => (await editor.document()).clips.Walk.events.map(({ name }) => name).sort();

test("the dog walks on the fox's clips, with four footsteps a cycle", async ({ editor, page }) => {
  const user = new Gestures(page);
  await startWith(user, "fox-dog.glb", "fox-animations.glb");
  await openWalk(user);
  await acceptFootsteps(user, 4);
  await click(user, "Measure from feet");
  await page.screenshot({ path: test.info().outputPath("accepted.png") });

  await click(user, "Remove the left hind foot");
  await click(user, "Remove the right hind foot");
  await acceptFootsteps(user, 2);
  expect(await stepsOf(editor)).toEqual(PAWS);

  await click(user, "Close the clip");
  await user.addNode("Sources", "Motion", [0.15, 0.4]);
  await user.addClip("Walk");
  await user.wire(["Motion", "Output Pose"], ["Final Output", "Input Pose"]);
  await expect(user.problems).toContainText("No problems");
  await editor.restart();
  await page.getByRole("tab", { name: "Events" }).click();
  // Walk lasts a second.
  await editor.step(60, 1 / 30);
  const log = page.getByRole("table", { name: "Events" }).locator("tbody tr");
  await expect(log).toHaveCount(2 * PAWS.length);
  for (const paw of PAWS) await expect(log.filter({ hasText: paw })).toHaveCount(2);
  await page.screenshot({ path: test.info().outputPath("walking.png") });

  const { character, clips } = await editor.document();
  expect([character, clips.Walk.file]).toEqual(["fox-dog.glb", "fox-animations.glb"]);
  expect(clips.Walk.velocity[2]).toBeGreaterThan(0.5);
});

test("a spider has eight footsteps, and its velocity turns with Facing", async ({ editor, page }) => {
  const user = new Gestures(page);
  await startWith(user, "spider-animations.glb");
  await openWalk(user);
  await acceptFootsteps(user, 8);
  expect(new Set(await stepsOf(editor)).size).toBe(8);
  await click(user, "Measure from feet");
  await page.screenshot({ path: test.info().outputPath("accepted.png") });
  const velocity = async () => (await editor.document()).clips.Walk.velocity;
  const [x, , z] = await velocity();
  expect(z).toBeGreaterThan(0.5);
  await click(user, "Close the clip");
  await user.choose(user.inspector.getByRole("combobox", { name: "Facing" }), "−Z");
  expect(await velocity()).toEqual([0 - x, 0, -z]);
});

test("a foot is removed, added and picked by hand", async ({ editor, page }) => {
  const user = new Gestures(page);
  await startWith(user, "lumberjack.glb");
  await openWalk(user);
  await click(user, "Remove the left foot");
  await click(user, "Add foot");
  await acceptFootsteps(user, 2);
  await click(user, "Add foot");
  await user.choose(user.inspector.getByRole("combobox", { name: "Joint of the left hind foot" }), "DEF-foot.L_027");
  await acceptFootsteps(user, 3);
  expect(await stepsOf(editor)).toEqual(["leftHindStep", "leftStep", "rightStep"]);
});
