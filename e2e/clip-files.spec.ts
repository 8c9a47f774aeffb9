import { expect, test, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { lateSwing } from "./support/late-swing.ts";

test.use({ webgl: false });

const exact = true;
const near = (time: number) => expect.closeTo(time, 5);
const graph = {
  format: "animgraph",
  version: 1,
  character: "mannequin.glb",
  clips: {
    yes: { file: "nods.glb", animation: "A", events: [{ name: "dip", time: 0.25 }] },
    sure: { file: "nods.glb", animation: "B" },
    fine: { file: "nods.glb", animation: "C" },
  },
  root: {
    type: "state-machine",
    entry: "nod",
    nodes: { nod: { type: "motion", attributes: { clips: [{ clip: "yes" }] } } },
  },
};

test("a file's clips are trimmed, looped, replaced and removed, and nothing is lost", async ({ editor, page }) => {
  const user = new Gestures(page);
  const clips = async () => (await editor.document()).clips!;
  const panel = page.getByRole("tabpanel", { name: "Clips" });
  const nods = await lateSwing(["A", "B", "C"], 20);
  async function replaceWith(name: string, animations: string[]) {
    const chooser = page.waitForEvent("filechooser");
    await panel.getByRole("button", { name: "Replace nods.glb" }).click();
    await (await chooser).setFiles(writeTestFile(name, await lateSwing(animations)));
  }
  await editor.dropFiles(writeTestFile("nods.animgraph.json", JSON.stringify(graph)), writeTestFile("nods.glb", nods));
  await page.getByRole("tab", { name: "Clips" }).click();
  const row = panel.getByRole("group", { name: "nods.glb" }).getByRole("button", { name: "yes", exact });
  await expect(row).toContainText("1.04 s");
  await row.click();

  await expect(user.inspector).toContainText("It waits 0.042 s for its first key");
  await user.inspector.getByRole("button", { name: "Trim the lead-in" }).click();
  await expect(row).toContainText("1.00 s");
  await panel.getByRole("button", { name: "Trim all lead-ins" }).click();
  expect((await clips()).fine?.trim).toEqual({ start: near(1 / 24) });
  expect((await clips()).yes?.events).toEqual([{ name: "dip", time: near(0.25 - 1 / 24) }]);

  await page.getByRole("button", { name: "Loop the preview" }).click();
  await editor.step(70);
  await expect(page.getByRole("slider", { name: "Playhead" })).toHaveAttribute("aria-valuenow", "1.000");

  // Halfway to the other handle is the middle key, and the drag snaps to it.
  const start = page.getByRole("slider", { name: "Clip start" });
  const [from, to] = [await start.boundingBox(), await page.getByRole("slider", { name: "Clip end" }).boundingBox()];
  await user.dragBy(start, (to!.x - from!.x - from!.width) / 2 + 3, 0);
  expect((await clips()).yes?.trim).toEqual({ start: near(13 / 24) });
  await expect(user.inspector).toContainText("back with a wider trim: dip");
  await expect(user.inspector).toContainText("Its ends differ by 40° at head");
  await page.keyboard.press("ControlOrMeta+z");
  expect((await clips()).yes?.trim).toEqual({ start: near(1 / 24) });
  await user.setNumber(user.inspector, "Trim end", 0.2);
  expect((await clips()).yes?.events).toBeUndefined();
  await user.inspector.getByRole("button", { name: "Reset the trim" }).click();
  await user.inspector.getByRole("checkbox", { name: "Close loop" }).click();
  await expect(user.inspector).toContainText("Its ends meet");
  const before = await clips();
  expect(before.yes).toMatchObject({ ...graph.clips.yes, closeLoop: true });

  await replaceWith("better.glb", ["B", "A"]);
  await expect(page.getByText("fine has no animation in it")).toBeVisible();
  // A lone head is not the mannequin's skeleton, so the file is given an entry.
  expect((await clips()).yes).toEqual({ ...before.yes, file: "better.glb", skeleton: "better" });
  await panel.getByRole("button", { name: "fine", exact }).press("Delete");
  await expect(user.problems).toContainText("No problems");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await clips()).toEqual(before);
  await expect(row).toContainText("1.04 s");

  await replaceWith("nods.glb", ["A", "B", "D"]);
  await expect(page.getByText("now play from its new version")).toBeVisible();
  expect((await clips()).fine).toMatchObject({ file: "nods.glb", animation: "D" });
  await expect(user.problems).toContainText("No problems");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await clips()).toEqual(before);
  await expect(row).toContainText("1.04 s");
});
