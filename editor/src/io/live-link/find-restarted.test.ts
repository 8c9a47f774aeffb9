import { expect, onTestFinished, test } from "vitest";
import { findRestarted } from "./find-restarted.ts";

const hero = { id: 1, name: "Hero", graph: "hero.json", state: "", hasPast: true };

test("only the same character in a game that started later is attached again", () => {
  const games = [
    { from: "another tab", startedAt: 99, characters: [hero] },
    { from: "another graph", startedAt: 101, characters: [{ ...hero, graph: "fox.json" }] },
    { from: "another character", startedAt: 101, characters: [{ ...hero, name: "Hero 2" }] },
    { from: "restarted", startedAt: 101, characters: [{ ...hero, id: 5 }] },
  ];
  const transport = (receive) => ({
    send(text) {
      const { protocol, from: to, id } = JSON.parse(text);
      for (const game of games)
        receive(JSON.stringify({ protocol, to, id, type: "characters", game: "Quest", total: 1, ...game }));
    },
    close() {},
  });
  const found = [];
  onTestFinished(findRestarted({ transport, character: hero }, 100, (choice) => found.push(choice)));
  expect(found.map(({ game, character }) => [game.from, character.id])).toEqual([["restarted", 5]]);
});
