import { expect } from "./support/fixtures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

test("the palette searches every tab, and adds by Enter or double-click", async ({ page, editor, user }) => {
  const tabs = ["Sources", "Blending", "Controllers", "Physics", "Logic", "Math", "Misc"];
  await expect(user.palette.getByRole("tab")).toHaveText(tabs);
  await user.palette.getByRole("button", { name: "Pose Subtract" }).dblclick();
  await user.palette.getByRole("searchbox").fill("smooth");
  await page.keyboard.press("Enter");
  await user.palette.getByRole("tab", { name: "Misc" }).click();
  await expect(user.palette.getByRole("button", { name: "Final Output" })).toBeDisabled();
  expect((await editor.document()).root.nodes).toEqual({
    ...walkToRun().root.nodes,
    "Pose Subtract": { type: "pose-subtract" },
    Smoothing: { type: "smoothing" },
  });
});

test("a drag and a scrub are one undo step each", async ({ page, editor, user }) => {
  const opened = await editor.document();
  await user.dragBy(user.title("walk"), -40, -30);
  const moved = await editor.document();
  expect(moved.layout.positions.walk[0]).toBeLessThan(opened.layout.positions.walk[0] - 20);
  // Ten steps of 0.05. The pin overrides an attribute, so that is what changes.
  await user.dragBy(user.node("walk").getByRole("spinbutton", { name: "Play Speed" }), 40, 0);
  const scrubbed = await editor.document();
  expect(scrubbed.root.nodes.walk).toEqual({
    type: "motion",
    attributes: { clips: [{ clip: "Walk" }], playSpeed: 1.5 },
  });

  await page.keyboard.press("ControlOrMeta+z");
  expect(await editor.document()).toEqual(moved);
  await page.keyboard.press("ControlOrMeta+z");
  expect(await editor.document()).toEqual(opened);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await page.keyboard.press("ControlOrMeta+y");
  expect(await editor.document()).toEqual(scrubbed);
});

test("typing is kept when the user clicks away, and can be undone straight after Enter", async ({
  page,
  editor,
  user,
}) => {
  const playSpeed = async (node: string) => (await editor.document()).root.nodes[node].attributes.playSpeed;
  await user.title("walk").click();
  for (const clickAway of [() => user.title("run").click(), () => user.deselect()]) {
    await user.inspector.getByRole("spinbutton", { name: "Play Speed" }).click();
    await page.keyboard.type("2");
    await clickAway();
  }
  expect([await playSpeed("walk"), await playSpeed("run")]).toEqual([2, 2]);

  await user.setNumber(user.node("walk"), "Play Speed", 3);
  expect(await playSpeed("walk")).toBe(3);
  await page.keyboard.press("ControlOrMeta+z");
  expect(await playSpeed("walk")).toBe(2);
});

test("a new wire replaces the old, and a deleted one leaves a field", async ({ page, editor, user }) => {
  await user.wire(["run", "Output Pose"], ["blend", "Pose 1"]);
  const { x, y, height } = (await user.pin("blend", "Weight", "input").boundingBox())!;
  await page.mouse.click(x - 3, y + height / 2);
  await page.keyboard.press("Delete");
  await user.setNumber(user.node("blend"), "Weight", 0.7);
  expect((await editor.document()).root.nodes.blend.inputs).toEqual({
    pose1: "run.pose",
    pose2: "run.pose",
    weight: 0.7,
  });
});

test("renaming a node or a parameter rewrites its wires, and typing fires no shortcut", async ({
  page,
  editor,
  user,
}) => {
  await user.title("walk").click();
  const name = user.inspector.getByRole("textbox", { name: "Node name" });
  await user.type(name, "run");
  await expect(page.getByRole("alert")).toContainText('already a node named "run"');
  await user.type(name, "fox trot");
  await user.parameters.getByRole("button", { name: "Settings of mix" }).click();
  await user.type(user.parameters.getByRole("textbox", { name: "Parameter name" }), "pace");
  const { inputs } = (await editor.document()).root.nodes.blend;
  expect(inputs).toEqual({ pose1: "fox trot.pose", pose2: "run.pose", weight: "params.pace" });
  await expect(user.canvas.getByRole("group", { name: "Wire from params.pace to blend.weight" })).toBeAttached();

  await user.parameters.getByRole("button", { name: "Delete pace" }).click();
  expect((await editor.document()).root.nodes.blend.inputs).toEqual({ pose1: "fox trot.pose", pose2: "run.pose" });
});

test("nodes and wires show their weights as a slider moves, and the document stays", async ({ page, editor, user }) => {
  const before = await editor.document();
  const opacity = (wire: string) =>
    user.canvas
      .getByRole("group", { name: `Wire from ${wire}` })
      .locator("path")
      .last()
      .evaluate((path) => Number(getComputedStyle(path).strokeOpacity));
  await editor.step(30);
  await expect(user.node("walk")).toContainText("walk75%");
  await expect(user.node("run")).toContainText("run25%");
  await expect(user.node("walk")).toContainText(/\d\.\d\d \/ \d\.\d\d s/);
  expect(await opacity("walk.pose")).toBeGreaterThan(await opacity("run.pose"));

  await user.dragBy(user.parameters.getByRole("slider", { name: "mix" }), 300, 0);
  await expect(user.node("run")).toContainText("run100%");
  expect(await opacity("walk.pose")).toBeLessThan(await opacity("run.pose"));
  expect(await editor.document()).toEqual(before);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
});

test("a mask takes a joint with its children, and a weight for each", async ({ editor, user }) => {
  await user.title("blend").click();
  await user.choose(user.inspector.getByRole("combobox", { name: "Mask" }), "Choose joints…");
  await user.inspector.getByRole("searchbox").fill("neck");
  await user.inspector.getByRole("checkbox", { name: "neck" }).click();
  await user.setNumber(user.inspector, "Weight of neck", 0.5);
  expect((await editor.document()).root.nodes.blend.attributes.mask).toEqual({ neck: 0.5, head: 1 });
});

test("breadcrumbs and Backspace lead out of a blend tree, to the view that was left", async ({ page, user }) => {
  const breadcrumbs = page.getByRole("navigation", { name: "Breadcrumbs" });
  await page.getByRole("button", { name: "Zoom Out" }).click();
  const placeBefore = await user.node("blend").boundingBox();
  for (const trail of ["RootBlend Tree", "RootBlend TreeBlend Tree"]) {
    await user.addNode("Sources", "Blend Tree", [0.5, 0.05]);
    await user.title("Blend Tree").dblclick();
    await expect(breadcrumbs).toHaveText(trail);
  }
  await page.keyboard.press("Backspace");
  await expect(breadcrumbs).toHaveText("RootBlend Tree");
  await breadcrumbs.getByRole("button", { name: "Root" }).click();
  await expect(user.node("blend")).toBeVisible();
  expect(await user.node("blend").boundingBox()).toEqual(placeBefore);
});

test("an exported graph reopens byte for byte", async ({ user }) => {
  const first = await user.exportJson();
  await user.menu("File", "New Graph");
  await expect(user.node("Final Output")).toBeVisible();
  await user.dropFiles(first.path);
  await expect(user.node("blend")).toBeVisible();
  expect((await user.exportJson()).text).toBe(first.text);
});
