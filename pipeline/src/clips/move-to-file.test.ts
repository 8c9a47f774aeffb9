import { expect, test } from "vitest";
import { modelOf } from "../document/testing/models.ts";
import { moveToFile } from "./move-to-file.ts";

const rigOf = (...names) => ({ animations: names.map((name) => ({ name, duration: 1, tracks: [] })) });

function replace(clips, former, next) {
  const model = modelOf({}, { clips });
  const { change, notes } = moveToFile(model.settings, { path: "a.glb", rig: former }, { path: "b.glb", rig: next });
  return { clips: change(model).settings.clips, notes };
}

test.each([
  ["by name, wherever it has moved", "Run", ["Walk", "Run"], ["Run", "Hop", "Walk"], "Run"],
  ["by the name behind an index", 1, ["Walk", "Run"], ["Run", "Walk"], "Run"],
  ["as the only one", "mixamo.com", ["mixamo.com"], ["Take 001"], "Take 001"],
  ["by index, where the rest line up", "Run", ["Walk", "Run"], ["Walk", "Sprint"], "Sprint"],
])("an animation is found %s", (_, animation, former, next, expected) => {
  const { clips } = replace({ go: { file: "a.glb", animation } }, rigOf(...former), rigOf(...next));
  expect(clips.go).toEqual({ file: "b.glb", animation: expected });
});

test.each([[["Sprint", "Walk"]], [["Walk", "Hop", "Sprint"]]])("an index into %j would be a guess", (next) => {
  const { clips, notes } = replace({ go: { file: "a.glb", animation: 1 } }, rigOf("Walk", "Run"), rigOf(...next));
  expect(clips.go.animation).toBe("Run");
  expect(notes[0]).toMatch(/^go has no animation in it/);
});

test("settings are kept, other files' clips are left alone, and what no longer fits is named", () => {
  const events = [
    { name: "in", time: 0.4 },
    { name: "out", time: 0.2, end: 0.7 },
  ];
  const Walk = { file: "a.glb", trim: { start: 0.5, end: 2 }, events, markers: [{ name: "step", time: 0.6 }] };
  const { clips, notes } = replace({ Walk, other: { file: "c.glb" } }, rigOf("Walk"), rigOf("Walk", "Hop"));
  expect(clips).toEqual({ Walk: { ...Walk, file: "b.glb" }, other: { file: "c.glb" } });
  expect(notes).toEqual([
    "The trim of Walk reaches past the new animation's 1 s.",
    "Walk now lasts 0.5 s. Past its end: out, step.",
    "New in it, under Add: Hop.",
  ]);
});
