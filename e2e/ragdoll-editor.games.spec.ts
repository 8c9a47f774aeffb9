import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { hipHeight, limpRoot, ragdoll } from "./support/limp-graph.ts";
import { GRAPH, heroGraph, test as servedTest } from "./support/served.ts";

test("bodies are picked in the viewport, shaped by gizmos in one undo step each, added and removed", async ({
  page,
  editor,
}) => {
  const user = new Gestures(page);
  const { inspector } = user;
  const bodies = async () => (await editor.document()).ragdoll?.bodies;
  await inspector.getByRole("button", { name: "Fit", exact: true }).click();
  await inspector.getByRole("button", { name: "Rest pose" }).click();
  const fitted = await bodies();

  const row = (joint) => inspector.getByRole("button", { name: new RegExp(`^${joint}`) });
  const grip = (name) => page.getByRole(name.startsWith("Move") ? "button" : "slider", { name, exact: true });
  await row("thigh.R").click();
  await editor.ready();
  const [from, to] = [await user.centreOf(grip("Move From")), await user.centreOf(grip("Move To"))];
  await row("thigh.R").click();
  await expect(grip("Radius")).toBeHidden();
  await editor.ready();
  await page.mouse.click((from.x + to.x) / 2, (from.y + to.y) / 2);
  await expect(row("thigh.R")).toHaveAttribute("aria-expanded", "true");
  await editor.ready();

  expect(
    (await new AxeBuilder({ page }).include(".viewport").include(".panel:has(.ragdoll-body)").analyze()).violations,
  ).toEqual([]);

  /** Drags a grip, which has to end up under the pointer. Gives the body as that left it, and undoes the drag. */
  async function drag(name, dx, dy) {
    const before = await user.centreOf(grip(name));
    await user.dragBy(grip(name), dx, dy);
    await editor.ready();
    const [after, body] = [await user.centreOf(grip(name)), (await bodies())["thigh.R"]];
    expect(Math.hypot(after.x - before.x - dx, after.y - before.y - dy)).toBeLessThan(2.5);
    await page.keyboard.press("ControlOrMeta+z");
    expect(await bodies()).toEqual(fitted);
    await editor.ready();
    return body;
  }
  const thigh = fitted["thigh.R"];
  const pixelsPerMetre = Math.hypot(to.x - from.x, to.y - from.y) / (thigh.from[1] - thigh.to[1]);
  expect((await drag("Move To", 0, 20)).to[1]).toBeCloseTo(thigh.to[1] - 20 / pixelsPerMetre, 1);
  expect((await drag("Radius", 15, 0)).radius).toBeGreaterThan(thigh.radius + 10 / pixelsPerMetre);
  // A limit's grip goes by the mouse to where the keys have had it.
  const start = await user.centreOf(grip("Most bend"));
  for (let presses = 0; presses < 3; presses++) {
    await grip("Most bend").press("Shift+ArrowLeft");
    await editor.ready();
  }
  await expect(inspector.getByRole("spinbutton", { name: "Bend Y" })).toHaveValue(String(thigh.limits.bend[1] - 30));
  const end = await user.centreOf(grip("Most bend"));
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ControlOrMeta+z");
  await editor.ready();
  const { bend } = (await drag("Most bend", end.x - start.x, end.y - start.y)).limits;
  expect(Math.abs(bend[1] - (thigh.limits.bend[1] - 30))).toBeLessThanOrEqual(2);

  await user.setNumber(inspector, "Mass", 9);
  await user.choose(inspector.getByRole("button", { name: "Add body" }), "neck");
  await inspector.getByRole("button", { name: "Remove the body of hand.L" }).click();
  const { "hand.L": _, ...others } = fitted;
  expect(await bodies()).toEqual({ ...others, "thigh.R": { ...thigh, mass: 9 }, neck: expect.any(Object) });
  await expect(user.problems).toContainText("No problems");
  await inspector.getByRole("button", { name: "Refit" }).click();
  expect(await bodies()).toEqual(fitted);
  await inspector.getByRole("button", { name: "Remove the ragdoll" }).click();
  expect(await bodies()).toBeUndefined();
  await expect(page.getByRole("button", { name: "Back to the graph" })).toBeHidden();
});

servedTest.describe("under animgraph edit", () => {
  servedTest.use({ webgl: false });

  servedTest("Havok is served", async ({ page, game }) => {
    game.write({ [GRAPH]: heroGraph({ root: limpRoot, layout: undefined, ragdoll }) });
    await game.open();
    await game.editor.step(150);
    expect(await hipHeight(page)).toBeLessThan(0.4);
  });
});
