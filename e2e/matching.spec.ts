import { about, mixamoFile } from "./support/bipeds.ts";
import { expect, test, writeTestFile } from "./support/fixtures.ts";

const BLANK = {
  format: "animgraph",
  version: 1,
  root: { type: "blend-tree", nodes: { output: { type: "final-output" } } },
};

test("a Mixamo body and its clips play at once, and a match can be corrected", async ({ editor, page }) => {
  const rename = (name) => name.replace("mixamorig1:LeftHandIndex", "LeftHandPinky");
  const clipFile = (clip) => mixamoFile({ prefix: "mixamorig1:", mesh: false, rename, clips: [clip] });
  const bend = about([0, 0, 1], -40);
  await editor.dropFiles(writeTestFile("new.animgraph.json", JSON.stringify(BLANK)));
  await expect.poll(() => editor.document()).toMatchObject(BLANK);
  await editor.dropFiles(
    writeTestFile("Walking.glb", await clipFile({ travel: [0, 0, 1.5] })),
    writeTestFile(
      "Idle.glb",
      await clipFile({ turns: { "mixamorig1:LeftHandIndex2": bend, "mixamorig1:LeftHandIndex1": bend } }),
    ),
    writeTestFile("Remy.glb", await mixamoFile({ size: 2 })),
  );
  await expect(page.getByText("Remy.glb is now the character")).toBeVisible();
  await expect(page.getByText("not used: LeftHandPinky1, LeftHandPinky2.")).toBeVisible();
  expect(Object.keys((await editor.document()).clips).sort()).toEqual(["Idle", "Walking"]);

  await page.getByRole("button", { name: "Show joint matches" }).click();
  const dialog = page.getByRole("dialog", { name: "Joint matches" });
  await expect(dialog.getByRole("region", { name: "Joints that only the clips have" })).toContainText("LeftHandPinky1");
  const correct = async (joint, source) => {
    await dialog.getByRole("button", { name: `Source of mixamorig:${joint}` }).click();
    await page.getByPlaceholder("Search joints").fill(source);
    await page.keyboard.press("Enter");
  };
  for (const joint of [1, 2, 3]) await correct(`LeftHandIndex${joint}`, `LeftHandPinky${joint}`);
  await dialog.getByRole("button", { name: "Done" }).click();

  // Half a second into the previewed Idle, the finger has bent half way.
  await editor.ready();
  await editor.step(30);
  const finger = (await editor.joints()).find(({ name }) => name === "mixamorig:LeftHandIndex1");
  expect(finger.r).toEqual(
    about([0, 0, 1], -20)
      .toArray()
      .map((part) => expect.closeTo(part, 3)),
  );

  await page.getByRole("button", { name: /joints match/ }).click();
  await dialog.getByRole("button", { name: "Guess again" }).click();
  await expect(dialog.getByRole("region", { name: "Joints that only the clips have" })).toContainText("LeftHandPinky1");
});
