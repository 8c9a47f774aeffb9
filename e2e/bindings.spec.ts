import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: false });

async function openThirdPerson(page) {
  const user = new Gestures(page);
  await user.menu("Samples", "Third Person");
  await user.node("Ground").waitFor();
  const legend = page.getByRole("region", { name: "Controls" });
  return {
    user,
    legend,
    moveY: user.parameters.getByRole("spinbutton", { name: "moveY", exact: true }),
    states: () => page.evaluate(() => window.animgraph!.states()),
    takeControl: async () => {
      const { x, y } = await user.centreOf(legend);
      await page.mouse.click(x, y);
    },
  };
}

test("bound keys act only in the viewport, win over shortcuts there, and release on blur", async ({ page, editor }) => {
  const { user, legend, moveY, states, takeControl } = await openThirdPerson(page);
  const noWebGl = page.getByRole("status").filter({ hasText: "WebGL" });
  await expect(noWebGl).toBeVisible();
  const message = (await noWebGl.boundingBox())!;
  expect((await legend.boundingBox())!.y).toBeGreaterThanOrEqual(message.y + message.height);
  const before = await editor.document();
  await page.keyboard.down("w");
  await expect(moveY).toHaveValue("0");
  await page.keyboard.up("w");

  await takeControl();
  await page.keyboard.down("w");
  await expect(moveY).toHaveValue("1.4");
  await page.keyboard.down("Shift");
  await expect(moveY).toHaveValue("4");
  await page.keyboard.up("Shift");
  // Elsewhere, C adds a group.
  await page.keyboard.down("c");
  await editor.step(30);
  expect(await states()).toEqual(["Crouch"]);
  expect(await editor.document()).toEqual(before);

  await user.deselect();
  await expect(moveY).toHaveValue("0");
  await editor.step(30);
  expect(await states()).toEqual(["Ground"]);
});

test("a gamepad is bound by pressing it, and its stick sets part of a value", async ({ page, editor }) => {
  const { user, legend, moveY, states, takeControl } = await openThirdPerson(page);
  const holdPad = (axes: number[], buttons: number[]) =>
    page.evaluate((pad) => Object.assign(navigator, { getGamepads: () => [pad] }) && undefined, {
      axes,
      buttons: buttons.map((value) => ({ value })),
    });
  await user.parameters.getByRole("button", { name: "Settings of hit" }).click();
  await user.parameters.getByRole("button", { name: "Bind a key" }).click();
  await holdPad([], [0, 0, 0, 0, 1]);
  await expect(user.parameters.getByRole("button", { name: "Unbind LB" })).toBeVisible();

  // Halfway from the dead zone of 0.15 to the stick's end, which is bound to 4.
  await holdPad([0, -0.575], [0, 0, 0, 0, 1]);
  await takeControl();
  await expect(moveY).toHaveValue("2");
  await expect(legend).toContainText("LB");
  await editor.step(15);
  expect(await states()).toEqual(["Hit"]);
  await page.keyboard.press("Escape");
  await expect(moveY).toHaveValue("0");
});
