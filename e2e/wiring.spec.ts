import { expect } from "./support/fixtures.ts";
import { test, wiringGraph } from "./support/wiring-graph.ts";

test.use({ webgl: false });

const opened = wiringGraph().root.nodes;
const UNDO = "ControlOrMeta+z";

test("fitting pins light up, a refused wire says why, and a new wire replaces the old", async ({
  page,
  user,
  nodes,
}) => {
  await user.drag(user.pin("blend", "Output Pose", "output"), user.title("mirror"));
  expect((await nodes()).mirror.inputs).toEqual({ pose: "blend.pose" });
  const wired = await nodes();

  await user.hold(user.pin("mirror", "Output Pose", "output"), user.pin("blend", "Weight", "input"));
  await expect(user.canvas.locator('[data-fits="true"]')).toHaveCount(1);
  await expect(user.pin("output", "Input Pose", "input")).toHaveAttribute("data-fits", "true");
  await expect(page.getByRole("tooltip")).toContainText("Weight takes a float, but Output Pose gives a pose");
  await page.mouse.up();
  await expect(page.getByRole("alert")).toContainText("Weight takes a float");
  await page.getByRole("alert").getByRole("button", { name: "Dismiss" }).click();
  await user.wire(["mirror", "Output Pose"], ["blend", "Pose 1"]);
  await expect(page.getByRole("alert")).toContainText('cycle: "blend" already feeds "mirror"');
  expect(await nodes()).toEqual(wired);
  await page.getByRole("alert").getByRole("button", { name: "Dismiss" }).click();

  await user.wire(["mirror", "Output Pose"], ["output", "Input Pose"]);
  expect((await nodes()).output.inputs).toEqual({ pose: "mirror.pose" });
});

test("a wire's end is picked up and moved, Escape calls that off, and Alt+click breaks wires", async ({
  page,
  user,
  nodes,
}) => {
  for (const [pin, to] of [
    [user.pin("blend", "Pose 1", "input"), user.pin("blend", "Pose 2", "input")],
    [user.pin("blend", "Pose 1", "input"), await user.pointOnCanvas(0.5, 0.1)],
    [user.pin("walk", "Output Pose", "output"), user.pin("mirror", "Input Pose", "input")],
  ] as const) {
    await user.hold(pin, to);
    await expect(user.canvas.locator('[data-fits="true"]').first()).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(user.canvas.locator('[data-fits="true"], .react-flow__connection')).toHaveCount(0);
    await page.mouse.up();
    expect(await nodes()).toEqual(opened);
  }

  await user.drag(user.pin("blend", "Pose 1", "input"), user.pin("blend", "Weight", "input"));
  expect(await nodes()).toEqual(opened);
  await page.getByRole("alert").getByRole("button", { name: "Dismiss" }).click();
  await user.drag(user.pin("blend", "Pose 1", "input"), user.pin("blend", "Pose 2", "input"));
  expect((await nodes()).blend.inputs).toEqual({ pose2: "walk.pose", weight: "params.mix" });
  await page.keyboard.press(UNDO);
  expect(await nodes()).toEqual(opened);

  await user.drag(user.pin("blend", "Pose 1", "input"), await user.pointOnCanvas(0.5, 0.1));
  expect((await nodes()).blend.inputs).toEqual({ pose2: "run.pose", weight: "params.mix" });
  await user.pin("run", "Output Pose", "output").click({ modifiers: ["Alt"] });
  expect((await nodes()).blend.inputs).toEqual({ weight: "params.mix" });
  const { x, y } = await user.pointOnWire("blend.pose", "output.pose");
  await page.keyboard.down("Alt");
  await page.mouse.click(x, y);
  expect((await nodes()).output).toEqual({ type: "final-output" });
});

test("a wire dropped on empty canvas offers the nodes that fit, and connects one", async ({ page, user, nodes }) => {
  const option = (name: string) => page.getByRole("option", { name, exact: true });
  await user.drag(user.pin("walk", "Output Pose", "output"), await user.pointOnCanvas(0.4, 0.1));
  await expect(option("Pose Subtract")).toBeVisible();
  await expect(option("Motion").or(option("Smoothing")).or(option("Final Output"))).toHaveCount(0);
  await user.search("Add a node that takes Output Pose", "mirror");
  expect(await nodes()).toEqual({ ...opened, "Mirror Pose": { type: "mirror-pose", inputs: { pose: "walk.pose" } } });
  await page.keyboard.press(UNDO);
  expect(await nodes()).toEqual(opened);

  await user.drag(user.pin("mirror", "Input Pose", "input"), await user.pointOnCanvas(0.6, 0.1));
  await option("Bind Pose").click();
  expect((await nodes()).mirror.inputs).toEqual({ pose: "Bind Pose.pose" });
});

test("a node dropped on a wire is inserted, and Alt+Delete rejoins the wire", async ({ page, editor, user, nodes }) => {
  const before = await editor.document();
  const wire = user.wireBetween("blend.pose", "output.pose");
  const middle = await user.pointOnWire("blend.pose", "output.pose");
  await user.hold(user.title("mirror"), middle);
  await expect(wire).toHaveAttribute("data-drop-target");
  await page.mouse.up();
  expect(await nodes()).toMatchObject({
    mirror: { inputs: { pose: "blend.pose" } },
    output: { inputs: { pose: "mirror.pose" } },
  });
  await page.keyboard.press(UNDO);
  expect(await editor.document()).toEqual(before);

  const entry = user.palette.getByRole("button", { name: "Blend Two Additive", exact: true });
  await user.hold(entry, await user.pointOnWire("params.mix", "blend.weight", 0.3));
  await expect(user.canvas.locator("[data-drop-target]")).toHaveCount(0);
  await page.mouse.move(middle.x, middle.y, { steps: 2 });
  await page.mouse.move(middle.x, middle.y);
  await expect(wire).toHaveAttribute("data-drop-target");
  await page.mouse.up();
  await expect.poll(nodes).toMatchObject({
    "Blend Two Additive": { inputs: { pose1: "blend.pose" } },
    output: { inputs: { pose: "Blend Two Additive.pose" } },
  });
  await page.keyboard.press("Alt+Delete");
  expect(await nodes()).toEqual(opened);
});
