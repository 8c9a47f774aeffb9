import { Editor, expect, SAMPLE_GRAPH, test } from "./support/fixtures.ts";

/** The viewport's picture, once it is up to date. */
async function picture(editor) {
  await editor.ready();
  const { x, y, width, height } = await editor.page.locator("canvas[aria-label=Viewport]").boundingBox();
  // The edges are left out, for the caption, a focus ring or a tooltip may reach them.
  const clip = { x: x + 40, y: y + 64, width: width - 80, height: height - 104 };
  return (await editor.page.screenshot({ clip })).toString("base64");
}

test("the opening sample shows the joints that the command line gives", async ({ editor }) => {
  await editor.step(45);
  await editor.expectJointsOf(SAMPLE_GRAPH, { frames: 45 });
  for (const speed of [-1, 0.3, 2.7, 4]) {
    await editor.expectToPlayAs(SAMPLE_GRAPH, { frames: 50, dt: 0.03, set: { speed, wave: 0.6 } });
  }
});

test("the page plays by itself, and offers no automation unless asked", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByText("Grid 1 m")).toBeVisible();
  await expect(page.getByRole("timer")).toHaveText(/^[1-9]/);
  expect(await page.evaluate(() => "animgraph" in window)).toBe(false);
});

test("the transport bar steps, plays, pauses and restarts", async ({ editor, page }) => {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const clock = page.getByRole("timer");
  for (let count = 0; count < 3; count++) await press("Step one frame");
  await expect(clock).toHaveText("0.05 s");
  await editor.expectJointsOf(SAMPLE_GRAPH, { frames: 3 });

  await press("Play");
  await expect(clock).not.toHaveText("0.05 s");
  await press("Pause");
  await press("Restart");
  await expect(clock).toHaveText("0.00 s");
  await press("Step one frame");
  await editor.expectJointsOf(SAMPLE_GRAPH, { frames: 1 });
});

test("orbiting, panning and zooming change the picture, and framing brings it back", async ({ editor, page }) => {
  const framed = await picture(editor);
  const { x, y } = await page.locator("canvas[aria-label=Viewport]").boundingBox();
  const drag = async (button) => {
    await page.mouse.down({ button });
    await page.mouse.move(x + 160, y + 110, { steps: 3 });
    await page.mouse.up({ button });
  };
  for (const gesture of [() => drag("left"), () => drag("right"), () => page.mouse.wheel(0, -200)]) {
    await page.mouse.move(x + 100, y + 100);
    await gesture();
    await expect.poll(async () => (await picture(editor)) === framed).toBe(false);
    await page.getByRole("button", { name: "Frame the character" }).click();
    expect((await picture(editor)) === framed).toBe(true);
  }
});

test("the skeleton, root motion and a mesh show and hide, and leave the pose alone", async ({ editor, page }) => {
  await editor.step(90);
  const plain = await picture(editor);
  for (const name of ["Show skeleton", "Move with root motion"]) {
    await page.getByRole("button", { name }).click();
    expect((await picture(editor)) === plain).toBe(false);
    await editor.expectJointsOf(SAMPLE_GRAPH, { frames: 90 });
    await page.getByRole("button", { name }).click();
    expect((await picture(editor)) === plain).toBe(true);
  }

  await page.getByRole("button", { name: "2 meshes" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Body", checked: true }).click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "1 of 2 meshes" })).toBeVisible();
  expect((await editor.document()).layout.hiddenMeshes).toEqual(["Body"]);
  expect((await picture(editor)) === plain).toBe(false);
  await page.getByRole("button", { name: "Undo" }).click();
  expect((await picture(editor)) === plain).toBe(true);
});

test("a paused viewport draws nothing until something changes", async ({ page }) => {
  await page.addInitScript(() => {
    const drawElements = Reflect.get(WebGL2RenderingContext.prototype, "drawElements");
    window.draws = 0;
    WebGL2RenderingContext.prototype.drawElements = function (...args) {
      window.draws++;
      drawElements.apply(this, args);
    };
  });
  const editor = new Editor(page);
  await editor.open();
  const draws = () => page.evaluate(() => window.draws);
  const before = await draws();
  for (let frame = 0; frame < 10; frame++) await editor.ready();
  expect(await draws()).toBe(before);
  await editor.step();
  await editor.ready();
  expect(await draws()).toBeGreaterThan(before);
});

test.describe(() => {
  test.use({ webgl: false });

  test("without WebGL the viewport says so, and the graph still plays", async ({ page, editor }) => {
    await expect(page.getByText("The viewport needs WebGL 2")).toBeVisible();
    await editor.step(30);
    await expect(page.getByRole("timer")).toHaveText("0.50 s");
    await expect(editor.joints()).rejects.toThrow("shows no character");
    expect((await editor.document()).root.nodes.Gait.type).toBe("sample-blendspace-1d");
  });
});
