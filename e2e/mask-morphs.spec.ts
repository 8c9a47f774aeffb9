import { expect } from "./support/fixtures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

test("the mask editor lists morphs, and weighs those that are ticked", async ({ editor, user }) => {
  const motion = (clip: string) => ({ type: "motion", attributes: { clips: [{ clip }] } });
  const nodes = {
    idle: motion("Idle"),
    wave: motion("Wave"),
    layer: {
      type: "blend-two",
      attributes: { mask: { head: 1, jawOpen: 0 } },
      inputs: { pose1: "idle.pose", pose2: "wave.pose", weight: 1 },
    },
    output: { type: "final-output", inputs: { pose: "layer.pose" } },
  };
  await user.openFile("face.animgraph.json", JSON.stringify({ ...walkToRun(), root: { type: "blend-tree", nodes } }));
  await user.title("layer").click();
  await expect(user.inspector.getByRole("combobox", { name: "Mask" })).toHaveText("1 joint, 1 morph");
  await user.inspector.getByRole("button", { name: "Joints of Mask" }).click();
  await expect(user.inspector.getByRole("list", { name: "Joints" })).not.toContainText("jawOpen");
  const morphs = user.inspector.getByRole("list", { name: "Morph targets" });
  await morphs.getByRole("checkbox", { name: "smile" }).click();
  await user.setNumber(user.inspector, "Weight of smile", 0.5);
  await morphs.getByRole("checkbox", { name: "jawOpen" }).click();
  await morphs.getByRole("checkbox", { name: "All other morphs" }).click();
  expect((await editor.document()).root.nodes.layer.attributes.mask).toEqual({ head: 1, smile: 0.5, "*morphs": 1 });
});
