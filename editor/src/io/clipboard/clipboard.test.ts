import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { annotatedModel, idOf } from "@animgraph/pipeline/document/testing/models.ts";
import { expect, test } from "vitest";
import { selectNodes } from "../../state/select.ts";
import { openDocument } from "../../state/testing/open-document.ts";
import { currentModel } from "../../state/workspace.ts";
import { takeSelection } from "./clipboard.ts";

test("a cut takes away the notes that it copies, and no others", () => {
  openDocument(toDocument(annotatedModel()));
  selectNodes(["walk", "run"].map((name) => idOf(currentModel(), name)));
  expect(takeSelection("cut")).toContain('"Legs"');
  expect([...currentModel().notes.values()].map(({ text }) => text)).toEqual(["Outside"]);
});
