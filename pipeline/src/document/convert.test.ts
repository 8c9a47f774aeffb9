import { parseDocument, writeDocument } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { fromDocument, nodePaths, toDocument } from "./convert.ts";
import { placeUnplaced } from "./edits/layout/arrange.ts";
import { renameNode } from "./edits/nodes.ts";
import { documentOf, idOf, modelOf } from "./testing/models.ts";

const flawed = `{
  "format": "animgraph", "version": 1, "author": "Sam",
  "parameters": { "speed": { "type": "flaot", "unit": "m/s" }, "odd": 7 },
  "root": { "type": "blend-tree", "note": [1], "nodes": {
    "future": { "type": "motion-matcher", "attributes": { "database": "a" }, "inputs": { "goal": "params.speed" } },
    "typo": { "type": "blend-two", "attributes": { "sync": 3 }, "inputs": { "pose3": "future.pose", "pose1": "gone.pose" } },
    "shapeless": { "type": "smoothing", "attributes": 5, "inputs": [], "nodes": "none" },
    "scalar": 12,
    "__proto__": { "type": "bind-pose" },
    "constructor": { "type": "final-output", "inputs": { "pose": "__proto__.pose" } }
  } },
  "layout": { "groups": [{ "title": "legs" }], "positions": { "typo": [10, 20] } }
}`;

test("whatever is wrong or unknown in a file survives opening, laying out and export", () => {
  const exported = JSON.parse(writeDocument(toDocument(placeUnplaced(fromDocument(parseDocument(flawed))))));
  const { layout, ...original } = JSON.parse(flawed);
  const { layout: newLayout, ...kept } = exported;
  expect(kept).toEqual(original);
  expect(Object.keys(kept.root.nodes)).toContain("__proto__");
  expect(newLayout).toMatchObject(layout);
});

test("paths name nodes through their containers", () => {
  const model = modelOf({ ground: { type: "blend-tree", nodes: { gait: { type: "motion" } } } });
  expect([...nodePaths(model).values()]).toEqual(["", "ground", "ground/gait"]);
});

test("positions follow a renamed container", () => {
  const model = fromDocument({
    ...documentOf({ ground: { type: "blend-tree", nodes: { gait: { type: "motion" } } } }),
    layout: { positions: { ground: [1, 2], "ground/gait": [3, 4] } },
  });
  expect(toDocument(renameNode(idOf(model, "ground"), "floor")(model)).layout).toEqual({
    positions: { floor: [1, 2], "floor/gait": [3, 4] },
  });
});
