import { fileURLToPath } from "node:url";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { hipHeight } from "./support/limp-graph.ts";

test.use({ webgl: "undrawn" });

// The page opens on Locomotion, so that one comes last.
const SAMPLES = [
  { item: "Strafe and Aim", id: "strafe-aim", node: "Aim Layer" },
  { item: "Combat", id: "combat", node: "Moves" },
  { item: "Ragdoll", id: "ragdoll", node: "Fallen" },
  { item: "Additive and Legacy Additive", id: "additive", node: "Switch" },
  { item: "Locomotion", id: "locomotion", node: "Gait" },
];

test("each sample opens from the menu, in view and without problems, and plays as its file does", async ({
  page,
  editor,
}) => {
  const user = new Gestures(page);
  for (const { item, id, node } of SAMPLES) {
    await user.menu("Samples", item);
    // On a zoomed canvas the browser rounds a whole node to just under 1.
    await expect(user.node(node)).toBeInViewport({ ratio: 0.9999 });
    await expect(user.problems).toContainText("No problems");
    const file = new URL(`../public/samples/${id}.animgraph.json`, import.meta.url);
    await editor.expectToPlayAs(fileURLToPath(file), { frames: 40 });
  }
});

test("in the Ragdoll sample, F floors the mannequin, which gets up again", async ({ page, editor }) => {
  await new Gestures(page).menu("Samples", "Ragdoll");
  await editor.ready();
  await page.getByText("Click to control").click({ force: true });
  await page.keyboard.press("f");
  await editor.step(90);
  expect(await hipHeight(page)).toBeLessThan(0.4);
  await editor.step(600);
  expect(await hipHeight(page)).toBeGreaterThan(0.9);
});
