import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { annotatedModel, idOf } from "@animgraph/pipeline/document/testing/models.ts";
import { expect, test } from "vitest";
import { selectNodes } from "../document/selection.ts";
import { documentStore } from "../document/store.ts";
import { takeSelection } from "./clipboard.ts";

test("a cut takes away the notes that it copies, and no others", () => {
  documentStore.getState().open(toDocument(annotatedModel()), "test.animgraph.json");
  selectNodes(["walk", "run"].map((name) => idOf(documentStore.getState().model, name)));
  expect(takeSelection("cut")).toContain('"Legs"');
  expect([...documentStore.getState().model.notes.values()].map(({ text }) => text)).toEqual(["Outside"]);
});
