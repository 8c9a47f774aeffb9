import { expect } from "./support/fixtures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false, viewport: { width: 1600, height: 1200 } });

const exact = true;

test("Delete removes the sample or the list's row that has the focus, and never the node", async ({
  page,
  editor,
  user,
}) => {
  const graph = walkToRun();
  const clips = ["Idle", "Walk", "Run", "Wave"].map((clip, position) => ({ clip, position }));
  const blend = { type: "blend-space-1d", attributes: { clips }, inputs: { x: "params.mix" } };
  const nodes = {
    params: graph.root.nodes.params,
    space: blend,
    output: { type: "final-output", inputs: { pose: "space.pose" } },
  };
  await user.openFile("space.animgraph.json", JSON.stringify({ ...graph, root: { ...graph.root, nodes } }));
  const listed = async () => (await editor.document()).root.nodes.space?.attributes.clips.map(({ clip }) => clip);

  await user.title("space").click();
  await user.inspector.getByRole("button", { name: "Wave at 3", exact }).click();
  // The second press finds the sample gone.
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  expect(await listed()).toEqual(["Idle", "Walk", "Run"]);

  await user.inspector.getByRole("checkbox", { name: "Synced 1" }).click();
  // A key that is held down repeats.
  await page.keyboard.down("Delete");
  await page.keyboard.down("Delete");
  await page.keyboard.up("Delete");
  expect(await listed()).toEqual(["Walk", "Run"]);
  await page.keyboard.press("ControlOrMeta+z");
  expect(await listed()).toEqual(["Idle", "Walk", "Run"]);

  await user.title("space").click();
  await page.keyboard.press("Delete");
  expect(await listed()).toBeUndefined();
});

test("no key edits the selected node while a control of another panel has the focus", async ({
  page,
  editor,
  user,
}) => {
  await user.title("blend").click();
  const before = await editor.document();
  async function expectNoEdit() {
    for (const key of ["x", "m", "c", "l", "Delete", "Alt+Delete", "ControlOrMeta+d", "ControlOrMeta+x", "Shift+D"]) {
      await page.keyboard.press(key);
      expect(await editor.document(), key).toEqual(before);
    }
  }

  await user.choose(user.inspector.getByRole("combobox", { name: "Mask" }), "No mask: whole body");
  await expect(user.inspector.getByRole("combobox", { name: "Mask" })).toBeFocused();
  await page.keyboard.press("m");
  await page.keyboard.press("Delete");
  expect(await editor.document()).toEqual(before);
  await user.parameters.getByRole("slider", { name: "mix" }).click();
  await expectNoEdit();
  await user.palette.getByRole("button", { name: "Blend N", exact }).click();
  await expectNoEdit();

  // What the palette adds is ready for the canvas's keys.
  await user.palette.getByRole("button", { name: "Blend N", exact }).dblclick();
  await expect(user.node("Blend N")).toBeVisible();
  await page.keyboard.press("x");
  await expect(user.node("Blend N")).toBeHidden();
});

test("Delete acts on a mask's tick, a parameter and a clip", async ({ page, editor, user }) => {
  await user.title("blend").click();
  await user.inspector.getByRole("button", { name: "Joints of Mask" }).click();
  const tick = user.inspector.getByRole("list", { name: "Joints" }).getByRole("checkbox").last();
  await tick.check();
  await page.keyboard.press("Delete");
  await expect(tick).not.toBeChecked();

  await user.parameters.getByRole("button", { name: "mix", exact }).click();
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  expect((await editor.document()).parameters).toBeUndefined();

  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("region", { name: "Clips" }).getByRole("button", { name: "Run", exact }).focus();
  await page.keyboard.press("x");
  await expect(user.node("blend")).toBeVisible();
});

test.describe(() => {
  test.use({ webgl: "undrawn", viewport: { width: 1280, height: 720 } });

  test("X on a gizmo leaves its node alone", async ({ page, editor, user }) => {
    await user.menu("Samples", "Look at a Target");
    await expect(user.node("Head")).toBeVisible();
    await editor.ready();
    const before = await editor.document();
    const grip = page.locator(".gizmo").getByRole("button").first();
    await grip.click();
    await expect(grip).toBeFocused();
    await page.keyboard.press("x");
    await page.keyboard.press("Delete");
    expect((await editor.document()).root).toEqual(before.root);
  });
});
