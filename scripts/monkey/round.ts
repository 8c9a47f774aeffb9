import { overlayActions, pageActions } from "./actions.ts";
import { kindsOfChange } from "./changes.ts";
import type { Hands } from "./hands.ts";
import { type Work, workAtStart } from "./nothing-lost.ts";
import type { Tally } from "./tally.ts";
import { answered, chooseFromMenu, look, openFile } from "./tab.ts";

const ACTIONS = 100;

const EVERY_NODE = "fixtures/0.1.0/hero.zip";

/** A menu's item, or a file. */
const starts = [
  ["Samples", "Third Person"],
  ["Samples", "Strafe and Aim"],
  EVERY_NODE,
  ["Samples", "Feet on Stairs"],
  ["File", "New State Machine"],
  ["Samples", "Locomotion"],
  ["Samples", "Springy Tail"],
  ["Samples", "Third Person"],
  EVERY_NODE,
  ["Samples", "Reach for a Target"],
  ["File", "New Graph"],
  ["Samples", "Additive and Legacy Additive"],
  ["Samples", "Look at a Target"],
  ["Samples", "Combat"],
  ["Samples", "Ragdoll"],
  ["Samples", "Motion Matching"],
] as const;

export interface Round {
  readonly hands: Hands;
  /** Decides which graph it starts from. */
  readonly turn: number;
  readonly endsAt: number;
  readonly tally: Tally;
  /** Throws if the browser has reported a fault. */
  readonly checkBrowser: () => void;
}

/** Opens a graph and acts on it at random. Returns what undoing everything must give. */
export async function playRound({ hands, turn, endsAt, tally, checkBrowser }: Round): Promise<Work> {
  const { page, dice, log } = hands;
  const start = starts[turn % starts.length]!;
  log.push(`start with ${String(start)}`);
  if (start === EVERY_NODE) await openFile(page, start, "hero.animgraph.json");
  else await chooseFromMenu(page, start[0], start[1]);
  let sight = await answered(look(page));
  let opened = await answered(workAtStart(page));
  for (let done = 0; done < ACTIONS && Date.now() < endsAt; ) {
    const action = dice.pickByWeight(sight.hasOverlay ? overlayActions : pageActions);
    const [before, gestures] = [sight, log.length];
    await answered(action.run(hands));
    if (log.length === gestures) continue;
    done++;
    tally.count("Actions", action.name);
    sight = await answered(look(page));
    checkBrowser();
    if (sight.opening !== before.opening) opened = await answered(workAtStart(page));
    else if (sight.document !== before.document) {
      tally.count("Actions that changed the document", action.name);
      for (const kind of kindsOfChange(JSON.parse(before.document), JSON.parse(sight.document)))
        tally.count("Changes", kind);
    }
  }
  return opened;
}
