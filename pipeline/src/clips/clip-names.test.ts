import { expect, test } from "vitest";
import { nameClips } from "./clip-names.ts";

function idsFor(files, taken = []) {
  const rigOf = (names) => ({ animations: names.map((name) => ({ name, tracks: name === "empty" ? [] : [{}] })) });
  const rigFiles = Object.entries(files).map(([path, names]) => ({ path, rig: rigOf(names) }));
  return nameClips(rigFiles, taken).map(({ id }) => id);
}

test.each(["mixamo.com", "Take 001", "#0", "Armature|mixamo.com|Layer0", "Unreal Take", "ArmatureAction.001"])(
  "an animation called %s is named after its file",
  (name) => expect(idsFor({ "moves/Hero@Slow Run.glb": ["empty", name] })).toEqual(["Slow Run"]),
);

test("armature prefixes go where the rest is unique", () => {
  expect(idsFor({ "a.glb": ["Rig|Walk", "Rig|Run|BaseLayer", "Rig|Hit", "Prop|Hit"] })).toEqual([
    "Walk",
    "Run",
    "Rig|Hit",
    "Prop|Hit",
  ]);
});

test("names that collide give way to the files' names, and then to numbers", () => {
  expect(idsFor({ "left.glb": ["Strafe"], "right.glb": ["Strafe"] })).toEqual(["left", "right"]);
  expect(idsFor({ "pack.glb": ["Idle", "Wave"], "Walk.glb": ["#0"] }, ["Idle", "Walk"])).toEqual([
    "pack Idle",
    "Wave",
    "Walk 2",
  ]);
});
