import { expect, test } from "vitest";
import { graphFileName, graphNameProblem } from "./graph-name.ts";

test.each(["hero", " hero ", "hero.json", "hero.animgraph.json"])("%j names hero.animgraph.json", (typed) => {
  expect([graphFileName(typed), graphNameProblem(typed, ["hero.glb"])]).toEqual(["hero.animgraph.json", undefined]);
});

test.each([
  [" ", "1 to 100"],
  ["a".repeat(101), "1 to 100"],
  ["../hero", "leave out"],
  ["hero#2", "leave out"],
  ["Legs", "parts/legs.animgraph.json already"],
])("%j is refused", (typed, reason) => {
  expect(graphNameProblem(typed, ["parts/legs.animgraph.json"])).toContain(reason);
});
