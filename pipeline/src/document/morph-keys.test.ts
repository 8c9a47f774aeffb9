import { readFileSync } from "node:fs";
import { carryJoints } from "@animgraph/runtime/fit";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { morphKeys } from "./morph-keys.ts";

const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));
const mask = { head: 1, smile: 0.5, blink: 0, "*morphs": 0 };

test("a name that a joint has too is the joint's", () => {
  const morphs = ["head", "smile"].map((name) => ({ ...rig.morphs[0], name }));
  expect([...morphKeys({ ...rig, morphs })]).toEqual(["smile", "*morphs"]);
});

test("a mask's morphs follow to another character, and those that it lacks are named", () => {
  const next = { ...rig, morphs: rig.morphs.filter(({ name }) => name !== "blink") };
  const { document, lost } = carryJoints({ masks: { face: mask } }, rig, next, new Map());
  expect(document.masks).toEqual({ face: { head: 1, smile: 0.5, "*morphs": 0 } });
  expect(lost).toEqual(["blink"]);
});
