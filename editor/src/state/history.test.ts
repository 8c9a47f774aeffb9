import { readFileSync } from "node:fs";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { choices, NothingToPick, randomEdits } from "@animgraph/pipeline/document/testing/random-edits.ts";
import { parseDocument, writeDocument } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { openDocument } from "./testing/open-document.ts";
import { currentProject, edit } from "./workspace.ts";
import fc from "fast-check";

const state = () => currentProject().document.getState();
const saved = () => writeDocument(toDocument(state().model));
const open = (text) => openDocument(parseDocument(new TextEncoder().encode(text)), "graph.animgraph.json");

const samples = ["locomotion", "strafe-aim", "third-person"].map((name) =>
  readFileSync(`public/samples/${name}.animgraph.json`, "utf8"),
);
const step = fc.record({
  kind: fc.noBias(fc.constantFrom(...Object.keys(randomEdits))),
  numbers: fc.noBias(fc.array(fc.nat(), { minLength: 12, maxLength: 12 })),
  continuesGesture: fc.nat(4).map((number) => number === 4),
});

function apply({ kind, numbers }, gesture) {
  let used = 0;
  try {
    edit(randomEdits[kind](choices(state().model, () => numbers[used++ % numbers.length])), gesture);
  } catch (error) {
    if (!(error instanceof NothingToPick)) throw error;
  }
}

test("any edits undo to the first text and redo to the last, and each state reopens unchanged", () => {
  const effective = new Set();
  const property = fc.property(
    fc.constantFrom(...samples),
    fc.array(step, { maxLength: 50, size: "max" }),
    (sample, steps) => {
      open(sample);
      const texts = [saved()];
      /** The text after each undo step. */
      const stops = [saved()];
      let gesture = {};
      for (const each of steps) {
        if (!each.continuesGesture) gesture = {};
        apply(each, gesture);
        const text = saved();
        if (text !== texts.at(-1)) effective.add(each.kind);
        texts.push(text);
        stops[state().past.length] = text;
      }

      for (const text of stops.toReversed().slice(1)) {
        currentProject().undo();
        expect(saved()).toBe(text);
      }
      expect([saved(), state().past]).toEqual([texts[0], []]);
      for (const text of stops.slice(1)) {
        currentProject().redo();
        expect(saved()).toBe(text);
      }
      expect([saved(), state().future]).toEqual([texts.at(-1), []]);

      for (const text of new Set(texts)) {
        open(text);
        expect(saved()).toBe(text);
      }
    },
  );
  fc.assert(property, { seed: 4, numRuns: 68 });
  expect(Object.keys(randomEdits).filter((kind) => !effective.has(kind))).toEqual([]);
});
