import fc from "fast-check";
import { expect, test } from "vitest";
import { imported, importedTree, overlaps } from "./testing/imported.ts";
import { graphXml, heroXml, id, motion } from "./testing/xml.ts";

test("an arrangement is stretched evenly until no cards overlap", () => {
  const { document } = imported(heroXml());
  const at = (name) => document.layout.positions[`Move/${name}`];
  expect(overlaps(document)).toEqual([]);
  // They lay at x = 0, 160 and 320, and at y = 0, 90 and 180.
  expect(at("Final")[0]).toBeCloseTo(2 * at("Mix")[0], -1);
  expect(at("Parameters0")[1]).toBeCloseTo(2 * at("Fast")[1], -1);
  expect([at("Slow"), at("Fast")[0], at("Final")[1]]).toEqual([[0, 0], 0, at("Mix")[1]]);
});

test("no cards overlap, however they lay", () => {
  const place = fc.tuple(fc.integer({ min: -300, max: 300 }), fc.integer({ min: -300, max: 300 }));
  fc.assert(
    fc.property(fc.array(place, { maxLength: 10 }), (places) => {
      const { document } = importedTree(places.map((at, index) => motion(`m${index}`, "a", { at })));
      expect(overlaps(document)).toEqual([]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("a group becomes a box around its nodes, and one that takes in another node says so", () => {
  const states = ["A", "B", "C"].map((name, index) => motion(name, "a", { at: [300 * index, 0] }));
  const groups = [
    { name: "Pair", nodes: [id("A"), id("B")], color: 0xff_ff_40_00 },
    { name: "Ends", nodes: [id("A"), id("C")], color: 0xff_80_80_80 },
  ];
  const { document, told } = imported(graphXml(states, { groups }));
  const [{ box, ...pair }, ends] = document.layout.notes;
  expect(pair).toEqual({ kind: "group", container: "", text: "Pair", color: "blue" });
  expect(ends.color).toBe("grey");
  const isInside = ([x]) => box[0] < x && x < box[0] + box[2];
  expect(["A", "B", "C"].map((name) => isInside(document.layout.positions[name]))).toEqual([true, true, false]);
  expect(told).toEqual([expect.stringMatching(/^Group Ends: .*"B"/)]);
});
