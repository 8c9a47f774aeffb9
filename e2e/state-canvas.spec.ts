import { test as base, expect } from "./support/fixtures.ts";
import { MachineGestures } from "./support/machine-gestures.ts";

const motion = (clip: string) => ({ type: "motion", attributes: { clips: [{ clip }] } });
const GO = { from: "idle", to: "walk", duration: 0.5, conditions: [{ type: "parameter", parameter: "go" }] };

const GRAPH = {
  format: "animgraph",
  version: 1,
  parameters: { go: { type: "bool" } },
  root: {
    type: "state-machine",
    entry: "idle",
    nodes: { idle: motion("Idle"), walk: motion("Walk"), run: motion("Run") },
    transitions: [GO],
  },
  layout: { positions: { ".any": [400, 0], idle: [0, 0], walk: [0, 240], run: [384, 160] } },
};

const test = base.extend<{ user: MachineGestures }>({
  user: async ({ page, editor }, provide) => {
    const user = new MachineGestures(page);
    await user.openFile("states.animgraph.json", JSON.stringify(GRAPH));
    await expect(user.node("idle")).toBeVisible();
    await editor.ready();
    await provide(user);
  },
});

test.use({ webgl: false });

test("transitions are drawn from rims, told apart, and moved by their ends", async ({ page, editor, user }) => {
  const transitions = async () => (await editor.document()).root.transitions;
  await user.makeTransition("walk", "idle");
  await user.makeTransition("idle", "walk");
  await user.makeTransition("run", "run");
  await expect(user.transition("run", "run")).toHaveClass(/selected/);
  await user.makeTransition("Any State", "run");
  await user.makeTransition("idle", "Any State");
  await expect(page.getByText("No transition can lead to Any State")).toBeVisible();
  // Each follows the others that leave its state.
  const added = [
    { from: "idle", to: "walk" },
    { from: "walk", to: "idle" },
    { from: "run", to: "run", canRestartState: true },
    { to: "run" },
  ];
  expect(await transitions()).toEqual([GO, ...added]);

  // Three arrows join idle and walk, and the pointer finds the one that it is on.
  const { x, y } = await user.middleOf(user.transition("idle", "walk").first());
  await page.mouse.move(x, y);
  await expect(page.getByRole("tooltip")).toHaveText("idle to walk: when go");
  await user.selectTransition("idle", "walk");
  await user.moveTransitionEnd("to", "run");
  await user.moveTransitionEnd("from", "Any State");
  expect(await transitions()).toEqual([{ ...GO, from: undefined, to: "run" }, ...added]);
  await page.keyboard.press("ControlOrMeta+z");
  expect(await transitions()).toEqual([{ ...GO, to: "run" }, ...added]);

  await user.makeTransition("walk", await user.pointOnCanvas(0.55, 0.85));
  await user.search("Add a state", "hub");
  expect((await transitions())?.[3]).toEqual({ from: "walk", to: "Hub" });
  await page.keyboard.press("ControlOrMeta+z");
  await expect(user.node("Hub")).toBeHidden();
  expect(await transitions()).toHaveLength(5);
});

test("states are added, named and joined by keyboard, and show what plays", async ({ page, editor, user }) => {
  const progress = user.transition("idle", "walk").locator("[pathLength]");
  await expect(user.node("idle")).toContainText("100%");
  await editor.setParameter("go", true);
  // One update starts the fade, and the next is a fifth of its half second.
  await editor.step(1, 0);
  await editor.step(1, 0.1);
  await expect(user.node("idle")).toContainText("80%");
  await expect(user.node("walk")).toContainText("20%");
  await expect(progress).toHaveAttribute("stroke-dasharray", /^0\.200 /);
  await editor.step(5, 0.1);
  await expect(progress).toHaveCSS("display", "none");
  await expect(user.node("idle")).not.toContainText("%");

  await user.title("run").click({ button: "right" });
  await expect(page.getByRole("menuitem", { name: "Delete and Rejoin" })).toBeDisabled();
  await page.getByRole("menuitem", { name: "Set as Entry State" }).click();
  await expect(user.node("run")).toContainText("Entry state");
  await user.title("idle").click();
  await page.keyboard.press("j");
  await editor.step(1, 0.15);
  await expect(user.node("idle")).toContainText("50%");
  await editor.step(1, 0.15);
  await expect(user.node("idle")).toContainText("100%");

  await page.keyboard.press("Shift+A");
  await expect(page.getByRole("option", { name: "Blend Two", exact: true })).toBeDisabled();
  await user.search("Add a node", "blend");
  await page.keyboard.press("F2");
  await page.keyboard.type("move\n");
  await page.keyboard.press("t");
  await user.search("Add a transition to", "idle");
  await expect(user.transition("move", "idle")).toHaveClass(/selected/);
  await expect(user.palette.getByRole("button", { name: "Entry", exact: true })).toContainText("nested machine");

  await page.getByRole("tab", { name: "Clips" }).click();
  const wave = page.getByRole("tabpanel", { name: "Clips" }).locator("[draggable=true]").filter({ hasText: "Wave" });
  await user.drag(wave, await user.pointOnCanvas(0.55, 0.85));
  await expect(user.node("Wave")).toBeVisible();
  expect((await editor.document()).root.nodes?.Wave).toEqual(motion("Wave"));
  await user.title("move").dblclick();
  await expect(user.node("Final Output")).toBeVisible();
});

test("Escape cancels the drag of a state or of Any State", async ({ page, editor, user }) => {
  for (const name of ["Any State", "idle"]) {
    const box = await user.node(name).boundingBox();
    await user.hold(user.node(name), await user.pointOnCanvas(0.5, 0.5));
    await expect.poll(() => user.node(name).boundingBox()).not.toEqual(box);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await expect.poll(() => user.node(name).boundingBox()).toEqual(box);
  }
  await expect(user.node("idle")).toHaveClass(/selected/);
  expect((await editor.document()).layout).toEqual(GRAPH.layout);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
});

test("labels of opposite transitions lie apart", async ({ editor, user }) => {
  const transitions = [
    { ...GO, to: "run" },
    { from: "run", to: "idle" },
  ];
  await user.openFile("pair.animgraph.json", JSON.stringify({ ...GRAPH, root: { ...GRAPH.root, transitions } }));
  await user.selectTransition("run", "idle");
  await editor.step();
  const labels = user.canvas.getByRole("note");
  await expect(labels).toHaveCount(2);
  const [a, b] = await labels.evaluateAll((all) => all.map((label) => label.getBoundingClientRect().toJSON()));
  expect(Math.max(a.top - b.bottom, b.top - a.bottom)).toBeGreaterThan(0);
});

test("a copied state keeps its transition from Any State, and its keys", async ({ page, editor, user }) => {
  await user.menu("Samples", "Third Person");
  await editor.ready();
  await user.title("Air").click();
  await page.keyboard.press("ControlOrMeta+c");
  await page.keyboard.press("ControlOrMeta+d");
  await expect(user.transition("Any State", "Air 2")).toHaveCount(1);
  const { root, layout } = await editor.document();
  expect(root.transitions[3]).toEqual({ ...root.transitions[2], to: "Air 2" });

  await user.menu("File", "New State Machine");
  await user.deselect();
  await page.keyboard.press("ControlOrMeta+v");
  await expect(page.getByText("A transition from Any State was pasted disabled")).toBeVisible();
  expect((await editor.document()).layout.bindings.grounded).toEqual(layout.bindings.grounded);
});
