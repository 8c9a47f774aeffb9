import { readFileSync } from "node:fs";
import { Sandbox } from "../src/cli/testing/edit-server.ts";
import { test } from "./support/examples.ts";
import { expect, MANNEQUIN } from "./support/fixtures.ts";
import { attach, EDITS_SENT, nextAnswer, openEditor, startGame } from "./support/link.ts";
import { TransitionGestures } from "./support/transition-gestures.ts";

const exact = true;
const GRAPH = "third-person.animgraph.json";

test("the editor explains a game's blocked jump, edits it as it runs, and outlasts it", async ({ page, context }) => {
  test.slow(true, "The examples' server may first have to bundle the editor's libraries.");
  const { editor, user, bar } = await openEditor(page, "/editor/");
  const inspector = new TransitionGestures(page);
  await inspector.setNumber("Scale", 2);
  const own = await editor.document();
  const game = await startGame(context);
  await game.step(30);
  await attach(page);
  const timeline = page.getByRole("slider", { name: "Recorded frame" });
  const grounded = page.getByRole("checkbox", { name: "grounded", exact });
  await expect(timeline).toHaveAttribute("aria-valuenow", "30");

  /** Waits for the game's answer, so that its next frame is the first with the new value. */
  async function setGrounded(value: boolean) {
    const done = await nextAnswer(game.page, "done");
    await expect(grounded).toBeChecked({ checked: !value });
    await grounded.click();
    await done();
  }

  await test.step("scrubbing back tells that grounded blocked the jump", async () => {
    await setGrounded(false);
    await game.page.keyboard.press("Space");
    await game.step(20);
    await expect(timeline).toHaveAttribute("aria-valuenow", "50");
    await timeline.press("Shift+ArrowLeft");
    await timeline.press("Shift+ArrowLeft");
    await expect(grounded).toBeChecked();
    await timeline.press("ArrowRight");
    await user.selectTransition("Ground", "Air");
    const why = page.getByRole("region", { name: "Why it didn’t fire" });
    await expect(why).toContainText("Frame 31");
    const marked = (mark: string) => why.getByRole("listitem").filter({ has: page.getByLabel(mark) });
    await expect(marked("Passed")).toHaveText('the trigger "jump" is set');
    await expect(marked("Failed")).toHaveText('"grounded" is false, and must be true');
    await page.getByRole("button", { name: "Back to live" }).first().click();
    await setGrounded(true);
  });

  await test.step("a transition's new time shows in the game", async () => {
    expect(await game.jump()).toBe("Air/Jump");
    await inspector.setDuration(0.5);
    await expect(bar).toContainText(EDITS_SENT);
    expect(await game.jump()).toBe("Ground → Air/Jump");
  });

  await test.step("a graph with errors stays here", async () => {
    await user.parameters.getByRole("button", { name: "Settings of crouch" }).click();
    await user.parameters.getByRole("button", { name: "Delete crouch" }).click();
    await expect(bar).toContainText("Edits not sent: the graph has errors");
    await page.getByLabel("Undo", { exact }).click();
    await expect(bar).toContainText(EDITS_SENT);
  });

  await test.step("a malformed message and a closed game lose nothing", async () => {
    const edited = await editor.document();
    await game.page.evaluate(() => new BroadcastChannel("animgraph.link.to-editor").postMessage("<b>{"));
    await expect(page.getByRole("alert")).toContainText("A message on the live link was ignored: it is not JSON.");
    await game.step(4);
    await expect(timeline).toHaveAttribute("aria-valuenow", "290");
    await game.page.close({ runBeforeUnload: true });
    await expect(bar).toContainText("Game closed");
    await timeline.press("Shift+ArrowLeft");
    await expect(timeline).toHaveAttribute("aria-valuenow", "280");
    expect(await editor.document()).toEqual(edited);
  });

  await bar.getByRole("button", { name: "Detach" }).click();
  await expect(bar).toBeHidden();
  await expect.poll(() => editor.document()).toEqual(own);
  await user.menu("File", "Recent Projects…");
  await expect(page.getByRole("dialog")).toContainText(GRAPH);
});

test("a game on another port links through animgraph edit, whose graph stays open", async ({
  page,
  context,
  ownOrigins,
}) => {
  const box = new Sandbox();
  try {
    box.write({ [GRAPH]: readFileSync(`public/samples/${GRAPH}`), "mannequin.glb": readFileSync(MANNEQUIN) });
    const { address, stdout } = await box.edit(`${GRAPH} --port 0`);
    ownOrigins.add(address.origin);
    const { user, bar } = await openEditor(page, address.href);
    const line = /linkToEditor.*/.exec(stdout)![0];
    const game = await startGame(context, line.replace("{", '{ name: "<i>Quest</i>",'));
    await game.step(10);
    await attach(page);
    await expect(bar).toContainText("Character 1 in <i>Quest</i>");
    await expect(page.getByRole("slider", { name: "Recorded frame" })).toHaveAttribute("aria-valuenow", "10");
    await user.selectTransition("Ground", "Air");
    await new TransitionGestures(page).setDuration(0.5);
    await expect(bar).toContainText(EDITS_SENT);
    await page.keyboard.press("ControlOrMeta+s");
    await expect.poll(() => JSON.parse(readFileSync(box.path(GRAPH), "utf8")).root.transitions[1].duration).toBe(0.5);
    await game.page.close({ runBeforeUnload: true });
    await expect(bar).toContainText("Game closed");
  } finally {
    // The page would log the loss of its server.
    await page.close();
    await box.dispose();
  }
});
