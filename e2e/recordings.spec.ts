// What the editor says about a run must be true of the run on show, whatever was edited since.
import { readFileSync } from "node:fs";
import { test as base, expect } from "./support/fixtures.ts";
import { MachineGestures } from "./support/machine-gestures.ts";

const test = base.extend<{ user: MachineGestures }>({
  user: async ({ page, editor }, provide) => {
    const user = new MachineGestures(page);
    await user.menu("Samples", "Third Person");
    await expect(user.node("Air")).toBeVisible();
    await editor.ready();
    await page.getByRole("tab", { name: "Timeline" }).click();
    await provide(user);
  },
});
test.use({ webgl: false });

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const states = (page) => page.evaluate(() => window.animgraph!.states());

async function recordJump(page, editor) {
  await editor.step(30);
  await click(page, "Fire jump");
  await editor.step(20);
}

async function saveTest(page) {
  const downloading = page.waitForEvent("download");
  await click(page, "Save as a test");
  return readFileSync(await (await downloading).path(), "utf8");
}

async function rename(page, shown, name) {
  await shown.click();
  await page.keyboard.press("F2");
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

async function goBack(page, tens) {
  await page.getByRole("tab", { name: "Timeline" }).click();
  for (let leap = 0; leap < tens; leap++)
    await page.getByRole("slider", { name: "Recorded frame" }).press("Shift+ArrowLeft");
}

test("a recording follows renames into its tracks, a test and a replay", async ({ page, editor, user }) => {
  await recordJump(page, editor);
  await rename(page, user.parameters.getByText("jump", { exact: true }), "leap");
  await rename(page, user.title("Air"), "Sky");
  await editor.step(1);
  const tracks = page.getByRole("list", { name: "Tracks" });
  await expect(tracks.getByLabel("leap", { exact: true })).toHaveCount(1);
  await expect(tracks.getByLabel(/^(jump|Air)$/)).toHaveCount(0);

  const saved = JSON.parse(await saveTest(page));
  expect(saved.inputs).toContainEqual(expect.objectContaining({ frame: 31, set: { leap: true } }));
  expect(saved.expect.find(({ frame }) => frame === 31).states).toContain("Sky/Jump");

  await click(page, "Replay through the edited graph");
  expect(await states(page)).toContain("Sky/Jump");
  await goBack(page, 4);
  await expect(page.getByRole("button", { name: "Fire leap" })).toBeVisible();
});

test("a replay keeps the inputs that an edit has no use for, and a test tells of them", async ({
  page,
  editor,
  user,
}) => {
  await recordJump(page, editor);
  await user.parameters.getByRole("button", { name: "Settings of jump" }).click();
  await user.parameters.getByRole("button", { name: /^Delete/ }).click();
  await click(page, "Replay through the edited graph");
  await expect(page.getByText("The replay left some inputs out")).toBeVisible();
  expect(await states(page)).toEqual(["Ground"]);
  await saveTest(page);
  await expect(page.getByText("The test leaves some inputs out")).toBeVisible();

  await page.keyboard.press("Control+z");
  await page.getByRole("button", { name: "Replay through the edited graph" }).press("Enter");
  expect(await states(page)).toContain("Air/Jump");
});

test("Events lists the run on show: after a replay, in the past and after a restart", async ({
  page,
  editor,
  user,
}) => {
  const entered = page.getByRole("table", { name: "Events" }).getByText("Air (entered)");
  const showEvents = () => page.getByRole("tab", { name: "Events" }).click();
  await recordJump(page, editor);
  await showEvents();
  await expect(entered).toHaveCount(1);
  await goBack(page, 3);
  await showEvents();
  await expect(entered).toHaveCount(0);
  await page.getByRole("button", { name: "Back to live" }).first().click();
  await expect(entered).toHaveCount(1);
  await click(page, "Restart");
  await expect(entered).toHaveCount(0);

  await recordJump(page, editor);
  await expect(entered).toHaveCount(1);
  await user.selectTransition("Ground", "Air");
  await page.keyboard.press("Delete");
  await goBack(page, 0);
  await click(page, "Replay through the edited graph");
  await showEvents();
  await expect(page.getByText("Ground (entered)")).toBeVisible();
  await expect(entered).toHaveCount(0);
});

test("Cost measures the frame on show", async ({ page, editor, user }) => {
  await user.parameters.getByRole("checkbox", { name: "crouch", exact: true }).click();
  await editor.step(40);
  await user.parameters.getByRole("checkbox", { name: "crouch", exact: true }).click();
  await editor.step(40);
  await goBack(page, 5);
  await page.getByRole("tab", { name: "Cost" }).click();
  const row = (name) => page.getByRole("region", { name: "Cost" }).getByRole("button", { name });
  await expect(row("Crouch › Sneak")).toBeVisible();
  await expect(row("Ground › Legs")).toHaveCount(0);
});

test("an open test runs again after each edit", async ({ page, editor, user }) => {
  await recordJump(page, editor);
  await user.openFile("jump.animgraph-test.json", await saveTest(page));
  const result = page.getByRole("status", { name: "Test result" });
  await expect(result).toContainText("passes");
  await user.selectTransition("Ground", "Air");
  await page.keyboard.press("Delete");
  await expect(result).toContainText("fails. Frame 31");
  await page.keyboard.press("Control+z");
  await expect(result).toContainText("passes");
  await rename(page, user.parameters.getByText("jump", { exact: true }), "leap");
  await expect(result).toContainText(/cannot run.*"jump"/);
});

test("an arrow's explanation follows a parameter while paused", async ({ page, editor, user }) => {
  await editor.step(5);
  await user.canvas.getByRole("group", { name: /^Transition from Ground to Crouch/ }).press("Enter");
  await expect(page.getByRole("region", { name: "Why it didn’t fire" })).toContainText('"crouch" is false');
  await user.parameters.getByRole("checkbox", { name: "crouch", exact: true }).click();
  await expect(page.getByRole("region", { name: "Why it fired" })).toContainText('"crouch" is true');
  await editor.step(1);
  await expect(page.getByRole("region", { name: "Why it fired" })).toContainText("Frame 6");
});

test("playing on from the past lets go of the keys that were down then, and keeps the rest", async ({
  page,
  editor,
  user,
}) => {
  const flag = (name) => user.parameters.getByRole("checkbox", { name, exact: true });
  await flag("aim").click();
  const { x, y } = await user.centreOf(page.getByRole("region", { name: "Controls" }));
  await page.mouse.click(x, y);
  await page.keyboard.down("f");
  await page.keyboard.press("Space");
  await editor.step(30);
  await page.keyboard.up("f");
  await editor.step(10);
  await flag("aim").click();
  await goBack(page, 2);
  await expect(flag("grounded")).not.toBeChecked();
  await click(page, "Play on from this frame");
  await expect(flag("grounded")).toBeChecked();
  await expect(flag("aim")).toBeChecked();
  await editor.step(180);
  expect(await states(page)).toEqual(["Ground"]);
});
