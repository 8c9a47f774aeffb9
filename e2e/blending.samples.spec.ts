import { resolve } from "node:path";
import { poseDifferences } from "./support/eval.ts";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

const KNIGHT = resolve("../shared/samples/characters/kaykit-knight/Knight.glb");

test("the knight gets a 2D blend space and a masked layer, and plays as its file does", async ({ page, editor }) => {
  const user = new Gestures(page);
  const { inspector } = user;
  await user.menu("File", "New Graph");
  await user.dropFiles(KNIGHT);
  await expect(inspector).toContainText("Knight.glb");

  await user.addNode("Blending", "Blend Space 2D", [0.46, 0.05]);
  for (const clip of ["Idle", "Running_A", "Running_Strafe_Right"]) await user.addClip(clip);
  for (const axis of ["X", "Y"]) await inspector.getByRole("button", { name: `Parameter for ${axis}` }).click();
  await inspector.getByRole("button", { name: "Blend cursor" }).click({ position: { x: 100, y: 95 } });
  const valueOf = async (name: string) =>
    Number(await user.parameters.getByRole("spinbutton", { name, exact: true }).inputValue());
  const set = { x: await valueOf("x"), y: await valueOf("y") };
  expect(Math.min(set.x, set.y, 1 - set.x - set.y)).toBeGreaterThan(0.1);

  await user.addNode("Sources", "Motion", [0.14, 0.65]);
  await user.addClip("Cheer");
  await user.addNode("Blending", "Blend Two", [0.5, 0.66]);
  await user.wire(["Blend Space 2D", "Output Pose"], ["Blend Two", "Pose 1"]);
  await user.wire(["Motion", "Output Pose"], ["Blend Two", "Pose 2"]);
  await user.wire(["Blend Two", "Output Pose"], ["Final Output", "Input Pose"]);
  await editor.step(37);
  const unlayered = await editor.joints();
  await user.setNumber(user.node("Blend Two"), "Weight", 1);
  await user.title("Blend Two").click();
  await user.choose(inspector.getByRole("combobox", { name: "Mask" }), "Choose joints…");
  await inspector.getByRole("checkbox", { name: "upperarm.r" }).click();
  await expect(user.problems).toContainText("No problems");

  const { path, document } = await user.exportJson();
  const { mask } = document.root.nodes["Blend Two"].attributes;
  expect(mask).toMatchObject({ "upperarm.r": 1, "lowerarm.r": 1, "hand.r": 1 });
  await editor.restart();
  await editor.step(37);
  await editor.expectJointsOf(path, { frames: 37, character: KNIGHT, set });
  const moved = poseDifferences(await editor.joints(), unlayered).map((line) => line.replace(/\.[trs] is .*/, ""));
  expect(moved).toContain("upperarm.r");
  expect(moved.filter((name) => !(name in mask))).toEqual([]);
});
