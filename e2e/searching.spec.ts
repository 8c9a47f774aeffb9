import { expect } from "./support/fixtures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

test("Enter takes the exact match, and else a name that starts with the text", async ({ editor, user }) => {
  const names = ["Crouch_Idle_Loop", "Idle_Loop_Tired", "Idle_Loop", "A_Walk", "Slow_Jog", "Jog_Fwd"];
  const clips = Object.fromEntries(names.map((name) => [name, { animation: "Idle" }]));
  await user.openFile("clips.animgraph.json", JSON.stringify({ ...walkToRun(), clips }));
  await expect.poll(async () => (await editor.document()).clips).toEqual(clips);
  await user.title("run").click();
  // Walk is in a later group than A_Walk, among the character's animations.
  for (const typed of ["Idle_Loop", "walk", "jog"]) {
    await user.inspector.getByRole("button", { name: "Add clip" }).click();
    await user.search("Search clips", typed);
  }
  const listed = (await editor.document()).root.nodes.run.attributes.clips.map(({ clip }) => clip);
  expect(listed).toEqual(["Run", "Idle_Loop", "Walk", "Jog_Fwd"]);
});

test("nodes are found by the terms of other tools", async ({ page, user }) => {
  for (const [typed, first] of [
    ["blendspace", "Blend Space 1D"],
    ["layer", "Blend Two"],
    ["avatar mask", "Pose Mask"],
    ["aim", "LookAt"],
    ["lerp", "Blend Two"],
    ["two bone", "TwoLink IK"],
    ["animation", "Motion"],
    ["transform", "Transform"],
  ]) {
    await user.palette.getByRole("searchbox").fill(typed);
    await expect(user.palette.getByRole("tabpanel").getByRole("button").first()).toHaveAccessibleName(first);
  }
  await user.deselect();
  await page.keyboard.press("Shift+A");
  await user.search("Add a node", "montage");
  await expect(user.node("Slot")).toBeVisible();
});
