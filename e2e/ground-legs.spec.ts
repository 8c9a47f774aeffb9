import { MathUtils, Quaternion } from "three";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: "undrawn" });

test("Ground Legs is added, filled from the body, and lays a foot on a slope", async ({ page, editor }) => {
  const user = new Gestures(page);
  await user.menu("File", "New Graph");
  await user.addNode("Sources", "Motion", [0.12, 0.3]);
  await user.addClip("Idle");
  await user.addNode("Controllers", "Ground Legs", [0.4, 0.6]);
  await user.wire(["Motion", "Output Pose"], ["Ground Legs", "Pose"]);
  await user.wire(["Ground Legs", "Pose"], ["Final Output", "Input Pose"]);
  await user.problems.getByRole("button", { name: "Fill joints from the body" }).click();
  await expect(user.problems.getByText("No problems")).toBeVisible();
  const legs = ["L", "R"].map((side) => ({ top: `thigh.${side}`, foot: `foot.${side}`, toe: `toe.${side}` }));
  expect((await editor.document()).root.nodes["Ground Legs"].attributes).toEqual({ body: "hips", legs });

  await user.title("Ground Legs").click();
  const footRotation = async () => {
    await editor.step(60);
    const joints = await editor.joints();
    const line = ["root", "hips", "thigh.L", "shin.L", "foot.L"].map((name) =>
      joints.find((joint) => joint.name === name),
    );
    return line.reduce((rotation, { r }) => rotation.multiply(new Quaternion(...r)), new Quaternion());
  };
  const level = await footRotation();
  await user.choose(page.getByRole("combobox", { name: "Ground", exact: true }), "Slope");
  // The slope is 20°. A foot that turns about its ankle needs up to 2° more, to keep its toe out of the ground.
  const degrees = MathUtils.radToDeg(level.angleTo(await footRotation()));
  expect(degrees).toBeGreaterThan(19.5);
  expect(degrees).toBeLessThan(22);
  await expect(page.locator("[data-guide=chain]")).toHaveAttribute("d", /(M.*){2}/);
});
