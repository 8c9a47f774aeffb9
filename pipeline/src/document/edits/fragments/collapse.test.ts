import { expect, test } from "vitest";
import { toDocument } from "../../convert.ts";
import { ROOT_ID } from "../../model.ts";
import { idOf, modelOf } from "../../testing/models.ts";
import { collapse } from "./collapse.ts";

test("groups and comments go into the tree with the nodes that they are about", () => {
  const note = (kind, text, box) => ({ kind, container: "", text, color: "blue", box });
  const notes = [
    note("group", "Around walk", [-20, -50, 240, 400]),
    note("comment", "In that group", [0, 290, 100, 40]),
    note("comment", "Beside walk", [-160, 0, 100, 40]),
    note("group", "Around both", [-300, -100, 600, 900]),
    note("comment", "Beside run", [-160, 500, 100, 40]),
    note("comment", "Far away", [0, -900, 100, 40]),
  ];
  const model = modelOf(
    {
      walk: { type: "motion" },
      run: { type: "motion" },
      blend: { type: "blend-two", inputs: { pose1: "walk.pose", pose2: "run.pose" } },
    },
    { layout: { positions: { walk: [0, 0], run: [0, 500], blend: [600, 0] }, notes } },
  );
  const { layout } = toDocument(collapse(ROOT_ID, new Set([idOf(model, "walk")]), "tree")(model));
  expect(layout.notes).toEqual(notes.map((each, index) => ({ ...each, container: index < 3 ? "Blend Tree" : "" })));
});
