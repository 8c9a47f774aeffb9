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
    await page.getByRole("button", { name: "Frame Selection or All" }).click();
    await provide(user);
  },
});

test.use({ webgl: "undrawn" });

test.describe("without a viewport", () => {
  test.use({ webgl: false });

  test("scrubbing back tells that grounded blocked the jump", async ({ page, editor, user }) => {
    const timeline = page.getByRole("slider", { name: "Recorded frame" });
    const grounded = page.getByRole("checkbox", { name: "grounded", exact: true });
    await editor.step(60);
    await grounded.click();
    await page.getByRole("button", { name: "Fire jump" }).click();
    await editor.step(60);
    await grounded.click();
    await editor.step(120);
    await page.getByRole("button", { name: "Show the whole recording" }).click();

    // Of 240 frames, the middle is the 120th.
    const { x, y, width } = (await timeline.boundingBox())!;
    await page.mouse.move(x + width * 0.9, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 - 1, y + 10, { steps: 3 });
    await page.mouse.up();
    await expect(timeline).toHaveAttribute("aria-valuenow", "120");
    for (let leap = 0; leap < 6; leap++) await page.keyboard.press("Shift+ArrowLeft");
    await expect(grounded).toBeChecked();
    await page.keyboard.press("ArrowRight");
    await expect(grounded).not.toBeChecked();
    await expect(page.getByRole("list", { name: "Tracks" }).getByLabel("jump", { exact: true })).toContainText("set");
    await expect(user.canvas.getByRole("note").filter({ hasText: "grounded is false" })).toBeVisible();

    await user.selectTransition("Ground", "Air");
    const why = page.getByRole("region", { name: "Why it didn’t fire" });
    await expect(why).toContainText("Frame 61");
    const marked = (mark: string) => why.getByRole("listitem").filter({ has: page.getByLabel(mark) });
    await expect(marked("Passed")).toHaveText('the trigger "jump" is set');
    await expect(marked("Failed")).toHaveText('"grounded" is false, and must be true');

    await page.getByRole("button", { name: "Back to live" }).first().click();
    await expect(timeline).toHaveAttribute("aria-valuenow", "240");
    await expect(grounded).toBeChecked();
  });

  test("a selected arrow passes behind the words of the arrow beside it", async ({ page, editor, user }) => {
    await page.getByRole("checkbox", { name: "crouch", exact: true }).click();
    await editor.step(5);
    const words = user.canvas.getByRole("note").getByText("crouch is true");
    const before = await words.screenshot();

    await user.canvas.getByRole("group", { name: /^Transition from Ground to Crouch/ }).press("Enter");
    await expect(page.getByRole("region", { name: "Why it fired" })).toBeVisible();
    expect((await words.screenshot()).equals(before)).toBe(true);
  });

  test("a saved test passes, fails where an edit first shows, and is refused when damaged", async ({
    page,
    editor,
    user,
  }) => {
    await editor.step(30);
    await page.getByRole("button", { name: "Fire jump" }).click();
    await editor.step(40);
    const downloading = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save as a test" }).click();
    const download = await downloading;
    const [name, text] = [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
    expect(name).toBe("third-person.animgraph-test.json");
    await editor.step(5);

    const result = page.getByRole("status", { name: "Test result" });
    const timeline = page.getByRole("slider", { name: "Recorded frame" });
    await user.openFile(name, text);
    await expect(result).toContainText("passes. All 70 frames");

    await user.selectTransition("Ground", "Air");
    await page.keyboard.press("Delete");
    await page.getByRole("button", { name: "Replay through the edited graph" }).click();
    await expect(result).toContainText('Frame 31: expected the states ["Ground", "Air/Jump"], but got ["Ground"]');
    await expect(timeline).toHaveAttribute("aria-valuenow", "31");
    await page.getByRole("button", { name: "Close the test" }).click();

    const before = await editor.document();
    await user.openFile("cut.animgraph-test.json", text.slice(0, 500));
    await expect(page.getByText("Could not run cut.animgraph-test.json")).toBeVisible();
    const inUtf16 = Buffer.from(`\uFEFF${text.replace("third-person.", "other.")}`, "utf16le");
    await user.openFile("other.animgraph-test.json", inUtf16);
    await expect(page.getByText("It was recorded with other.animgraph.json")).toBeVisible();
    expect(await editor.document()).toEqual(before);
    await expect(timeline).toHaveAttribute("aria-valuenow", "75");
  });
});

test("the viewport shows a past frame's very pose", async ({ page, editor }) => {
  await editor.step(20);
  const then = await editor.joints();
  await editor.step(10);
  expect(await editor.joints()).not.toEqual(then);
  await page.getByRole("tab", { name: "Timeline" }).click();
  await page.getByRole("slider", { name: "Recorded frame" }).press("Shift+ArrowLeft");
  expect(await editor.joints()).toEqual(then);
});
