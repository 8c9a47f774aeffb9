import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { hipHeight, limpRoot, ragdoll } from "./support/limp-graph.ts";

test.use({ webgl: "undrawn" });

const limpGraph = (more = {}) =>
  JSON.stringify({ format: "animgraph", version: 1, character: "mannequin.glb", root: limpRoot, ...more });
const HAVOK_WASM = /HavokPhysics.*\.wasm$/;

const position = (page) => page.evaluate(() => window.animgraph.position());

test("a quick fix fits a ragdoll, which falls with Havok, is shoved by a click, and is rewound", async ({
  page,
  editor,
}) => {
  const user = new Gestures(page);
  const fetched = [];
  page.on("request", (request) => HAVOK_WASM.test(request.url()) && fetched.push(request.url()));
  await user.openFile("limp.animgraph.json", limpGraph());
  await expect(user.problems).toContainText("The graph has no ragdoll");
  await editor.ready();
  expect(fetched).toEqual([]);
  await user.problems.getByRole("button", { name: "Fit a ragdoll" }).click();
  await editor.ready();
  expect(fetched).toHaveLength(1);

  await editor.step(20);
  const falling = await editor.joints();
  await editor.step(200);
  expect(await hipHeight(page)).toBeLessThan(0.4);
  await expect(page.getByText("Click the body to shove it")).toBeVisible();

  // The hips' joint shows where the body lies.
  await user.inspector.getByRole("button", { name: "Edit bodies" }).click();
  await user.inspector.getByRole("button", { name: /^hips/ }).click();
  await editor.ready();
  const hips = await user.centreOf(page.getByRole("button", { name: "Move From" }));
  await user.inspector.getByRole("button", { name: "Close the ragdoll" }).click();
  const lying = await position(page);
  const movedBy = async () => {
    await editor.step(30);
    const [x, , z] = await position(page);
    await editor.ready();
    return { x: x - lying[0], z: z - lying[2] };
  };
  await page.mouse.move(hips.x, hips.y);
  await page.mouse.down();
  await page.mouse.move(hips.x + 8, hips.y);
  await page.mouse.move(hips.x, hips.y);
  await page.mouse.up();
  const afterOrbit = await movedBy();
  expect(Math.hypot(afterOrbit.x, afterOrbit.z)).toBeLessThan(0.03);
  await page.mouse.click(hips.x, hips.y);
  // The camera looks from the character's front right, which is −X and +Z.
  const afterClick = await movedBy();
  expect(afterClick.x).toBeGreaterThan(0.05);
  expect(afterClick.z).toBeLessThan(-0.2);

  await page.getByRole("tab", { name: "Timeline" }).click();
  const timeline = page.getByRole("slider", { name: "Recorded frame" });
  await timeline.press("Home");
  for (const key of ["Shift+ArrowRight", "Shift+ArrowRight", "ArrowLeft"]) await timeline.press(key);
  expect(await editor.joints()).toEqual(falling);
  await expect(page.getByText("Click the body to shove it")).toBeHidden();
});

test.describe("without a picture", () => {
  test.use({ webgl: false, expectedError: /503/ });

  test("a problem leads to its body's field, and a failure to load Havok can be tried again", async ({
    page,
    editor,
  }) => {
    const user = new Gestures(page);
    await page.route(HAVOK_WASM, (route) => route.fulfill({ status: 503 }), { times: 1 });
    const bodies = { ...ragdoll.bodies, "hand.R": { radius: 0 } };
    await user.openFile("limp.animgraph.json", limpGraph({ ragdoll: { bodies } }));
    await expect(page.getByText("The physics engine could not be loaded")).toBeVisible();
    await editor.step(100);
    expect(await hipHeight(page)).toBeGreaterThan(0.8);
    await page.getByRole("button", { name: "Try again" }).click();
    await editor.ready();
    await editor.step(150);
    expect(await hipHeight(page)).toBeLessThan(0.4);

    await user.problems.getByText("This body has no size").click();
    const hand = user.inspector.getByRole("group", { name: "hand.R" });
    await expect(hand.getByRole("spinbutton", { name: "Radius" })).toBeFocused();
  });
});
