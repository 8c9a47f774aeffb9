import { expect, test } from "vitest";
import { toDocument } from "../../convert.ts";
import { layeredModel } from "../../testing/models.ts";
import { clipNameProblem, renameClip } from "./clips.ts";

test("a renamed clip keeps its animation, and nodes and other clips follow it", () => {
  const document = toDocument(renameClip("walk", "stroll")(layeredModel()));
  expect(document.clips).toEqual({ stroll: { animation: "walk" }, lean: { additive: { clip: "stroll" } } });
  expect(document.root.nodes.gait.attributes.clips).toEqual([{ clip: "stroll" }, { clip: "Run", position: 4 }]);
});

test("a clip cannot take the name of another clip, or of another animation", () => {
  const problem = (name) => clipNameProblem(layeredModel(), "walk", name, ["walk", "Run"]);
  expect(problem("lean")).toMatch(/already/);
  expect(problem("Run")).toMatch(/already/);
  expect(problem("stroll")).toBeUndefined();
});
