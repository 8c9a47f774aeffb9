import { expect, test } from "vitest";
import { emptyDocument } from "../../state/project/document.ts";
import { readProject } from "./recent.ts";
import { toRecord } from "./record.ts";

test("a stored project that has lost a file is set aside, and the file is named", () => {
  const files = new Map(["hero.glb", "clips/walk.glb"].map((path) => [path, new Uint8Array(4)]));
  const record = toRecord({ fileName: "hero.animgraph.json", document: emptyDocument(), files }, 1, false);
  expect(readProject({ record, files }).project.files).toEqual(files);
  files.delete("clips/walk.glb");
  expect(readProject({ record, files }).fault).toMatchObject({
    kind: "damaged",
    lines: expect.arrayContaining([expect.stringContaining("clips/walk.glb")]),
  });
});
