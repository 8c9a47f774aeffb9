import fc from "fast-check";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../../convert.ts";
import { valueAt } from "../../curves.ts";
import { modelOf } from "../../testing/models.ts";
import { trimClip } from "./clip-trim.ts";
import { curveNameProblem, removeCurve, renameCurve, setCurve } from "./curves.ts";

const keysOf = (...pairs) => pairs.map(([time, value]) => ({ time, value }));
const grip = keysOf([0.25, 0], [0.75, 1], [1, 1], [1.5, -1]);
const model = modelOf(
  { read: { type: "curve", attributes: { curve: "grip" } }, other: { type: "curve", attributes: { curve: "trail" } } },
  {
    clips: { swing: { curves: { grip } }, stab: { curves: { grip, trail: [] } }, idle: { curves: { lock: [] } } },
    mirror: { events: { lock: "grip" } },
  },
);
const trim = (start, end) => trimClip("swing", { start, end }, { duration: 2, leadIn: 0 });
const curves = ({ settings }) => settings.clips.swing.curves;

test("keys are joined by lines, and hold outside the first and the last", () => {
  expect([0, 0.5, 0.9, 1.125, 2].map((time) => valueAt(grip, time))).toEqual([0, 0.5, 1, 0.5, -1]);
  expect(valueAt([], 1)).toBe(0);
});

test("a trim moves the keys, and puts one where it cuts a line", () => {
  expect(curves(trim(0.5, 1.25)(model)).grip).toEqual(keysOf([0, 0.5], [0.25, 1], [0.5, 1], [0.75, 0]));
  expect(curves(trim(1.75, 2)(model)).grip).toEqual(keysOf([0, -1]));
});

test("after any trims the kept part has its shape, and a reset brings back the very keys", () => {
  const frame = fc.nat(48).map((count) => count / 24);
  fc.assert(
    fc.property(fc.array(fc.tuple(frame, frame)), (cuts) => {
      let trimmed = model;
      for (const [start, end] of cuts.map((ends) => ends.toSorted((a, b) => a - b))) {
        trimmed = fromDocument(toDocument(trim(start, end)(trimmed)));
        for (let time = start; time <= end; time += 0.1)
          expect(valueAt(curves(trimmed).grip, time - start)).toBeCloseTo(valueAt(grip, time), 4);
      }
      const reset = trim(0, 2)(trimmed);
      expect([curves(reset), reset.layout]).toEqual([{ grip }, {}]);
    }),
    { seed: 1 },
  );
});

test("the keys that a wider trim brings back do not bend a part that was edited meanwhile", () => {
  const edited = setCurve("swing", "grip", keysOf([0.25, 3]))(trim(0.5, 1.25)(model));
  expect(curves(trim(0, 2)(edited)).grip).toEqual(keysOf([0.25, 0], [0.5, 3], [0.75, 3], [1.25, 3], [1.5, -1]));
});

test("a rename reaches every clip, the Curve nodes, the mirror and what is cut off", () => {
  const renamed = trim(0, 2)(renameCurve("grip", "__proto__")(trim(0.5, 1)(model)));
  const { clips, root, mirror } = toDocument(renamed);
  expect(Object.entries(clips.swing.curves)).toEqual([["__proto__", grip]]);
  expect(mirror.events).toEqual({ lock: "__proto__" });
  expect(Object.keys(clips.stab.curves)).toEqual(["__proto__", "trail"]);
  expect([root.nodes.read, root.nodes.other].map(({ attributes }) => attributes.curve)).toEqual(["__proto__", "trail"]);
});

test("a curve can join those of other clips, but not overwrite one", () => {
  expect(curveNameProblem(model, "grip", "lock")).toBeUndefined();
  expect(curveNameProblem(model, "grip", "trail")).toContain('"stab" already has');
  expect(renameCurve("grip", "trail")(model)).toBe(model);
});

test("a removed curve leaves nothing behind", () => {
  const removed = removeCurve("swing", "grip")(trim(0.5, 1)(model));
  expect([removed.settings.clips.swing, removed.layout]).toEqual([{ trim: { start: 0.5, end: 1 } }, {}]);
});

test("a trim leaves a curve that is written wrongly as it is", () => {
  const written = { pairs: [[0.75, 1]], table: { 0.75: 1 } };
  expect(curves(trim(0.5, 1)(modelOf({}, { clips: { swing: { curves: written } } })))).toEqual(written);
});
