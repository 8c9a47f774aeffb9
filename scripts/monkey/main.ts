// Uses the built editor at random, and checks that nothing breaks: `npm run monkey`. See docs/automation.md.
import { randomInt } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { InvalidArgumentError, program } from "commander";
import { preview } from "vite";
import { launchOptions } from "../chromium.mjs";
import { Dice } from "./dice.ts";
import { leaveGame, serveGame } from "./game.ts";
import { FEWEST_MEASUREMENTS, keptGrowing, measureUsage, type Usage } from "./growth.ts";
import { Hands } from "./hands.ts";
import { checkExport, checkStorage, checkUndo, type Work } from "./nothing-lost.ts";
import { playRound } from "./round.ts";
import { answered, calmDown, chooseFromMenu, look, openTab } from "./tab.ts";
import { Tally } from "./tally.ts";
import { watchedContext } from "./watched-context.ts";

const RESULTS = "test-results/monkey";
const GESTURES_SHOWN = 25;
const ROUNDS_THAT_RELOAD = 2;
const CHECKING_SECONDS = 300;

function amount(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("Give a number, 0 or more.");
}

const options = program
  .name("npm run monkey --")
  .option("--seed <number>", "decides every choice", (text) => Math.floor(amount(text)), randomInt(1e6))
  .option("--round <number>", "the round to start with", (text) => Math.floor(amount(text)), 1)
  .option("--minutes <number>", "how long to run", amount, 10)
  .option("--port <number>", "where to serve the editor; 0 takes a free one", (text) => Math.floor(amount(text)), 0)
  .option("--no-webgl", "leave the viewport empty, which is faster")
  .option("--keep-going", "go on to the next round after a failure")
  .option("--snapshots", "keep a heap snapshot of each round")
  .parse()
  .opts<{
    seed: number;
    round: number;
    minutes: number;
    port: number;
    webgl: boolean;
    keepGoing?: boolean;
    snapshots?: boolean;
  }>();

const stemOf = (round: number) => `${RESULTS}/seed-${options.seed}-round-${round}`;

/** Puts the same things on the screen after each round, so that what is measured can be compared. */
async function showRestingPage(page: Page) {
  await chooseFromMenu(page, "Samples", "Locomotion");
  await chooseFromMenu(page, "View", "Reset Panels");
  const dismiss = page.locator(".notice [aria-label=Dismiss]");
  while (await dismiss.count()) await dismiss.evaluateAll((all: HTMLElement[]) => all.forEach((each) => each.click()));
  await page.getByRole("searchbox", { name: "Search nodes" }).clear();
  for (const name of ["Problems", "Parameters"]) await page.getByRole("tab", { name }).click();
  await look(page);
}

async function reportFailure(error: unknown, round: number, { page, log }: Hands) {
  const stem = stemOf(round);
  console.error(`\nFailed with --seed ${options.seed} --round ${round}: ${(error as Error).message}`);
  console.error(`The last actions:\n  ${log.slice(-GESTURES_SHOWN).join("\n  ")}`);
  writeFileSync(`${stem}.txt`, log.join("\n"));
  try {
    await page.screenshot({ path: `${stem}.png` });
    const graph = await answered(page.evaluate(() => JSON.stringify(window.animgraph!.document())));
    writeFileSync(`${stem}.animgraph.json`, graph);
    console.error(`See ${stem}.png, with the graph and all the actions beside it.`);
  } catch {
    console.error(`The page gave no screenshot or no graph. All the actions are in ${stem}.txt.`);
  }
  process.exitCode = 1;
}

mkdirSync(RESULTS, { recursive: true });
const server = await preview({
  plugins: [await serveGame()],
  preview: { host: "127.0.0.1", port: options.port, strictPort: true },
});
const browser = await chromium.launch(launchOptions());
try {
  const address = server.resolvedUrls!.local[0]!;
  const tally = new Tally();
  let usages: Usage[] = [];
  let { context, check } = await watchedContext(browser, address, options.webgl);
  let page = await openTab(context, address);
  const endsAt = Date.now() + options.minutes * 60_000;
  console.log(`Seed ${options.seed}, for ${options.minutes} minutes, ${options.webgl ? "with" : "without"} WebGL`);

  async function checkRound({ log }: Hands, opened: Work, round: number) {
    const reloads = round - options.round < ROUNDS_THAT_RELOAD;
    log.push("undo all, redo all");
    await calmDown(page);
    tally.count("Steps undone and redone", "steps", await checkUndo(page, opened));
    await leaveGame(page);
    const by = reloads ? "reload" : "new tab";
    log.push(by);
    await checkStorage(page, by);
    if (reloads) usages = [];
    log.push("export, open, export");
    await checkExport(page);
    await showRestingPage(page);
    check();
    usages.push(await measureUsage(page, options.snapshots ? `${stemOf(round)}.heapsnapshot` : undefined));
    tally.count("Rounds that lost nothing", `checked by a ${by}`);
    const grown = keptGrowing(usages);
    if (grown.length > 0) throw new Error(`These kept growing: ${grown.join(", ")}.`);
  }

  for (let round = options.round; Date.now() < endsAt; round++) {
    const hands = new Hands(page, new Dice(`${options.seed}:${round}`));
    try {
      const opened = await playRound({ hands, turn: options.seed + round, endsAt, tally, checkBrowser: check });
      await answered(checkRound(hands, opened, round), CHECKING_SECONDS);
      console.log(
        `Round ${round}:`,
        Object.entries(usages.at(-1)!)
          .map(([name, size]) => `${size} ${name}`)
          .join(", "),
      );
    } catch (error) {
      await reportFailure(error, round, hands);
      if (!options.keepGoing) break;
      await context.close();
      ({ context, check } = await watchedContext(browser, address, options.webgl));
      page = await openTab(context, address);
      usages = [];
    }
    tally.count("Gestures", "in all", hands.log.length);
  }
  console.log(`\n${tally.toString()}`);
  if (usages.length < FEWEST_MEASUREMENTS) console.log("The page lived through too few rounds to judge its growth.");
} finally {
  await browser.close();
  await server.close();
}
