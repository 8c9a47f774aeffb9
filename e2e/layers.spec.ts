import { poseDifferences } from "./support/eval.ts";
import { expect, MANNEQUIN, test } from "./support/fixtures.ts";
import { MachineGestures } from "./support/machine-gestures.ts";
import { TransitionGestures } from "./support/transition-gestures.ts";

test.use({ webgl: "undrawn" });

test("an upper-body machine rests on the locomotion, and its gesture takes its speed from a parameter", async ({
  page,
  editor,
}) => {
  const [user, transition] = [new MachineGestures(page), new TransitionGestures(page)];
  const { inspector } = user;
  await user.menu("File", "New Graph");
  await user.addParameter("Boolean", "greet");
  await user.addParameter("Float", "haste");
  await user.addNode("Sources", "Motion", [0.12, 0.1]);
  await user.addClip("Walk");
  await user.addNode("Sources", "State Machine", [0.4, 0.7]);
  await user.addNode("Blending", "Blend Two", [0.64, 0.08]);
  await user.wire(["Motion", "Output Pose"], ["Blend Two", "Pose 1"]);
  await user.wire(["Blend Two", "Output Pose"], ["Final Output", "Input Pose"]);
  await editor.restart();
  await editor.step(40);
  const walking = await editor.joints();

  await user.wire(["State Machine", "Output Pose"], ["Blend Two", "Pose 2"]);
  await user.setNumber(user.node("Blend Two"), "Weight", 1);
  await user.title("Blend Two").click();
  await user.choose(inspector.getByRole("combobox", { name: "Mask" }), "Choose joints…");
  await inspector.getByRole("checkbox", { name: "upperArm.R" }).click();
  await user.title("State Machine").dblclick();
  await user.addNode("Sources", "Pass Through", [0.25, 0.5]);
  await expect(user.problems).toContainText("No pose is wired into this machine");
  await user.addNode("Sources", "Motion", [0.7, 0.5]);
  await user.addClip("Wave");
  await user.choose(inspector.getByRole("button", { name: "Source of Play Speed" }), "New parameter");
  await expect(user.parameters.getByRole("spinbutton", { name: "playSpeed", exact: true })).toHaveValue("1");
  await user.choose(inspector.getByRole("button", { name: "Source of Play Speed" }), "haste");
  await expect(inspector.getByRole("button", { name: "Source of Play Speed" })).toHaveText("haste");
  await user.drag(user.parameters.getByText("greet", { exact: true }), user.node("Motion"));
  await expect(inspector.getByRole("button", { name: "Source of In Place" })).toHaveText("greet");
  await inspector.getByRole("button", { name: "Disconnect In Place" }).click();
  await user.makeTransition("Pass Through", "Motion");
  await transition.addCondition("greet");
  await page.getByRole("button", { name: "Root", exact: true }).click();
  await user.wire(["Motion", "Output Pose"], ["State Machine", "Input Pose"]);
  await expect(user.problems).toContainText("No problems");

  await editor.restart();
  await editor.step(40);
  expect(poseDifferences(await editor.joints(), walking)).toEqual([]);
  const { path, document } = await user.exportJson();
  expect(document.root.nodes["State Machine"].nodes.Motion.inputs).toEqual({ playSpeed: { parameter: "haste" } });
  await editor.expectToPlayAs(path, { frames: 40, character: MANNEQUIN, set: { greet: true, haste: 0.75 } });
  const moved = poseDifferences(await editor.joints(), walking).map((line) => line.replace(/\.[trs] is .*/, ""));
  expect(moved).toContain("upperArm.R");
  expect(moved.filter((name) => !(name in document.root.nodes["Blend Two"].attributes.mask))).toEqual([]);
});
