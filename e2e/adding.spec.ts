import { readFileSync } from "node:fs";
import { expect, MANNEQUIN, writeTestFile } from "./support/fixtures.ts";
import { evalJoints, poseDifferences } from "./support/eval.ts";
import { Gestures } from "./support/gestures.ts";
import { walkToRun } from "./support/walk-to-run.ts";
import { test, wiringGraph } from "./support/wiring-graph.ts";

test.use({ webgl: false });

const opened = wiringGraph().root.nodes;

test("right-click or Shift+A adds a node by name, and a right-drag only pans", async ({ page, user, nodes }) => {
  const spot = await user.pointOnCanvas(0.5, 0.15);
  await page.mouse.click(spot.x, spot.y, { button: "right" });
  await user.search("Add a node", "blend two");
  const box = (await user.node("Blend Two").boundingBox())!;
  expect(Math.abs(box.x + box.width / 2 - spot.x)).toBeLessThan(15);
  expect(Math.abs(box.y - spot.y)).toBeLessThan(30);

  await page.keyboard.press("Shift+A");
  await user.search("Add a node", "smooth");
  expect(await nodes()).toEqual({ ...opened, "Blend Two": { type: "blend-two" }, Smoothing: { type: "smoothing" } });

  const start = await user.pointOnCanvas(0.01, 0.5);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(start.x + 60, start.y, { steps: 3 });
  await page.mouse.up({ button: "right" });
  await expect.poll(async () => (await user.node("Blend Two").boundingBox())!.x).toBeCloseTo(box.x + 60, 0);
  await expect(page.getByRole("dialog", { name: "Add a node" })).toHaveCount(0);
});

test("the canvas, a node and a wire each have their commands on a right-click", async ({ page, user, nodes }) => {
  const item = (name: string) => page.getByRole("menuitem", { name, exact: true });
  const { x, y } = await user.pointOnWire("blend.pose", "output.pose");
  await page.mouse.click(x, y, { button: "right" });
  await expect(page.getByRole("menu", { name: "Wire" }).getByRole("menuitem", { name: "Delete" })).toBeEnabled();
  await item("Insert Node in Wire…").click();
  await user.search("Insert a node", "mirror");
  expect((await nodes()).output.inputs).toEqual({ pose: "Mirror Pose.pose" });

  await user.title("blend").click({ button: "right" });
  await item("Delete and Rejoin").click();
  expect((await nodes())["Mirror Pose"].inputs).toEqual({ pose: "walk.pose" });

  await user.node("walk").focus();
  await page.keyboard.press("ContextMenu");
  await item("Break Wires").press("Enter");
  expect((await nodes())["Mirror Pose"]).toEqual({ type: "mirror-pose" });

  await user.canvas.click({ button: "right", position: { x: 4, y: 4 } });
  await page.getByRole("option", { name: "Select All" }).click();
  await page.keyboard.press("Delete");
  expect(await nodes()).toEqual({ output: { type: "final-output" } });
});

test("a dropped clip or parameter makes its node, or joins the node under it", async ({ page, user, nodes }) => {
  const mix = user.parameters.locator("[draggable=true]").filter({ hasText: "mix" });
  await user.drag(mix, user.node("run").getByText("Play Speed"));
  await expect.poll(async () => (await nodes()).run.inputs).toEqual({ playSpeed: "params.mix" });
  await user.drag(mix, await user.pointOnCanvas(0.4, 0.1));
  await expect(user.pin("Parameters", "mix", "output")).toBeVisible();

  await page.getByRole("tab", { name: "Clips" }).click();
  const wave = page.getByRole("tabpanel", { name: "Clips" }).locator("[draggable=true]").filter({ hasText: "Wave" });
  await user.drag(wave, await user.pointOnCanvas(0.65, 0.1));
  await expect(user.node("Wave")).toBeVisible();
  await user.hold(wave, user.title("gait"));
  await expect(user.node("gait")).toHaveAttribute("data-drop-target");
  await page.mouse.up();
  await expect
    .poll(async () => (await nodes()).gait.attributes.clips)
    .toEqual([
      { clip: "Idle", position: 2 },
      { clip: "Wave", position: 3 },
    ]);
  expect((await nodes()).Wave).toEqual({ type: "motion", attributes: { clips: [{ clip: "Wave" }] } });

  await user.drag(wave, user.title("mirror"));
  await expect.poll(async () => (await nodes()).mirror.inputs).toEqual({ pose: "Wave 2.pose" });
  await user.drag(wave, user.pin("blend", "Pose 2", "input"));
  await expect.poll(async () => (await nodes()).blend.inputs.pose2).toBe("Wave 3.pose");
});

test("a working graph is built and exported by keyboard alone", async ({ page, editor }) => {
  const user = new Gestures(page);
  const { keyboard } = page;
  async function pick(button: string, text: string) {
    await user.tabTo(user.inspector.getByRole("button", { name: button }));
    await keyboard.press("Enter");
    await user.search(/^Search/, text);
  }
  async function command(label: string) {
    await keyboard.press("ControlOrMeta+k");
    await user.search(/command/i, label);
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  async function select(node: string) {
    await user.tabTo(user.node(node), "Shift+Tab");
    await keyboard.press("Enter");
  }

  await command("New Graph");
  await expect(user.node("Final Output")).toBeVisible();
  await keyboard.press("Shift+A");
  await user.search("Add a node", "motion");
  await pick("Add clip", "Walk");
  await select("Final Output");
  await pick("Source of Input Pose", "new blend two");
  await select("Blend Two");
  await pick("Source of Pose 1", "motion.pose");
  await pick("Source of Pose 2", "new motion");
  await user.tabTo(user.inspector.getByRole("spinbutton", { name: "Weight" }));
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("0.25\n");
  await select("Motion 2");
  await pick("Add clip", "Run");
  await editor.ready();
  await expect(user.problems).toContainText("No problems");

  const downloading = page.waitForEvent("download");
  await command("Export JSON");
  const exported = writeTestFile("built.animgraph.json", readFileSync(await (await downloading).path()));
  // A new graph takes its root motion from the sample that was open.
  const written = writeTestFile(
    "written.animgraph.json",
    JSON.stringify({ ...walkToRun(), rootMotion: { joint: "root" } }),
  );
  const options = { frames: 20, character: MANNEQUIN };
  expect(poseDifferences(evalJoints(exported, options), evalJoints(written, options))).toEqual([]);
});
