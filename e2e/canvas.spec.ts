import { expect } from "./support/fixtures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

const NAMES = ["params", "walk", "run", "blend", "output"];
const boxOf = async (locator) => (await locator.boundingBox())!;
const layoutOf = async (editor) => (await editor.document()).layout;
const isInside = (outer, { x, y, width, height }) =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
const isApart = (a, b) => a.x + a.width <= b.x || a.y + a.height <= b.y;
const selected = (user) =>
  user.canvas.locator(".react-flow__node.selected").evaluateAll((nodes) => nodes.map((node) => node.ariaLabel).sort());

async function drag({ mouse }, from, [dx, dy], button = "left") {
  await mouse.move(from.x, from.y);
  await mouse.down({ button });
  await mouse.move(from.x + dx, from.y + dy, { steps: 3 });
  await mouse.up({ button });
}

/** Draws a box from just outside a node's top left corner into it. */
async function boxSelect(user, name) {
  const { x, y } = await boxOf(user.node(name));
  await drag(user.page, { x: x - 8, y: y - 8 }, [36, 24]);
}

test("moving about: wheel, three drags, trackpad, F and the minimap", async ({ page, user }) => {
  const blend = () => boxOf(user.node("blend"));
  const canvas = await boxOf(user.canvas);
  const empty = { x: canvas.x + 60, y: canvas.y + 15 };
  async function expectPan(gesture, [dx, dy]) {
    const { x, y, width } = await blend();
    await gesture();
    const near = (value) => expect.closeTo(value, 0);
    await expect.poll(blend).toMatchObject({ x: near(x + dx), y: near(y + dy), width: near(width) });
  }

  const { width } = await blend();
  await page.mouse.move(empty.x, empty.y);
  await page.mouse.wheel(0, 120);
  await expect.poll(async () => (await blend()).width).toBeLessThan(width * 0.9);
  await expectPan(() => drag(page, empty, [30, 12], "middle"), [30, 12]);
  await expectPan(() => drag(page, empty, [-21, 9], "right"), [-21, 9]);
  await page.keyboard.down("Space");
  const title = await user.centreOf(user.title("walk"));
  await expectPan(() => drag(page, title, [24, 15]), [24, 15]);
  await page.keyboard.up("Space");
  await expectPan(() => page.mouse.wheel(12, 30), [-12, -30]);

  await user.title("blend").click();
  await page.keyboard.press("f");
  await expect
    .poll(async () => (await user.centreOf(user.node("blend"))).x)
    .toBeCloseTo(canvas.x + canvas.width / 2, -1);
  const framed = await blend();
  await drag(page, await user.centreOf(page.getByRole("img", { name: "Minimap" })), [15, 0]);
  await expect.poll(async () => (await blend()).x).toBeLessThan(framed.x - 30);
});

test("Ctrl+F finds a node in another container, each container keeps its view, and F2 renames", async ({
  page,
  user,
  editor,
}) => {
  const graph = walkToRun();
  const many = Array.from({ length: 120 }, (_, index) => [`k${index}`, { type: "float-constant" }]);
  const legs = { type: "blend-tree", nodes: { ...Object.fromEntries(many), out: { type: "final-output" } } };
  await user.openFile(
    "nested.animgraph.json",
    JSON.stringify({ ...graph, root: { ...graph.root, nodes: { ...graph.root.nodes, legs } } }),
  );
  await expect(user.node("legs")).toBeVisible();
  const canvas = await boxOf(user.canvas);
  await drag(page, { x: canvas.x + 9, y: canvas.y + 9 }, [30, 12], "middle");
  const left = await boxOf(user.node("blend"));

  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("k11");
  await expect(page.getByRole("option").first()).toHaveText("k11Float ConstantRoot › legs");
  await page.keyboard.press("Enter");
  await expect(user.title("k11")).toBeInViewport();
  expect(await selected(user)).toEqual(["k11"]);
  await expect(user.node("k90")).toHaveCount(0);

  const field = user.canvas.getByRole("textbox", { name: "Node name" });
  for (const [name, key] of [
    ["given up", "Escape"],
    ["knee", "Enter"],
  ]) {
    await page.keyboard.press("F2");
    await expect(field).toHaveValue("k11");
    await page.keyboard.type(name);
    await page.keyboard.press(key);
  }
  await expect(user.node("knee")).toBeFocused();
  expect((await editor.document()).root.nodes.legs.nodes).toHaveProperty("knee");

  await page.keyboard.press("Backspace");
  await expect.poll(() => boxOf(user.node("blend"))).toEqual(left);
});

test("selecting and arranging: box, Shift, align, snap and automatic layout", async ({ page, user, editor }) => {
  await boxSelect(user, "walk");
  expect(await selected(user)).toEqual(["walk"]);
  await page.keyboard.down("Shift");
  await boxSelect(user, "blend");
  await user.title("output").click();
  await user.title("blend").click();
  await user.title("run").click();
  await page.keyboard.up("Shift");
  expect(await selected(user)).toEqual(["output", "run", "walk"]);

  const { positions: before } = await layoutOf(editor);
  await user.canvas.getByRole("button", { name: "Align Left" }).click();
  expect((await layoutOf(editor)).positions.output[0]).toBe(before.walk[0]);
  await page.keyboard.press("ControlOrMeta+z");
  expect((await layoutOf(editor)).positions).toEqual(before);

  await user.deselect();
  await user.canvas.getByRole("button", { name: "Snap to Grid" }).click();
  await user.dragBy(user.title("blend"), -137, -33);
  const { blend } = (await layoutOf(editor)).positions;
  expect(blend).not.toEqual(before.blend);
  expect(blend.map((value) => Math.abs(value % 20))).toEqual([0, 0]);

  await user.deselect();
  await page.keyboard.press("l");
  expect((await layoutOf(editor)).positions).toEqual(before);
  const canvas = await boxOf(user.canvas);
  const boxes = await Promise.all(NAMES.map((name) => boxOf(user.node(name))));
  expect(boxes.filter((box) => !isInside(canvas, box))).toEqual([]);
  expect(boxes.filter((a) => boxes.some((b) => a !== b && !isApart(a, b) && !isApart(b, a)))).toEqual([]);
});

test("groups and comments are typed in place, coloured, moved with their nodes, undone and saved", async ({
  page,
  user,
  editor,
}) => {
  const title = "<img src=x onerror=alert(1)>";
  const group = user.canvas.getByRole("note", { name: `Group: ${title}` });
  await user.title("walk").click();
  await user.title("run").click({ modifiers: ["Shift"] });
  await page.keyboard.press("c");
  await page.keyboard.type(`${title}\n`);
  await group.getByRole("button", { name: "teal" }).click();
  for (const name of ["walk", "run"]) expect(isInside(await boxOf(group), await boxOf(user.node(name)))).toBe(true);

  const before = await layoutOf(editor);
  expect(before.notes).toMatchObject([{ kind: "group", container: "", text: title, color: "teal" }]);
  await user.dragBy(group.getByText(title), 40, 20);
  const after = await layoutOf(editor);
  const by = [0, 1].map((axis) => after.notes[0].box[axis] - before.notes[0].box[axis]);
  expect(Math.min(...by)).toBeGreaterThan(10);
  const moved = (name) => before.positions[name].map((value, axis) => value + by[axis]);
  expect(after.positions).toEqual({ ...before.positions, walk: moved("walk"), run: moved("run") });
  await page.keyboard.press("ControlOrMeta+z");
  expect(await layoutOf(editor)).toEqual(before);

  await page.keyboard.press("Shift+C");
  await page.keyboard.type("Walk first\n");
  const comment = user.canvas.getByRole("note", { name: "Comment" });
  await comment.getByText("Walk first").dblclick();
  await page.keyboard.type("Run later\n");
  const { width } = await boxOf(comment);
  await user.dragBy(comment.getByTitle("Drag to resize"), -20, 0);
  expect(Math.abs((await boxOf(comment)).width - (width - 20))).toBeLessThan(1.5);
  await page.keyboard.press("l");
  const saved = await editor.document();
  await page.keyboard.press("Delete");
  await expect(comment).toHaveCount(0);

  await user.openFile("notes.animgraph.json", JSON.stringify(saved));
  await expect(comment).toHaveText("Run later");
  expect(await layoutOf(editor)).toEqual(saved.layout);
});

test("Escape cancels the drag of nodes or a note, and leaves the history as it was", async ({ page, editor, user }) => {
  await user.addNode("Blending", "Blend Two", [0.75, 0.15]);
  await user.title("walk").click();
  await page.keyboard.press("c");
  await page.keyboard.press("Enter");
  await user.deselect();
  await page.keyboard.press("f");
  await user.dragBy(user.title("output"), 0, 40);
  const moved = await editor.document();
  await page.keyboard.press("ControlOrMeta+z");
  const before = await editor.document();

  const note = user.canvas.getByRole("note");
  const wire = await user.pointOnWire("blend.pose", "output.pose");
  const drags = [
    [user.title("Blend Two"), user.node("Blend Two")],
    [note.locator(".note-text"), user.node("walk")],
    [note.getByTitle("Drag to resize"), note],
  ] as const;
  for (const [handle, subject] of drags) {
    const box = await boxOf(subject);
    await user.hold(handle, wire);
    await expect.poll(() => boxOf(subject)).not.toEqual(box);
    await page.keyboard.press("Escape");
    await page.mouse.move(wire.x + 20, wire.y + 20);
    await expect.poll(() => boxOf(subject)).toEqual(box);
    await page.mouse.up();
    expect(await editor.document()).toEqual(before);
  }
  await page.keyboard.press("ControlOrMeta+Shift+z");
  expect(await editor.document()).toEqual(moved);
});

test("collapsing takes a node's group into the new tree", async ({ page, user }) => {
  const group = user.canvas.getByRole("note");
  await user.title("walk").click();
  await page.keyboard.press("c");
  await page.keyboard.press("Enter");
  await user.title("walk").click();
  await page.keyboard.press("ControlOrMeta+g");
  await expect(group).toHaveCount(0);
  await user.title("Blend Tree").dblclick();
  await expect.poll(async () => isInside(await boxOf(group), await boxOf(user.node("walk")))).toBe(true);
});

test("the wires of a selected node pass behind other cards", async ({ page, user }) => {
  const wire = await user.pointOnWire("walk.pose", "blend.pose1");
  await user.drag(user.title("output"), wire);
  await user.title("walk").click();
  await expect(user.node("walk")).toHaveClass(/selected/);
  const onTop = await page.evaluate(
    ({ x, y }) => document.elementFromPoint(x, y)?.closest("[role=group]")?.ariaLabel,
    wire,
  );
  expect(onTop).toBe("output");
});
