import { readFileSync } from "node:fs";
import { expect, SAMPLE_GRAPH, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: "undrawn" });

const numbersIn = (text) => text.match(/-?[\d.]+/g).map(Number);

test("watched nodes show as ghosts, and a picked joint lists its clips", async ({ page, editor }) => {
  const user = new Gestures(page);
  await editor.setParameter("wave", 0.75);
  await editor.step(40);
  await user.title("Wave Layer").click();
  await page.keyboard.press("w");
  await user.title("Gait").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Watch Pose" }).click();
  await user.title("Wave").click();
  await user.inspector.getByRole("button", { name: "Watch pose" }).click();
  const legend = page.getByRole("list", { name: "Watched poses" });
  await expect(legend.getByRole("listitem")).toHaveText(["Wave Layer", "Gait", "Wave"]);
  const meshes = (await page.getByRole("button", { name: "2 meshes" }).boundingBox())!;
  expect((await legend.boundingBox())!.y).toBeGreaterThan(meshes.y + meshes.height);
  const ghosts = page.locator(".ghost [data-part=beads]");
  const color = await ghosts.nth(1).evaluate((path) => getComputedStyle(path).stroke);
  await expect(user.node("Gait").getByTitle("Its pose is watched")).toHaveCSS("background-color", color);

  await page.getByRole("tab", { name: "Joint" }).click();
  await page.getByRole("button", { name: "Pick Watched joint in the viewport" }).click();
  await editor.step(5);
  await editor.ready();
  // The picker marks the joints of the character itself, which has the last node's pose.
  const marks = await page.locator("[data-joint]").evaluateAll((all) => all.map((it) => it.getAttribute("transform")));
  const furthestFromMarks = async (ghost) => {
    const beads = numbersIn((await ghosts.nth(ghost).getAttribute("d"))!.replaceAll("h0", ""));
    return Math.max(...marks.flatMap(numbersIn).map((at, index) => Math.abs(at - beads[index])));
  };
  expect(await furthestFromMarks(0)).toBeLessThan(0.5);
  expect(await furthestFromMarks(1)).toBeGreaterThan(10);

  const elbow = await user.centreOf(page.locator("[data-joint='forearm.R']"));
  await page.mouse.click(elbow.x, elbow.y);
  const shares = page.getByRole("list", { name: "Clips, the strongest first" }).getByRole("listitem");
  await expect(shares).toHaveText([/^Idle.*75%$/, /^Walk.*25%$/, /^Wave added.*\+75%$/]);
  await legend.getByRole("button", { name: "Stop watching Gait" }).click();
  await expect(ghosts).toHaveCount(2);
});

test.describe(() => {
  test.use({ webgl: false });

  test("a motion warning leads to its moment and its clip, and goes once that is fixed", async ({ page, editor }) => {
    const user = new Gestures(page);
    const document = JSON.parse(readFileSync(SAMPLE_GRAPH, "utf8"));
    document.clips.Wave.trim = { end: 0.3 };
    await user.openFile("cut.animgraph.json", JSON.stringify(document));
    await expect.poll(async () => (await editor.document()).clips.Wave.trim).toEqual({ end: 0.3 });
    await editor.ready();
    await editor.step(45);
    await page.getByRole("button", { name: "1 motion warning" }).click();
    // 0.3 s are 18 frames.
    const warning = page.getByRole("button", { name: /^Open loop .*"Wave" starts over.*frame 1[89] · 2 times/ });
    await warning.click();
    await expect(user.node("Wave")).toHaveClass(/selected/);
    await expect(page.getByRole("timer", { name: "Time played" })).toContainText(/0\.3[02]/);
    await page.getByRole("tab", { name: "Problems" }).click();
    await expect(page.getByText("No problems.")).toBeVisible();

    await page.getByRole("tab", { name: "Checks" }).click();
    await page.getByRole("button", { name: "Open clip" }).click();
    await user.inspector.getByRole("checkbox", { name: "Close loop" }).click();
    await page.getByRole("button", { name: "Back to the graph" }).click();
    await editor.step(90);
    await expect(page.getByText("No sliding foot, pop or open loop")).toBeVisible();
  });
});
