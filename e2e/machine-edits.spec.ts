import { evalStates } from "./support/eval.ts";
import { expect, MANNEQUIN, test } from "./support/fixtures.ts";
import { MachineGestures } from "./support/machine-gestures.ts";
import { expectSoundJoints } from "./support/sound-joints.ts";
import { TransitionGestures } from "./support/transition-gestures.ts";

test.use({ webgl: false });

const statesOf = (page) => page.evaluate(() => window.animgraph!.states());

async function openThirdPerson(page) {
  const user = new MachineGestures(page);
  await user.menu("Samples", "Third Person");
  await user.node("Ground").waitFor();
  return user;
}

test("idle, move and jump, built with gestures and played by keyboard, pass through the same states in Node", async ({
  page,
  editor,
}) => {
  const [user, transition] = [new MachineGestures(page), new TransitionGestures(page)];
  await user.menu("File", "New State Machine");
  const [marker, hint] = [user.node("Any State"), user.canvas.getByText("to make the first state")];
  await expect(marker).toBeVisible();
  expect((await user.centreOf(hint)).y - (await user.centreOf(marker)).y).toBeGreaterThan(60);
  const corner = await user.centreOf(marker);
  await user.addNode("Sources", "Blend Tree", [0.5, 0.5]);
  await user.node("Blend Tree").dblclick();
  await page.getByRole("button", { name: "Root", exact: true }).click();
  await user.node("Blend Tree").hover();
  expect(await user.centreOf(marker)).toEqual(corner);
  await page.keyboard.press("ControlOrMeta+z");
  for (const [name, clip, x, y] of [
    ["idle", "Idle", 0.25, 0.35],
    ["move", "Walk", 0.75, 0.35],
    ["jump", "Jump", 0.5, 0.7],
  ] as const) {
    await user.addNode("Sources", "Motion", [x, y]);
    await user.addClip(clip);
    await user.type(user.inspector.getByRole("textbox", { name: "Node name" }), name);
  }
  for (const [type, name, key] of [
    ["Float", "speed", "w"],
    ["Trigger", "leap", "Space"],
  ] as const) {
    await user.addParameter(type, name);
    await user.parameters.getByRole("button", { name: "Bind a key" }).click();
    await page.keyboard.press(key);
  }
  await user.makeTransition("idle", "move");
  await transition.addCondition("speed", ">", 0.1);
  await user.makeTransition("move", "idle");
  await transition.addCondition("speed", "≤", 0.1);
  await user.makeTransition("move", "jump");
  await transition.addCondition("leap");
  await user.makeTransition("jump", "idle");
  await expect(user.problems).toContainText("No problems");

  await editor.restart();
  const { x, y } = await user.centreOf(page.getByRole("region", { name: "Controls" }));
  await page.mouse.click(x, y);
  const play = (frames: number) =>
    page.evaluate(
      (length) => Array.from({ length }, () => (window.animgraph!.step(), window.animgraph!.states())),
      frames,
    );
  const played = await play(10);
  await page.keyboard.down("w");
  played.push(...(await play(30)));
  await page.keyboard.press("Space");
  played.push(...(await play(10)));
  await page.keyboard.up("w");
  played.push(...(await play(100)));

  const current = played.map(([state]) => state);
  expect(current.filter((state, frame) => state !== current[frame - 1])).toEqual(["idle", "move", "jump", "idle"]);
  const { path } = await user.exportJson();
  expect(evalStates(path, MANNEQUIN, 150, ["speed=1@11", "leap=true@41", "speed=0@51"])).toEqual(played);
});

test("U2: removing a condition is one undo step, and outlasts a reload", async ({ page, editor }) => {
  const user = await openThirdPerson(page);
  const before = await editor.document();
  await user.parameters.getByRole("button", { name: "Settings of jump" }).click();
  await user.parameters.getByRole("button", { name: "Show uses of jump" }).click();
  await page.getByRole("menuitem", { name: "Ground → Air" }).click();
  await user.inspector.getByRole("button", { name: /Remove condition 1/i }).click();
  const after = await editor.document();
  expect(after.root.transitions[1].conditions).toEqual([{ type: "parameter", parameter: "grounded" }]);
  await page.keyboard.press("ControlOrMeta+z");
  expect(await editor.document()).toEqual(before);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(page.getByText("Saved in browser")).toBeVisible();
  await page.reload();
  await user.node("Ground").waitFor();
  expect(await editor.document()).toEqual(after);
});

test("U5: converting a state, moving an end and deleting a transition are one undo step each", async ({
  page,
  editor,
}) => {
  const user = await openThirdPerson(page);
  const before = await editor.document();
  const { transitions } = before.root;
  await user.title("Hit").click();
  await page.keyboard.press("ControlOrMeta+g");
  await user.selectTransition("Hit", "Ground");
  await user.moveTransitionEnd("to", "Crouch");
  expect((await editor.document()).root).toMatchObject({
    nodes: { Hit: { type: "blend-tree", nodes: { Motion: before.root.nodes.Hit } } },
    transitions: transitions.with(6, { ...transitions[6], to: "Crouch" }),
  });
  await page.keyboard.press("Delete");
  expect((await editor.document()).root.transitions).toEqual(transitions.slice(0, 6));
  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  expect(await editor.document()).toEqual(before);
});

test.describe(() => {
  test.use({ webgl: "undrawn" });

  test("U3: playback survives losing its root joint, its output and its active state, and recovers", async ({
    page,
    editor,
  }) => {
    const user = await openThirdPerson(page);
    const before = await editor.document();
    async function playOn() {
      await editor.step(5);
      expectSoundJoints(await editor.joints());
    }
    await editor.ready();
    await editor.setParameter("moveY", 2);
    await playOn();
    await user.choose(user.inspector.getByRole("combobox", { name: "Root motion joint" }), "None");
    await playOn();

    await user.title("Ground").dblclick();
    await user.pin("Output", "Input Pose", "input").click({ modifiers: ["Alt"] });
    await playOn();
    await expect(user.problems).toContainText("Output");
    await page.keyboard.press("Backspace");
    await user.title("Ground").click();
    await page.keyboard.press("Delete");
    await playOn();
    expect(await statesOf(page)).toEqual([expect.not.stringContaining("Ground")]);

    for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
    expect(await editor.document()).toEqual(before);
    await expect(user.problems).toContainText("No problems");
    await editor.step(180);
    await playOn();
    expect(await statesOf(page)).toEqual(["Ground"]);
  });
});
