import { type Answer, linkLimits, newPeerId, type Of, readAnswer, writeMessage } from "./protocol.ts";
import type { LinkTransport } from "./transport.ts";

const ASKING_MILLISECONDS = 1000;
/** A game that leaves so many calls unanswered is gone. */
const MOST_MISSED = 4;
const MOST_GAMES = 16;

/** A game's answer to the editor's call. `from` is its id on the link. */
export type FoundGame = Of<Answer, "characters"> & { readonly from: string };

/** Keeps asking which games are on a link, and for their characters that match a search. Returns the way to stop. */
export function findGames(
  transport: LinkTransport,
  search: string,
  onChange: (games: readonly FoundGame[]) => void,
  onError: (error: Error) => void,
): () => void {
  const from = newPeerId();
  const games = new Map<string, FoundGame & { readonly id: number }>();
  let id = 0;

  const end = transport((text) => {
    try {
      const answer = readAnswer(text);
      const hasRoom = games.size < MOST_GAMES || games.has(answer.from);
      if (answer.type === "closed") games.delete(answer.from);
      else if (answer.type === "characters" && answer.to === from && hasRoom) games.set(answer.from, { ...answer, id });
      else return;
      onChange([...games.values()]);
    } catch (error) {
      onError(error as Error);
    }
  }, onError);

  function ask() {
    id++;
    for (const game of games.values()) if (id - game.id > MOST_MISSED) games.delete(game.from);
    if (id > 1) onChange([...games.values()]);
    end.send(writeMessage({ from, to: "", id }, { type: "list", search: search.slice(0, linkLimits.name) }));
  }

  const timer = setInterval(ask, ASKING_MILLISECONDS);
  ask();
  return () => {
    clearInterval(timer);
    end.close();
  };
}
