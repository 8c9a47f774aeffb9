import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: "undrawn" });

const walk = { type: "motion", attributes: { clips: [{ clip: "Walk" }] } };
const graphOf = (nodes, clips = {}) =>
  JSON.stringify({
    format: "animgraph",
    version: 1,
    rootMotion: { joint: "root" },
    clips,
    root: {
      type: "blend-tree",
      nodes: { walk, ...nodes, output: { type: "final-output", inputs: { pose: "warp.pose" } } },
    },
  });

test("Motion Warp draws its path, which follows its target's gizmo", async ({ page, editor }) => {
  const user = new Gestures(page);
  const warp = {
    type: "motion-warp",
    inputs: { pose: "walk.pose", targetPos: [0.5, 0, 0.6], targetFacing: [1, 0, 0] },
  };
  await user.openFile(
    "lunge.animgraph.json",
    graphOf({ warp }, { Walk: { events: [{ name: "warp", time: 0.2, end: 1 }] } }),
  );
  await user.title("warp").click();
  await editor.step(5);
  const path = page.locator("[data-guide=chain]");
  await expect(path).toHaveAttribute("d", /(L.*){12}/);
  const before = await path.getAttribute("d");
  await user.dragBy(page.locator("[data-gizmo='Target Pos'] [data-axis=X]"), 40, 0);
  const [x, ...rest] = (await editor.document()).root.nodes.warp.inputs.targetPos;
  expect([x === 0.5, ...rest]).toEqual([false, 0, 0.6]);
  await expect(path).not.toHaveAttribute("d", before);
});

test("feet that slide in a transition get a Foot Lock from their warning, and then hold", async ({ page, editor }) => {
  const user = new Gestures(page);
  await user.menu("Samples", "Third Person");
  await expect(user.node("Ground")).toBeVisible();
  await editor.ready();
  await user.inspector.getByRole("checkbox", { name: "Lock Feet" }).uncheck();
  const crouchAndRise = async () => {
    await editor.setParameter("moveY", 1.4);
    for (const crouch of [false, true, false]) {
      await editor.setParameter("crouch", crouch);
      await editor.step(50);
    }
  };
  await crouchAndRise();
  await page.getByRole("button", { name: "1 motion warning" }).click();
  await expect(page.getByRole("button", { name: /^Sliding foot .* in a fade/ })).toBeVisible();
  await page.getByRole("button", { name: "Add a Foot Lock" }).click();
  await expect(user.node("Ground")).toBeVisible();
  await crouchAndRise();
  await expect(page.getByText("No sliding foot, pop or open loop")).toBeVisible();
});

test("the graph's Lock Feet switch takes the joints away, and fills them in again", async ({ page, editor }) => {
  const user = new Gestures(page);
  await user.menu("Samples", "Third Person");
  await expect(user.node("Ground")).toBeVisible();
  await editor.ready();
  const lock = user.inspector.getByRole("checkbox", { name: "Lock Feet" });
  await lock.uncheck();
  expect(await editor.document()).not.toHaveProperty("footLock");
  await lock.check();
  const joints = { leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R", hip: "hips" };
  expect((await editor.document()).footLock).toEqual(joints);
  await expect(user.inspector.getByRole("region", { name: "Foot Lock" })).toContainText("toe.R");
  await expect(user.problems.getByText("No problems")).toBeVisible();
});

test("a clip's turn rate is set in its editor", async ({ page, editor }) => {
  const user = new Gestures(page);
  await user.openFile("turn.animgraph.json", graphOf({ warp: walk }));
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("button", { name: "Idle", exact: true }).click();
  await user.inspector.getByRole("spinbutton", { name: "Turn Rate" }).fill("90");
  await page.keyboard.press("Enter");
  expect((await editor.document()).clips.Idle).toEqual({ turnRate: 90 });
});

test("the quick fix fills in the joints of both leg warps, and each draws its guide", async ({ page, editor }) => {
  const user = new Gestures(page);
  const velocity = [1.4, 0, 1];
  const veer = { type: "orientation-warp", inputs: { pose: "walk.pose", velocity } };
  await user.openFile(
    "walk.animgraph.json",
    graphOf({ veer, warp: { type: "stride-warp", inputs: { pose: "veer.pose", velocity } } }),
  );
  const fixes = user.problems.getByRole("button", { name: "Fill joints from the body" });
  for (const count of [2, 1]) {
    await expect(fixes).toHaveCount(count);
    await fixes.first().click();
  }
  await expect(user.problems.getByText("No problems")).toBeVisible();
  expect((await editor.document()).root.nodes.veer.attributes).toMatchObject({ hip: "hips", chest: "upperChest" });
  for (const name of ["veer", "warp"]) {
    await user.title(name).click();
    await editor.step(30);
    await expect(page.locator("[data-guide=chain]")).toHaveAttribute("d", /(M.*){3}/);
  }
});
