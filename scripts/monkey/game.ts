import { equal } from "node:assert/strict";
import type { BrowserContext, Page } from "@playwright/test";
import { build, type Plugin, type Rolldown } from "vite";
import type { Hands } from "./hands.ts";

const GAME_PATH = "/game/";
const LINK = '[aria-label="Live link"]';
const LIVE = `${LINK}[data-status=live]`;
const RETURN_SECONDS = 20;

/** Builds the game, and serves it beside the editor: on one origin, the live link needs no server. */
export async function serveGame(): Promise<Plugin> {
  const { output } = (await build({
    configFile: false,
    logLevel: "warn",
    base: GAME_PATH,
    publicDir: false,
    resolve: { tsconfigPaths: true },
    build: { write: false, rolldownOptions: { input: "scripts/monkey/game-page.ts" } },
  })) as Rolldown.RolldownOutput;
  const page = `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${output[0].fileName}"></script>`;
  const files = new Map(output.map((file) => [`/${file.fileName}`, file.type === "chunk" ? file.code : file.source]));
  return {
    name: "serve-game",
    configurePreviewServer({ middlewares }) {
      middlewares.use(GAME_PATH, ({ url = "/" }, response) => {
        response.setHeader("content-type", url === "/" ? "text/html" : "text/javascript");
        response.end(url === "/" ? page : files.get(url));
      });
    },
  };
}

const games = new WeakMap<BrowserContext, Page>();

async function startGame(editor: Page) {
  const context = editor.context();
  const game = games.get(context) ?? (await context.newPage());
  games.set(context, game);
  await game.goto(new URL(GAME_PATH, editor.url()).href);
  await game.waitForFunction(() => document.title === "Playing");
  await editor.bringToFront();
}

export async function attachToGame(hands: Hands): Promise<void> {
  const { page } = hands;
  if (!games.has(page.context())) await startGame(page);
  if (!(await hands.click('header [aria-label^="Attach to a Game"]'))) return;
  hands.log.push("attach to the game");
  await page.getByRole("dialog").getByRole("button", { name: "Character 1" }).click();
  await page.locator(`${LINK}:not([data-status=loading])`).waitFor();
}

/** The editor must come back to the game by itself, with its edits and their history. */
export async function reloadGame({ page, log }: Hands): Promise<void> {
  const game = games.get(page.context());
  if (!game || !(await page.locator(LIVE).count())) return;
  log.push("reload the game");
  const work = () =>
    page.evaluate(() =>
      JSON.stringify([
        window.animgraph!.document(),
        document.querySelector("header [aria-label=Undo]:enabled") !== null,
      ]),
    );
  const before = await work();
  // In two halves, so that the former link cannot pass for the new one.
  await game.goto("about:blank");
  await page.locator(LIVE).waitFor({ state: "detached" });
  await startGame(page);
  await page
    .locator(LIVE)
    .waitFor({ timeout: RETURN_SECONDS * 1000 })
    .catch((cause: unknown) => {
      throw new Error("The editor did not attach to the reloaded game.", { cause });
    });
  equal(await work(), before, "Reloading the game changed the graph or its history.");
}

/** Detaches, and closes the game. */
export async function leaveGame(page: Page): Promise<void> {
  const detach = page.locator(LINK).getByRole("button", { name: "Detach" });
  if (await detach.count()) await detach.click();
  await games.get(page.context())?.close();
  games.delete(page.context());
}
