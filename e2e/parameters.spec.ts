import { expect } from "./support/fixtures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false, viewport: { width: 1600, height: 1200 } });

test("strings, colors and tags have defaults and live controls", async ({ editor, user }) => {
  const panel = user.parameters;
  await user.addParameter("String", "weapon");
  await user.type(panel.getByRole("textbox", { name: "Default" }), "12");
  await user.type(panel.getByRole("textbox", { name: "weapon", exact: true }), "axe");
  await user.addParameter("Color", "tint");
  await panel.getByLabel("Default color").fill("#ff0033");
  await panel.getByLabel("tint color").fill("#00ff00");
  await user.addParameter("Tag", "armed");
  await expect(panel.getByRole("combobox", { name: "Type" })).toHaveText("Tag");
  await panel.getByRole("checkbox", { name: "armed" }).check();

  // The controls show the running character's values, which have lasted through the edits since.
  await expect(panel.getByRole("textbox", { name: "weapon", exact: true })).toHaveValue("axe");
  await expect(panel.getByLabel("tint color")).toHaveValue("#00ff00");
  expect((await editor.document()).parameters).toMatchObject({
    weapon: { type: "string", default: "12" },
    tint: { type: "color", default: [1, 0, 0.2, 1] },
    armed: { type: "tag" },
  });
});

test("a new parameter that a redo brings back leaves the keyboard to undo", async ({ page, user }) => {
  const name = user.parameters.getByRole("textbox", { name: "Parameter name" });
  await user.parameters.getByRole("button", { name: "Add parameter" }).click();
  await page.getByRole("menuitem", { name: "Trigger" }).click();
  await expect(name).toBeFocused();
  await page.keyboard.press("Enter");
  for (const [key, count] of [
    ["z", 0],
    ["y", 1],
    ["z", 0],
  ]) {
    await page.keyboard.press(`ControlOrMeta+${key}`);
    await expect(name).toHaveCount(count);
  }
});

test("parameters are grouped and reordered, and a vector2 has a pad", async ({ page, editor, user }) => {
  const panel = user.parameters;
  const row = (name: string) => panel.getByRole("button", { name, exact: true });
  await user.addParameter("Trigger", "jump");
  await user.addParameter("Vector2", "aim");
  await user.setNumber(panel, "Maximum", 3);
  await user.type(panel.getByRole("textbox", { name: "Group" }), "Combat");
  await panel.getByRole("button", { name: "Settings of aim" }).click();

  // The pad spans -1 to 3, so three quarters across is 2, and a quarter up is 0.
  await user.dragBy(panel.getByRole("figure", { name: "Pad of aim" }), 21, 21);
  const axis = async (name: string) => Number(await panel.getByRole("spinbutton", { name }).inputValue());
  expect([await axis("aim X"), await axis("aim Y")]).toEqual([expect.closeTo(2, 1), expect.closeTo(0, 1)]);

  await row("jump").dragTo(row("aim"));
  await expect(panel.locator("details").getByRole("button", { name: "Fire jump" })).toBeVisible();
  await row("mix").press("Alt+ArrowDown");
  await page.keyboard.press("Alt+ArrowDown");
  await expect(row("mix")).toBeFocused();
  const { layout, parameters } = await editor.document();
  expect(layout.parameterOrder).toEqual(["jump", "mix", "aim"]);
  expect(layout.parameterGroups).toEqual({ jump: "Combat", mix: "Combat", aim: "Combat" });
  expect(parameters.aim).toEqual({ type: "vector2", max: 3 });
});

test("show uses leads to a node, and a click on empty canvas closes a clip", async ({ page, user }) => {
  await user.parameters.getByRole("button", { name: "Settings of mix" }).click();
  await page.getByRole("button", { name: "Show uses of mix" }).click();
  await expect(page.getByRole("menu").getByRole("menuitem")).toHaveText(["blendWeight"]);
  await page.getByRole("menuitem", { name: "blend" }).click();
  await expect(user.inspector.getByRole("textbox").first()).toHaveValue("blend");

  await page.getByRole("tab", { name: "Clips" }).click();
  const openRun = () =>
    page.getByRole("region", { name: "Clips" }).getByRole("button", { name: "Run", exact: true }).click();
  await openRun();
  await page.getByRole("button", { name: "Show uses of Run" }).click();
  await page.getByRole("menu").getByRole("menuitem", { name: "run" }).click();
  await expect(user.inspector.getByRole("textbox").first()).toHaveValue("run");

  await openRun();
  const close = user.inspector.getByRole("button", { name: "Close the clip" });
  await expect(close).toBeVisible();
  await user.deselect();
  await expect(close).toBeHidden();
});

test("a problem with a parameter leads to its field", async ({ page, user }) => {
  const graph = walkToRun();
  const parameters = { ...graph.parameters, lean: { type: "float", max: "high" } };
  await user.openFile("lean.animgraph.json", JSON.stringify({ ...graph, parameters }));
  await page.getByRole("tab", { name: "Clips" }).click();
  await user.problems.getByRole("button", { name: /lean\.max/ }).click();
  const settings = user.parameters.getByRole("group", { name: "Parameter lean" });
  await expect(settings.getByRole("spinbutton", { name: "Maximum" })).toBeFocused();
});

test("a range is stored as typed, whichever end comes first", async ({ page, editor, user }) => {
  await user.addParameter("Float", "reach");
  const stored = async () => (await editor.document()).parameters.reach;
  await user.parameters.getByRole("spinbutton", { name: "Minimum" }).click();
  await page.keyboard.type("2");
  await page.keyboard.press("Tab");
  await page.keyboard.type("6\n");
  expect(await stored()).toMatchObject({ min: 2, max: 6 });

  await user.setNumber(user.parameters, "Maximum", -3);
  await user.setNumber(user.parameters, "Minimum", -5);
  expect(await stored()).toMatchObject({ min: -5, max: -3 });
});

test("an event's time and end are stored as typed, whichever comes first", async ({ page, editor, user }) => {
  const clips = { Idle: { events: [{ name: "breath", time: 0.25, end: 0.5 }] } };
  await user.openFile("breath.animgraph.json", JSON.stringify({ ...walkToRun(), clips }));
  const stored = async () => (await editor.document()).clips?.Idle.events;
  await expect.poll(stored).toHaveLength(1);
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("region", { name: "Clips" }).getByRole("button", { name: "Idle", exact: true }).click();
  await page.getByRole("slider", { name: "event breath", exact: true }).click();
  await user.setNumber(user.inspector, "Time", 1);
  await user.setNumber(user.inspector, "End", 1.5);
  expect(await stored()).toEqual([{ name: "breath", time: 1, end: 1.5 }]);
  await user.setNumber(user.inspector, "End", 0.75);
  await user.setNumber(user.inspector, "Time", 0.5);
  expect(await stored()).toEqual([{ name: "breath", time: 0.5, end: 0.75 }]);
});

test("names lose the spaces around them, and cannot be blank", async ({ page, editor, user }) => {
  await user.addParameter("Float", " reach ");
  const name = user.parameters.getByRole("textbox", { name: "Parameter name" });
  await user.type(name, "mix ");
  await expect(page.getByRole("alert")).toContainText('There is already a parameter named "mix"');
  await user.type(name, "  ");
  await expect(page.getByRole("alert")).toContainText("A parameter needs a name");
  expect(Object.keys((await editor.document()).parameters).sort()).toEqual(["mix", "reach"]);

  await user.addNode("Misc", "Send Event", [0.5, 0.85]);
  await user.type(user.inspector.getByRole("textbox", { name: "Event Name" }), "step ");
  for (const typed of ["left foot ", " "]) await user.type(user.inspector.getByRole("textbox").first(), typed);
  expect((await editor.document()).root.nodes["left foot"].attributes).toEqual({ eventName: "step" });
});

test("a parameter that no Parameters node shows is wired all the same", async ({ editor, user }) => {
  const graph = walkToRun();
  const parameters = { ...graph.parameters, lean: { type: "float" }, pace: { type: "float" } };
  const shows = (name: string) => ({ type: "parameters", attributes: { mask: [name] } });
  const nodes = { ...graph.root.nodes, params: shows("mix"), second: shows("lean"), space: { type: "blend-space-1d" } };
  await user.openFile(
    "masked.animgraph.json",
    JSON.stringify({ ...graph, parameters, root: { ...graph.root, nodes } }),
  );
  const stored = async () => (await editor.document()).root.nodes;
  const row = (name: string) => user.parameters.getByRole("button", { name, exact: true });

  await user.drag(row("lean"), user.pin("blend", "Weight", "input"));
  expect((await stored()).blend.inputs.weight).toBe("second.lean");
  await user.drag(row("pace"), user.pin("blend", "Weight", "input"));
  expect(await stored()).toMatchObject({ blend: { inputs: { weight: "Parameters.pace" } }, Parameters: shows("pace") });
  await user.title("space").click();
  await user.inspector.getByRole("button", { name: "Parameter for X" }).click();
  expect(await stored()).toMatchObject({ space: { inputs: { x: "Parameters 2.x" } }, params: shows("mix") });
});

test("a blend space shows no number for a coordinate that it was not given", async ({ editor, user }) => {
  await user.addNode("Blending", "Blend Space 1D", [0.5, 0.1]);
  const x = user.inspector.getByRole("spinbutton", { name: "X", exact: true });
  const inputs = async () => (await editor.document()).root.nodes?.["Blend Space 1D"]?.inputs;
  await expect(x).toHaveValue("");
  await user.type(x, 0);
  expect(await inputs()).toEqual({ x: 0 });
  await x.fill("");
  await x.press("Enter");
  expect(await inputs()).toBeUndefined();
});

test("the Parameters node that a drop makes comes into view", async ({ user }) => {
  await user.menu("File", "New Graph");
  await user.addParameter("Float", "speed");
  await user.addNode("Blending", "Blend Space 1D", [0.15, 0.3]);
  const speed = user.parameters.getByRole("button", { name: "speed", exact: true });
  await user.drag(speed, user.pin("Blend Space 1D", "X", "input"));
  for (const name of ["Parameters", "Blend Space 1D", "Final Output"])
    await expect(user.node(name)).toBeInViewport({ ratio: 0.99 });
});
