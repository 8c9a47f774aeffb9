import { expect, test } from "vitest";
import { locateProblems } from "./locate.ts";
import { idOf, modelOf } from "./testing/models.ts";

const model = modelOf({ nodes: { type: "blend-tree", nodes: { gait: { type: "motion" } } } });

test.each([
  [["root", "nodes", "nodes", "nodes", "gait", "attributes", "clips", 0], "nodes/gait", ["attributes", "clips", 0]],
  [["root", "nodes", "nodes", "nodes"], "nodes", ["nodes"]],
  [["clips", "walk"], "", ["clips", "walk"]],
])("a diagnostic at %j belongs to %j", (path, node, place) => {
  expect(locateProblems(model, [{ path }])).toEqual([{ path, node: idOf(model, node), place }]);
});
