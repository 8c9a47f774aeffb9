import { Editor, expect } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

const original = walkToRun().root.nodes;

async function select(user: Gestures, ...names: string[]) {
  for (const [index, name] of names.entries()) await user.title(name).click({ modifiers: index ? ["Shift"] : [] });
}

test("five wired nodes paste into another tree, and editing them leaves the originals", async ({
  page,
  editor,
  user,
}) => {
  const graph = walkToRun();
  const five = {
    params: original.params,
    walk: original.walk,
    run: original.run,
    ease: { type: "smoothing", inputs: { dest: "params.mix" } },
    blend: { ...original.blend, inputs: { ...original.blend.inputs, weight: "ease.result" } },
  };
  const inner = { type: "blend-tree", nodes: { out: { type: "final-output" } } };
  await user.openFile(
    "five.animgraph.json",
    JSON.stringify({ ...graph, root: { ...graph.root, nodes: { ...original, ...five, inner } } }),
  );
  await select(user, "ease", "params", "walk", "run", "blend");
  await page.keyboard.press("ControlOrMeta+c");
  await user.title("inner").dblclick();
  await expect(user.node("out")).toBeVisible();
  await user.canvas.hover({ position: { x: 30, y: 40 } });
  await page.keyboard.press("ControlOrMeta+v");
  await expect(user.node("blend")).toBeAttached();
  expect((await editor.document()).root.nodes.inner.nodes).toEqual({ ...inner.nodes, ...five });
  const boxes = await Promise.all(Object.keys(five).map((name) => user.node(name).boundingBox()));
  expect(Math.min(...boxes.map((box) => box.x)) - (await user.canvas.boundingBox()).x).toBeCloseTo(30, -1);

  await page.keyboard.press("f");
  await user.setNumber(user.node("walk"), "Play Speed", 2);
  const { nodes } = (await editor.document()).root;
  expect(nodes.inner.nodes.walk.attributes.playSpeed).toBe(2);
  expect(nodes).toEqual({ ...original, ...five, inner: nodes.inner });
});

test("cut nodes paste into another tab with their parameter", async ({ page, context, editor, user }) => {
  await select(user, "params", "blend");
  await page.keyboard.press("ControlOrMeta+x");
  expect(Object.keys((await editor.document()).root.nodes)).toEqual(["walk", "run", "output"]);

  const other = new Editor(await context.newPage());
  await other.open();
  const otherUser = new Gestures(other.page);
  await otherUser.menu("File", "New Graph");
  await expect(otherUser.node("Final Output")).toBeVisible();
  await other.page.keyboard.press("ControlOrMeta+v");
  await expect(otherUser.node("blend")).toBeVisible();
  const { root, parameters } = await other.document();
  expect(root.nodes.blend).toEqual({ type: "blend-two", inputs: { weight: "params.mix" } });
  expect(parameters).toEqual(walkToRun().parameters);
});

test("duplicates are one undo step, and text that is not nodes gets a message", async ({
  page,
  context,
  editor,
  user,
}) => {
  const opened = await editor.document();
  await select(user, "walk", "blend");
  await page.keyboard.press("ControlOrMeta+d");
  expect((await editor.document()).root.nodes).toEqual({
    ...original,
    "walk 2": original.walk,
    "blend 2": { type: "blend-two", inputs: { pose1: "walk 2.pose" } },
  });
  await page.keyboard.press("ControlOrMeta+z");

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await select(user, "run");
  await user.menu("Edit", "Copy");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  for (const [text, message] of [
    ["milk, eggs", /holds no nodes/],
    [copied.slice(0, -30), /cannot be read/],
  ] as const) {
    await page.evaluate((each) => navigator.clipboard.writeText(each), text);
    await page.keyboard.press("ControlOrMeta+v");
    await expect(page.getByText(message)).toBeVisible();
  }
  expect(await editor.document()).toEqual(opened);
});

test("a selection collapses into a blend tree, unless another wire crosses", async ({ page, editor, user }) => {
  const opened = await editor.document();
  await select(user, "walk", "run");
  await page.keyboard.press("ControlOrMeta+g");
  await expect(page.getByText('The wire from "run" to Pose 2 of "blend" leaves the selection')).toBeVisible();
  await user.deselect();
  await select(user, "walk", "blend");
  await page.keyboard.press("ControlOrMeta+g");
  await expect(page.getByText('The wire from "run" to Pose 2 of "blend" enters the selection')).toBeVisible();
  expect(await editor.document()).toEqual(opened);

  await user.deselect();
  await select(user, "walk", "blend", "run");
  await page.keyboard.press("ControlOrMeta+g");
  const nodes = {
    walk: original.walk,
    run: original.run,
    blend: { type: "blend-two", inputs: { ...original.blend.inputs, weight: "Parameters.mix" } },
    Parameters: { type: "parameters" },
    "Final Output": original.output,
  };
  expect((await editor.document()).root.nodes).toEqual({
    params: original.params,
    "Blend Tree": { type: "blend-tree", nodes },
    output: { type: "final-output", inputs: { pose: "Blend Tree.pose" } },
  });
  await user.title("Blend Tree").dblclick();
  await expect(user.node("Parameters")).toBeVisible();
  await page.keyboard.press("Backspace");
  await expect(user.node("Blend Tree")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  expect(await editor.document()).toEqual(opened);
});
