import { expect, test } from "vitest";
import { toDocument } from "../../convert.ts";
import { applyEdits } from "../../model.ts";
import { brokenUses } from "../../references/broken-uses.ts";
import { placeOfUse, usesIn } from "../../references/uses.ts";
import { modelOf } from "../../testing/models.ts";
import { addClipSet, removeClipSet, renameClipSet, setReplacements } from "./clip-sets.ts";
import { removeClips, renameClip } from "./clips.ts";

const clips = { AxeIdle: { file: "axe.glb" }, Limp: { closeLoop: true } };
const model = modelOf({}, { clips, clipSets: { axe: { Idle: "AxeIdle", Walk: "Limp" }, hurt: { AxeIdle: "Limp" } } });
const sets = (result) => result.settings.clipSets;

test("sets are added, copied, filled, renamed and removed, under any name", () => {
  const result = applyEdits(model, [
    addClipSet("__proto__", "axe"),
    setReplacements("__proto__", Object.entries({ Idle: "", Walk: "Walk", constructor: "Limp" })),
    addClipSet("empty"),
    renameClipSet("hurt", "axe"),
    renameClipSet("hurt", "lame"),
    removeClipSet("axe"),
  ]);
  expect(JSON.stringify(toDocument(result).clipSets)).toBe(
    '{"lame":{"AxeIdle":"Limp"},"__proto__":{"constructor":"Limp"},"empty":{}}',
  );
});

test("a clip's new name reaches both sides of the sets", () => {
  expect(sets(renameClip("AxeIdle", "Rest")(model))).toEqual({
    axe: { Idle: "Rest", Walk: "Limp" },
    hurt: { Rest: "Limp" },
  });
});

test("a referenced graph that plays a renamed clip keeps its replacement", () => {
  expect(sets(renameClip("Walk", "Go", true)(model)).axe).toEqual({ Idle: "AxeIdle", Walk: "Limp", Go: "Limp" });
});

test("a removed clip leaves the sets, but a character's animation only loses its settings", () => {
  const removed = removeClips(["AxeIdle", "Limp"])(model);
  expect(sets(removed)).toEqual({ axe: { Walk: "Limp" }, hurt: {} });
  const told = brokenUses(model, removeClips(["Limp"])(model));
  expect(told).toEqual([]);
  expect(brokenUses(model, removeClips(["AxeIdle"])(model)).map((use) => [placeOfUse(model, use), use.isCut])).toEqual([
    ["Clip set axe", true],
    ["Clip set hurt", true],
  ]);
});

test("a replacement counts as a use of its clip", () => {
  const uses = usesIn(model, "clip").filter(({ name }) => name === "Limp");
  expect(uses.map(({ field }) => field)).toEqual(["Replacement for Walk", "Replacement for AxeIdle"]);
});
