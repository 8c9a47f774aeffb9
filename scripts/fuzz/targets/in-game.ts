import type { Instance } from "@animgraph/runtime";
import type { Dice } from "../dice.ts";
import { Game } from "../inputs/game.ts";
import { compileProject, randomProject } from "../inputs/random-graph.ts";
import type { Verdict } from "../verdict.ts";

/** Hands `work` a character in the middle of a random game. */
export function inGame(dice: Dice, work: (hero: Instance, game: Game) => Verdict): Verdict {
  const graph = compileProject(randomProject(dice, 0.02, 8));
  const game = new Game(dice, graph, 0.02);
  const hero = graph.createInstance();
  try {
    game.play(hero, dice.below(20));
    return work(hero, game);
  } finally {
    hero.dispose();
    graph.dispose();
  }
}
