import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import type { Page } from "@playwright/test";
import { test } from "./support/examples.ts";
import { Editor, expect, MANNEQUIN } from "./support/fixtures.ts";
import { attach, EDITS_SENT, nextAnswer, openEditor, startGame } from "./support/link.ts";
import { MachineGestures } from "./support/machine-gestures.ts";
import { TransitionGestures } from "./support/transition-gestures.ts";

const exact = true;
const TAILED = MANNEQUIN.replace("mannequin.glb", "mannequin-tailed.glb");
const [QUICK_JUMP, SLOW_JUMP] = ["Air/Jump", "Ground → Air/Jump"];

test.slow(true, "The examples' server may first have to bundle the editor's libraries.");

const undo = (page: Page) => page.getByLabel("Undo", { exact }).click();

async function openThirdPerson(page: Page) {
  const opened = await openEditor(page, "/editor/");
  await opened.user.menu("Samples", "Third Person");
  await expect(opened.user.node("Ground")).toBeVisible();
  return opened;
}

async function rename(page: Page, name: string) {
  await page.keyboard.press("F2");
  await expect(page.locator("input:focus")).toBeVisible();
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

test("edits and their history outlast a reload of the game, and a detach", async ({ page, context }) => {
  const { editor, user, bar } = await openThirdPerson(page);
  const inspector = new TransitionGestures(page);
  const duration = inspector.inspector.getByRole("spinbutton", { name: "Duration", exact });
  const game = await startGame(context);
  await game.step(10);
  await attach(page);
  await user.selectTransition("Ground", "Air");
  await inspector.setDuration(0.55);
  await expect(bar).toContainText(EDITS_SENT);
  expect(await game.jump()).toBe(SLOW_JUMP);

  await test.step("the reloaded game is attached by itself, and gets the edit", async () => {
    await game.reload();
    await game.step(7);
    await expect(page.getByRole("slider", { name: "Recorded frame" })).toHaveAttribute("aria-valuenow", "7");
    await expect(bar).toContainText(EDITS_SENT);
    expect(await game.jump()).toBe(SLOW_JUMP);
  });

  await test.step("an edit made while detached is sent, with the transition selected all along", async () => {
    await bar.getByRole("button", { name: "Detach" }).click();
    await inspector.setDuration(0.1);
    await attach(page);
    await expect(bar).toContainText(EDITS_SENT);
    expect(await game.jump()).toBe(QUICK_JUMP);
  });

  await test.step("a frame of an earlier graph can be inspected", async () => {
    const timeline = page.getByRole("slider", { name: "Recorded frame" });
    await expect(timeline).toHaveAttribute("aria-valuenow", "243");
    await timeline.press("Home");
    await user.selectTransition("Ground", "Crouch");
    await user.selectTransition("Ground", "Air");
    await expect(duration).toHaveValue("0.1");
  });

  await undo(page);
  await expect(duration).toHaveValue("0.55");
  await undo(page);
  await expect(duration).toHaveValue("0.15");

  await test.step("an editor that was itself reloaded sends its edits to a reloaded game", async () => {
    const applied = await nextAnswer(game.page, "applied");
    await inspector.setDuration(0.5);
    await expect(page.getByText("Saved in browser")).toBeVisible();
    await applied();
    await editor.open("/editor/");
    await attach(page);
    await game.reload();
    await expect(bar).toContainText(EDITS_SENT);
    expect(await game.jump()).toBe(SLOW_JUMP);
  });
});

test("the game's graph and the user's own each keep their history as they change places", async ({ page, context }) => {
  const { editor, user, bar } = await openEditor(page, "/editor/");
  const inspector = new TransitionGestures(page);
  const own = await editor.document();
  await inspector.setNumber("Scale", 2);
  const game = await startGame(context);
  await attach(page);
  await user.selectTransition("Ground", "Air");
  await inspector.setDuration(0.55);
  await bar.getByRole("button", { name: "Detach" }).click();
  await expect(user.node("Ground")).toBeHidden();
  await undo(page);
  expect(await editor.document()).toEqual(own);

  await game.reload();
  await attach(page);
  await expect(bar).toContainText(EDITS_SENT);
  expect(await game.jump()).toBe(SLOW_JUMP);
  await undo(page);
  expect((await editor.document()).root.transitions[1].duration).toBe(0.15);
});

test("a game whose file differs from the open one costs the user no edit", async ({ page, context }) => {
  const { editor, user, bar } = await openThirdPerson(page);
  const fadeTime = async () => (await editor.document()).root.transitions[1].duration;
  const file = await editor.document();
  await user.selectTransition("Ground", "Air");
  await new TransitionGestures(page).setDuration(0.55);
  file.root.transitions[1].duration = 0.2;
  await context.route("**/public/samples/third-person.animgraph.json", (route) => route.fulfill({ json: file }));
  const game = await startGame(context);
  await attach(page);
  expect(await fadeTime()).toBe(0.2);
  await page.getByRole("button", { name: "Play mine in the game" }).click();
  await expect(bar).toContainText(EDITS_SENT);
  expect(await game.jump()).toBe(SLOW_JUMP);

  await game.page.goto("about:blank");
  await expect(bar).toContainText("Game closed");
  file.root.transitions[1].duration = 0.1;
  await game.reload();
  await expect(page.getByText("The game reloaded third-person.animgraph.json")).toBeVisible();
  expect(await fadeTime()).toBe(0.1);
  await undo(page);
  await expect(bar).toContainText(EDITS_SENT);
  expect(await game.jump()).toBe(SLOW_JUMP);
});

test("an edit that would break the game's code is held back", async ({ page, context }) => {
  const { user, bar } = await openThirdPerson(page);
  const game = await startGame(context);
  await game.step(10);
  await attach(page);

  await test.step("a parameter that the game sets", async () => {
    await user.parameters.getByRole("button", { name: "crouch", exact }).click();
    await rename(page, "duck");
    await expect(bar).toContainText('It uses the parameter "crouch", which the edited graph lacks');
    await game.step(5);
    await undo(page);
    await expect(bar).not.toContainText("Edits not sent");
  });

  await test.step("a state that it asks about, which keeps later edits back until it is undone", async () => {
    await user.title("Air").click();
    await rename(page, "Sky");
    await expect(bar).toContainText('It uses the state "Air" and the state "Air/Jump", which');
    await user.selectTransition("Ground", "Sky");
    await new TransitionGestures(page).setDuration(0.55);
    expect(await game.jump()).toBe(QUICK_JUMP);
    await user.title("Sky").click();
    await rename(page, "Air");
    await expect(bar).toContainText(EDITS_SENT);
    expect(await game.jump()).toBe(SLOW_JUMP);
  });

  await test.step("a trigger that it sets for the first time after the edit", async () => {
    await game.step(100);
    const applied = await nextAnswer(game.page, "applied");
    await user.parameters.getByRole("button", { name: "hit", exact }).click();
    await rename(page, "ouch");
    await applied();
    await game.page.keyboard.press("h");
    await game.step(20);
    await expect(game.state).toHaveText("Hit");
    await expect(bar).toContainText('It uses the parameter "hit"');
  });
});

test("the bar tells when frames stop, and nothing ends the link without a word", async ({ page, context }) => {
  const { user, bar } = await openThirdPerson(page);
  const game = await startGame(context);
  await game.step(10);
  await attach(page);
  await expect(bar).toContainText("No frames");
  await expect.poll(() => game.step(1).then(() => bar.textContent())).toContain("Live");

  await test.step("Play This State moves the game's character, also during a fade", async () => {
    const done = await nextAnswer(game.page, "done");
    await user.title("Crouch").click();
    await page.keyboard.press("j");
    await done();
    await game.step(1);
    await expect(game.state).toHaveText("Ground → Crouch");
    const doneAgain = await nextAnswer(game.page, "done");
    await page.keyboard.press("j");
    await doneAgain();
    await game.step(1);
    // Crouch starts again at once, and its own transition leads back, since the game is not crouching.
    await expect(game.state).toHaveText("Crouch → Ground");
  });

  await test.step("a test takes the game's place", async () => {
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save as a test" }).click();
    const path = test.info().outputPath((await download).suggestedFilename());
    await (await download).saveAs(path);
    await user.dropFiles(path);
    await expect(bar).toContainText("A test or a replay took the game's place.");
    await bar.getByRole("button", { name: "Attach Again" }).click();
    await expect(bar).toContainText(/Live|No frames/);
  });

  await user.menu("File", "New Graph");
  await expect(page.getByText("Another project was opened, so edits no longer go to")).toBeVisible();
  await expect(bar).toBeHidden();
});

test("Events and Cost are those of the attached character", async ({ page, context }) => {
  await openThirdPerson(page);
  const game = await startGame(context);
  await game.step(10);
  await attach(page);
  await game.page.keyboard.down("c");
  await game.step(60);
  await page.getByRole("tab", { name: "Events" }).click();
  await expect(page.getByRole("table", { name: "Events" })).toContainText("Crouch (entered)");
  await page.getByRole("tab", { name: "Cost" }).click();
  await expect(
    page.getByRole("region", { name: "Cost" }).getByRole("button", { name: "Crouch › Sneak" }),
  ).toBeVisible();
});

test("a reload of the game keeps an edit that it could not take", async ({ page, context }) => {
  const { editor, bar } = await openThirdPerson(page);
  const game = await startGame(context);
  await game.step(10);
  await attach(page);
  await editor.dropFiles(TAILED);
  await expect(bar).toContainText("cannot change its character");
  const edited = await editor.document();
  await game.reload();
  await game.step(7);
  await expect(page.getByRole("slider", { name: "Recorded frame" })).toHaveAttribute("aria-valuenow", "7");
  expect(await editor.document()).toEqual(edited);
  await undo(page);
  await expect(bar).not.toContainText("not sent");
});

test("a game's graph that was given another character outlasts a detach and a reload", async ({ page, context }) => {
  const { editor, user, bar } = await openEditor(page, "/editor/");
  const game = await startGame(context);
  await game.step(10);
  await attach(page);
  async function detachAndAttach() {
    await bar.getByRole("button", { name: "Detach" }).click();
    await expect(user.node("Ground")).toBeHidden();
    await attach(page);
    await expect(user.node("Ground")).toBeVisible();
    await page.requestGC();
  }
  await new TransitionGestures(page).setNumber("Scale", 2);
  await detachAndAttach();
  // With no clips of its own, it leaves the game's character in the project, and out of the undo history.
  const [body, path] = [await new NodeIO().read(TAILED), test.info().outputPath("body.glb")];
  for (const animation of body.getRoot().listAnimations()) animation.dispose();
  await new NodeIO().write(path, body);
  await editor.dropFiles(path);
  await expect(bar).toContainText("cannot change its character");
  const edited = await editor.document();
  await detachAndAttach();
  await detachAndAttach();
  await game.reload();
  await game.step(7);
  await expect(page.getByRole("slider", { name: "Recorded frame" })).toHaveAttribute("aria-valuenow", "7");
  expect(await editor.document()).toEqual(edited);
});

test("the viewport shows the game's character while attached, and the project's afterwards", async ({
  page,
  context,
}) => {
  const editor = new Editor(page);
  const bar = page.getByRole("region", { name: "Live link" });
  async function expectShown(path: string, fileName: string) {
    await expect(page.locator(".viewport-caption-name")).toHaveText(fileName);
    await page.evaluate(() => window.animgraph!.ready());
    const shown = await page.evaluate(() => window.animgraph!.joints().map(({ name }) => name));
    const [skin] = (await new NodeIO().read(path)).getRoot().listSkins();
    expect(shown).toEqual(expect.arrayContaining(skin!.listJoints().map((joint) => joint.getName())));
    await expect(page.locator(".viewport-message")).toHaveCount(0);
  }
  await editor.open("/editor/");
  await new MachineGestures(page).menu("Samples", "Third Person");
  const game = await startGame(context);
  await game.step(10);
  await attach(page);
  await editor.dropFiles(TAILED);
  await expect(bar).toContainText("cannot change its character");
  await expectShown(MANNEQUIN, "mannequin.glb");
  const clips = (await new NodeIO().read(MANNEQUIN)).getRoot().listAnimations();
  await expect(page.locator(".viewport-caption")).toContainText(`· ${clips.length} clips`);
  await bar.getByRole("button", { name: "Detach" }).click();
  await expectShown(TAILED, "mannequin-tailed.glb");
});

test("a game that plays a packed graph is named as such, and the open graph stays", async ({ page, context }, info) => {
  const folder = info.outputPath("packed");
  const graph = "public/samples/third-person.animgraph.json";
  execFileSync(process.execPath, ["dist/cli/main.js", "pack", graph, "--out", folder]);
  const { editor } = await openThirdPerson(page);
  const before = await editor.document();
  for (const name of readdirSync(folder))
    await context.route(`**/${name}`, (route) => route.fulfill({ path: `${folder}/${name}` }));
  const game = await startGame(context);
  await game.step(10);
  await page.getByRole("button", { name: "Attach to a Game…" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Character 1" }).click();
  await expect(page.getByRole("region", { name: "Live link" })).toContainText("is packed for a game");
  expect(await editor.document()).toEqual(before);
  expect(await game.jump()).toBe(QUICK_JUMP);
});
