import { resolve } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { addSteeredNode, expectEvalToFollowKeys, hold, positionOf, takeControl } from "./support/steering.ts";

const TAKES = resolve("public/samples/mannequin-takes.glb");

test("dropped takes are steered with keys, as the camera sees them, and the export goes the same way", async ({
  page,
  editor,
}) => {
  const user = new Gestures(page);
  await user.menu("File", "New Graph");
  await user.dropFiles(TAKES);
  await page.getByRole("button", { name: "Back to the graph" }).waitFor();
  await addSteeredNode(user, editor);
  const [walk, veer] = await expectEvalToFollowKeys(user, editor);
  const speed = walk!.velocity[2]!;
  expect(walk!.end[2]).toBeGreaterThan(speed);
  expect(Math.hypot(...veer!.velocity)).toBeCloseTo(speed, 2);

  // Dragging to the right turns the camera to the right, where -X is. The character has turned, and the view has not.
  await user.dragBy(page.locator(".viewport canvas"), 100, 0);
  await editor.ready();
  const start = await positionOf(editor);
  const [x, , z] = await hold(user, editor, ["KeyW"], 240);
  const end = await positionOf(editor);
  expect(x).toBeLessThan(-0.3 * speed);
  expect(Math.hypot(x!, z!)).toBeCloseTo(speed, 2);
  expect(Math.abs(Math.atan2(end[0]! - start[0]!, end[2]! - start[2]!) - Math.atan2(x!, z!))).toBeLessThan(0.3);

  // Both paths lead up the picture, away from the camera.
  await page.keyboard.down("KeyW");
  await editor.ready();
  for (const kind of ["wanted", "matched"]) {
    const { width, height } = (await page.locator(`[data-path="${kind}"] [data-part="line"]`).boundingBox())!;
    expect(height).toBeGreaterThan(Math.max(15, 2 * width));
  }
});

test.describe("without the viewport", () => {
  test.use({ webgl: false });

  test("the inspector explains live and past frames, and a stretch is excluded on its take's timeline", async ({
    page,
    editor,
  }) => {
    const user = new Gestures(page);
    const section = (name: string) => user.inspector.getByRole("region", { name });
    const [why, takes] = [section("Why this frame"), section("Takes")];
    const strip = (clip: string) => takes.getByRole("button", { name: `Open the timeline of ${clip}`, exact: true });
    await user.menu("File", "New Graph");
    await addSteeredNode(user, editor);
    await takeControl(user);
    await editor.step(30);
    await hold(user, editor, ["KeyW"], 150);
    await editor.setParameter("velocity", [0, 0, 50]);
    await editor.step(120);
    await expect(why).toContainText(/Run at .*faster than any take/);
    await expect(page.locator(".react-flow__node").getByText("playing", { exact: true })).toBeVisible();
    const costs = await why.getByRole("row").locator("td:first-of-type").allTextContents();
    const total = await why.getByRole("listitem").first().locator("span").last().textContent();
    expect(Math.abs(costs.reduce((sum, cost) => sum + Number(cost), 0) - Number(total))).toBeLessThan(0.1);
    await expect(strip("Run").locator('[data-kind="played"]')).not.toHaveAttribute("d", "");
    await expect(strip("WalkBackward").locator('[data-kind="played"]')).toHaveAttribute("d", "");

    await page.getByRole("tab", { name: "Timeline" }).click();
    await page.getByRole("slider", { name: "Recorded frame" }).press("Home");
    await expect(why).toContainText("Idle at");
    await expect(section("Coverage")).toContainText("Wanted 0.0 m/s");

    await strip("Idle").click();
    await user.inspector.getByRole("button", { name: "Add exclude at the playhead" }).click();
    await user.setNumber(user.inspector, "End", 1);
    expect((await editor.document()).clips?.Idle?.events).toEqual([{ name: "exclude", time: 0, end: 1 }]);
    await user.title("Motion Matching").click();
    await expect(strip("Idle").locator('[data-kind="excluded"]')).toHaveText("Excluded, 0.0 to 1.0 s");

    await takes.getByRole("button", { name: "Add takes" }).click();
    await page.getByRole("combobox", { name: "Search clips" }).fill("crouch");
    await page.getByRole("button", { name: "Add all 2" }).click();
    await expect(takes.getByRole("button", { name: /^Open the timeline of Crouch/ })).toHaveCount(2);
  });
});
