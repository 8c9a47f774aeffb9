import { findGames } from "@animgraph/runtime/debug";
import type { Choice } from "./link-status.ts";

/**
 * Looks for the chosen character in a game that started after a time. A copy of the game that was running already is
 * not the one that the user chose. Returns the way to stop.
 */
export function findRestarted(former: Choice, since: number, onFound: (choice: Choice) => void): () => void {
  const { transport, character: wanted } = former;
  return findGames(
    transport,
    wanted.name,
    (games) => {
      for (const game of games) {
        const character = game.characters.find(({ name, graph }) => name === wanted.name && graph === wanted.graph);
        if (character && game.startedAt >= since) return onFound({ transport, game, character });
      }
    },
    // The bar says already that the game is away.
    () => {},
  );
}
