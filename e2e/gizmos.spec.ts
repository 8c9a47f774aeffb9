import { Matrix4, Quaternion, Vector3 } from "three";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: "undrawn" });

const SPINE = ["root", "hips", "spine", "chest", "upperChest"];
const TO_FINGERS = [...SPINE, "clavicle.L", "upperArm.L", "forearm.L", "hand.L", "fingers.L"];

/** The model matrix that the viewport shows for the last joint of a line. */
async function matrixOf(editor, line) {
  const joints = await editor.joints();
  return line.reduce((matrix, name) => {
    const { t, r, s } = joints.find((joint) => joint.name === name);
    return matrix.multiply(new Matrix4().compose(new Vector3(...t), new Quaternion(...r), new Vector3(...s)));
  }, new Matrix4());
}

const positionOf = async (editor, line) => new Vector3().setFromMatrixPosition(await matrixOf(editor, line));

test("while paused, a gizmo sets a parameter, or edits a literal goal in one step", async ({ page, editor }) => {
  const user = new Gestures(page);
  await user.menu("Samples", "Reach for a Target");
  await editor.ready();
  await expect(page.locator("[data-guide=chain]")).toHaveAttribute("d", /L.*L/);
  const opened = await editor.document();

  const grip = page.getByRole("button", { name: "Move target" });
  const before = await user.centreOf(grip);
  await user.dragBy(grip, -15, 20);
  await editor.ready();
  const after = await user.centreOf(grip);
  // It stays under the pointer, which it would not if the camera had turned.
  expect(Math.hypot(after.x - before.x + 15, after.y - before.y - 20)).toBeLessThan(1);
  const field = (axis) => user.parameters.getByRole("spinbutton", { name: `target ${axis}` }).inputValue();
  const target = new Vector3(...(await Promise.all(["X", "Y", "Z"].map(field))).map(Number));
  expect(target.y).toBeLessThan(1.25);
  expect((await positionOf(editor, TO_FINGERS)).distanceTo(target)).toBeLessThan(0.01);
  const facing = new Vector3(0, 0, 1).transformDirection(await matrixOf(editor, [...SPINE, "neck", "head"]));
  expect(facing.angleTo(target.sub(await positionOf(editor, [...SPINE, "neck", "head"])))).toBeLessThan(0.05);
  expect(await editor.document()).toEqual(opened);

  await user.inspector.getByRole("button", { name: "Disconnect Goal Pos" }).click();
  const goal = async () => (await editor.document()).root.nodes.Arm.inputs.goalPos;
  const start = await goal();
  expect((await positionOf(editor, TO_FINGERS)).distanceTo(new Vector3(...start))).toBeLessThan(0.01);
  await user.dragBy(page.locator("[data-gizmo='Goal Pos'] [data-axis=Y]"), 30, -60);
  const [x, y, z] = await goal();
  expect([x, z]).toEqual([start[0], start[2]]);
  expect(y).toBeGreaterThan(start[1] + 0.2);
  await page.getByRole("button", { name: "Move Goal Pos" }).press("Shift+ArrowRight");
  expect(await goal()).toEqual([expect.closeTo(x + 0.1, 6), y, z]);
  for (let count = 0; count < 2; count++) await page.keyboard.press("ControlOrMeta+z");
  expect(await goal()).toEqual(start);
});

test("a joint is picked by clicking it, for a field or for a new item, and Escape cancels", async ({
  page,
  editor,
}) => {
  const user = new Gestures(page);
  await user.menu("Samples", "Springy Tail");
  await editor.ready();
  const colliders = async () => (await editor.document()).root.nodes.Springs.attributes.colliders;
  async function pointAt(label, joint) {
    await user.inspector
      .getByRole("button", { name: `Pick ${label} in the viewport` })
      .last()
      .click();
    await editor.ready();
    const { x, y } = await user.centreOf(page.locator(`[data-joint="${joint}"]`));
    await page.mouse.move(x + 1, y);
    await expect(page.locator(".joint-picker text")).toHaveText(joint);
  }
  const click = async () => {
    await page.mouse.down();
    await page.mouse.up();
  };

  await pointAt("a new collider", "forearm.R");
  await page.keyboard.press("Escape");
  await click();
  expect(await colliders()).toHaveLength(3);

  await pointAt("a new collider", "forearm.R");
  await click();
  await pointAt("End Joint", "hand.R");
  await click();
  expect((await colliders())[3]).toEqual({ joint: "forearm.R", endJoint: "hand.R" });
  await expect(page.locator(".joint-picker")).toHaveCount(0);
});

test("picking a joint goes on when a clip's preview gives way to the past", async ({ page, editor }) => {
  const user = new Gestures(page);
  await user.menu("Samples", "Locomotion");
  await editor.step(20);
  for (const name of ["Timeline", "Clips"]) await page.getByRole("tab", { name }).click();
  await page.locator(".clip-row", { hasText: "AimLeft" }).click();
  await user.inspector.getByRole("button", { name: "Pick Joint of the left foot in the viewport" }).click();
  await editor.ready();
  await expect(page.getByRole("button", { name: "Back to the graph" }).first()).toBeVisible();
  await page.getByRole("slider", { name: "Recorded frame" }).press("Home");
  await expect(page.locator(".panel-failure")).toHaveCount(0);
  await editor.ready();
  const { x, y } = await user.centreOf(page.locator('[data-joint="forearm.R"]'));
  await page.mouse.move(x + 1, y);
  await expect(page.locator(".joint-picker text")).toHaveText("forearm.R");
});

test("new controllers leave the pose as it is once their joints are chosen", async ({ page, editor }) => {
  const user = new Gestures(page);
  const nodes = {
    idle: { type: "motion", attributes: { clips: [{ clip: "Idle" }] } },
    arm: { type: "two-link-ik", inputs: { pose: "idle.pose" } },
    look: { type: "look-at", inputs: { pose: "arm.pose" } },
    feet: { type: "footplant-ik", inputs: { pose: "look.pose" } },
    output: { type: "final-output", inputs: { pose: "feet.pose" } },
  };
  const graph = { format: "animgraph", version: 1, root: { type: "blend-tree", nodes } };
  await user.openFile("new.animgraph.json", JSON.stringify(graph));
  await user.title("arm").click();
  await editor.step(20);
  const toHand = TO_FINGERS.slice(0, -1);
  const facing = async () =>
    new Vector3(0, 0, 1).transformDirection(await matrixOf(editor, [...SPINE, "neck", "head"]));
  const [hand, ahead] = [await positionOf(editor, toHand), await facing()];
  await expect(user.problems.getByRole("listitem")).toHaveCount(3);

  await user.choose(user.inspector.getByRole("combobox", { name: "End Node", exact: true }), "hand.L");
  const fixOf = (node) => user.problems.getByRole("listitem").filter({ has: page.getByText(node, { exact: true }) });
  await fixOf("look").getByRole("button", { name: "Fill joints from the body" }).click();
  await editor.ready();
  expect((await positionOf(editor, toHand)).distanceTo(hand)).toBeLessThan(0.002);
  expect((await facing()).angleTo(ahead)).toBeLessThan(0.005);

  await fixOf("feet").getByRole("button", { name: "Fill joints from the body" }).click();
  await expect(user.problems.getByText("No problems")).toBeVisible();
  const feet = { leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R", hip: "hips" };
  expect((await editor.document()).root.nodes.feet.attributes).toEqual(feet);
});

test.describe(() => {
  test.use({ webgl: false });

  test("the ground is kept in the document, and undone like any edit", async ({ page, editor }) => {
    const user = new Gestures(page);
    const ground = page.getByRole("combobox", { name: "Ground", exact: true });
    await user.menu("Samples", "Feet on Stairs");
    await expect(ground).toHaveText("Stairs");
    await user.choose(ground, "Slope");
    expect((await editor.document()).layout.ground).toBe("slope");
    await page.getByRole("button", { name: "Undo" }).click();
    await expect(ground).toHaveText("Stairs");
  });
});
