import { expect, MANNEQUIN, SAMPLE_GRAPH, test as sampleTest, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { expectSoundJoints } from "./support/sound-joints.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: "undrawn" });

function fileWith(name: string, nodes: object) {
  const graph = walkToRun();
  return writeTestFile(
    name,
    JSON.stringify({ ...graph, root: { ...graph.root, nodes: { ...graph.root.nodes, ...nodes } } }),
  );
}

sampleTest("F2 renames a node, a parameter, a mask and a clip, and the poses stay", async ({ page, editor }) => {
  const user = new Gestures(page);
  async function rename(name: string) {
    await page.keyboard.press("F2");
    await expect(page.locator("input:focus")).toBeVisible();
    await page.keyboard.type(name);
    await page.keyboard.press("Enter");
  }
  await user.setNumber(user.parameters, "speed", 2.5);
  await user.parameters.getByRole("button", { name: "speed", exact: true }).click();
  await rename("pace");
  await expect(user.parameters.getByRole("button", { name: "pace", exact: true })).toBeFocused();
  await expect(user.parameters.getByRole("spinbutton", { name: "pace" })).toHaveValue("2.5");
  await user.title("Still Arm").click();
  await rename("Rest");
  await user.inspector.getByRole("button", { name: "Joints of Mask" }).click();
  await rename("arm");
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("region", { name: "Clips" }).getByRole("button", { name: "Idle", exact: true }).click();
  await rename("Stand");
  await user.deselect();

  const { text, document } = await user.exportJson();
  expect(document.root.nodes.Rest.attributes.mask).toBe("arm");
  expect(document.clips.Wave.additive.clip).toBe("Stand");
  await user.openFile("renamed.animgraph.json", text);
  await expect(page.getByText("renamed.animgraph.json").first()).toBeVisible();
  await editor.ready();
  await editor.setParameter("pace", 0.7);
  await editor.restart();
  await editor.step(20);
  await editor.expectJointsOf(SAMPLE_GRAPH, { frames: 20, set: { speed: 0.7 } });
});

test("a node previews alone with live parameters, and M takes effect without a restart", async ({
  page,
  editor,
  user,
}) => {
  const blended = fileWith("blended.json", {});
  const walking = fileWith("walking.json", { output: { type: "final-output", inputs: { pose: "walk.pose" } } });
  await user.wire(["walk", "Output Pose"], ["output", "Input Pose"]);
  await user.title("blend").click();
  await page.keyboard.press("p");
  await user.setNumber(user.parameters, "mix", 0.8);
  await editor.step(10);
  // An edit in the middle of the preview.
  await user.title("run").click();
  await user.type(user.inspector.getByRole("textbox").first(), "sprint");
  await editor.step(10);
  await editor.expectJointsOf(blended, { character: MANNEQUIN, frames: 20, set: { mix: 0.8 } });
  await page.getByRole("button", { name: "Back to the graph" }).click();
  await expect(user.parameters.getByRole("spinbutton", { name: "mix" })).toHaveValue("0.8");

  await user.wire(["blend", "Output Pose"], ["output", "Input Pose"]);
  await user.setNumber(user.parameters, "mix", 0);
  await editor.restart();
  await editor.step(10);
  await user.title("sprint").click();
  await page.keyboard.press("m");
  expect((await editor.document()).root.nodes.sprint.disabled).toBe(true);
  await editor.step(10);
  await editor.expectJointsOf(walking, { character: MANNEQUIN, frames: 20 });
  await page.keyboard.press("m");
  expect((await editor.document()).root.nodes.sprint.disabled).toBeUndefined();
});

sampleTest(
  "playback survives losing its root joint, a source and its output, and recovers",
  async ({ page, editor }) => {
    const user = new Gestures(page);
    const opened = await editor.document();
    async function expectToPlayOn() {
      await editor.step(3);
      expectSoundJoints(await editor.joints());
    }
    await editor.step(10);
    await user.choose(user.inspector.getByRole("combobox", { name: "Root motion joint" }), "None");
    await expectToPlayOn();
    await user.title("Gait").click();
    await page.keyboard.press("Delete");
    await expectToPlayOn();
    // A blend with one pose is valid, so only the output is a problem to name.
    await user.pin("Output", "Input Pose", "input").click({ modifiers: ["Alt"] });
    await expectToPlayOn();
    await expect(user.problems).toContainText("Output");

    for (let step = 0; step < 3; step++) {
      await page.keyboard.press("ControlOrMeta+z");
      await expectToPlayOn();
    }
    expect(await editor.document()).toEqual(opened);
    await editor.expectToPlayAs(SAMPLE_GRAPH, { frames: 20 });
  },
);
