import type { BrowserContext, Page } from "@playwright/test";
import { reading } from "./examples.ts";
import { Editor, expect, refuseWebGl } from "./fixtures.ts";
import { MachineGestures } from "./machine-gestures.ts";

/** A game that is stepped by hand stands still between steps, and the bar may have noticed. */
export const EDITS_SENT = /The game plays your edits|It has your edits/;

/** Playwright's clock is one for all tabs. This steps the game's alone, by 60ths of a second, and draws nothing. */
function stepByHand() {
  let now = 0;
  const waiting: FrameRequestCallback[] = [];
  performance.now = () => now;
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  Object.assign(WebGL2RenderingContext.prototype, { clear() {}, drawArrays() {}, drawElements() {} });
  Reflect.set(globalThis, "step", (frames: number) => {
    for (let frame = 0; frame < frames; frame++) {
      now += 1000 / 60;
      for (const callback of waiting.splice(0)) callback(now);
    }
  });
}

export async function startGame(context: BrowserContext, line?: string) {
  const page = await context.newPage();
  await page.setViewportSize({ width: 300, height: 300 });
  await page.addInitScript(stepByHand);
  if (line) {
    await page.route("**/babylon/main.ts", async (route) => {
      const code = await (await route.fetch()).text();
      await route.fulfill({ contentType: "text/javascript", body: code.replace("linkToEditor();", line) });
    });
  }
  async function load() {
    await page.goto("/examples/babylon/");
    await page.locator("body[aria-busy=false]").waitFor({ state: "attached" });
  }
  await load();
  const [state, step] = [reading(page, "State"), (frames: number) => page.evaluate(`step(${frames})`)];
  /** The game's states 0.3 s into a jump: after a fade of 0.15 s, and within one of 0.5 s. */
  async function jump() {
    await step(100);
    await expect(state).toHaveText("Ground");
    await page.keyboard.press("Space");
    await step(18);
    return state.textContent();
  }
  return { page, state, step, jump, reload: load };
}

/** The example needs WebGL, and the editor is much faster without. */
export async function openEditor(page: Page, address: string) {
  await page.addInitScript(refuseWebGl);
  const editor = new Editor(page);
  await editor.open(address);
  return { editor, user: new MachineGestures(page), bar: page.getByRole("region", { name: "Live link" }) };
}

export async function attach(page: Page) {
  await page.getByRole("button", { name: "Attach to a Game…" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Character 1" }).click();
  await expect(page.getByRole("region", { name: "Live link" })).toContainText(/Live|No frames/);
  await page.getByRole("tab", { name: "Timeline" }).click();
  await page.getByRole("button", { name: "Frame Selection or All" }).click();
}

/** Starts to listen for the game's next answer of a type, and returns the way to wait for it. */
export async function nextAnswer(game: Page, type: string) {
  await game.evaluate((mark) => {
    const channel = new BroadcastChannel("animgraph.link.to-editor");
    const answered = new Promise((done) => {
      channel.onmessage = ({ data }) => data.includes(mark) && done(channel.close());
    });
    Reflect.set(globalThis, "answered", answered);
  }, `"type":"${type}"`);
  return () => game.evaluate("answered");
}
