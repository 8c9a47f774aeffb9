import { expect, test } from "vitest";
import { removeClips } from "../edits/clips/clips.ts";
import { removeTransitions } from "../edits/machine/transitions.ts";
import { removeParameter } from "../edits/parameters.ts";
import { idOf, layeredModel, modelOf } from "../testing/models.ts";
import { brokenUses } from "./broken-uses.ts";
import { placeOfUse } from "./uses.ts";

const brokenBy = (edit, model) =>
  brokenUses(model, edit(model)).map((use) => [placeOfUse(model, use), use.name, use.isCut]);

test("a removed clip is still named by its nodes, and by the clips that stay", () => {
  expect(brokenBy(removeClips(["walk"]), layeredModel())).toEqual([
    ["gait", "walk", false],
    ["Clip lean", "walk", false],
  ]);
  expect(brokenBy(removeClips(["walk", "lean"]), layeredModel())).toEqual([["gait", "walk", false]]);
});

test("a parameter that a Parameters node only shows is not in use", () => {
  const nodes = { params: { type: "parameters", attributes: { mask: ["aim"] } } };
  expect(brokenBy(removeParameter("aim"), modelOf(nodes, { parameters: { aim: { type: "float" } } }))).toEqual([]);
});

test("a removed transition is cut from those that it could interrupt", () => {
  const transitions = [
    { from: "a", to: "b", canBeInterruptedBy: ["back"] },
    { from: "b", to: "a", name: "back" },
  ];
  const nodes = { a: { type: "motion" }, b: { type: "motion" } };
  const model = modelOf({ legs: { type: "state-machine", nodes, transitions } });
  expect(brokenBy(removeTransitions(idOf(model, "legs"), [1]), model)).toEqual([["legs › a → b", "back", true]]);
});
