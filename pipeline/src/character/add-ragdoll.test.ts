import { readFileSync } from "node:fs";
import { readGltfWithBounds } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { fromDocument } from "../document/convert.ts";
import { addRagdoll } from "./add-ragdoll.ts";

const rig = await readGltfWithBounds(readFileSync("public/samples/mannequin.glb"));
const ragdollWith = (settings) =>
  addRagdoll(rig)(fromDocument({ format: "animgraph", version: 1, root: { type: "blend-tree" }, ...settings })).settings
    .ragdoll;

test("a ragdoll is fitted at the document's scale, in place of the one that it has", () => {
  const [plain, doubled] = [ragdollWith({}), ragdollWith({ scale: 2, ragdoll: { bodies: { old: { radius: 1 } } } })];
  expect(Object.keys(doubled.bodies)).toEqual(Object.keys(plain.bodies));
  expect(doubled.bodies.head.radius).toBeCloseTo(2 * plain.bodies.head.radius, 2);
});
