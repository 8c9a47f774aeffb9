import { readFileSync } from "node:fs";
import { fitRagdoll } from "@animgraph/runtime/fit";
import { readGltfWithBounds } from "@animgraph/runtime/gltf";
import { describe, expect, test } from "vitest";
import { bipedFile, conventions } from "../../../e2e/support/bipeds.ts";
import { fromDocument } from "../document/convert.ts";
import { planAdoption } from "./adopt-models.ts";
import { changeCharacter, followExport } from "./change-character.ts";

const mannequin = await readGltfWithBounds(readFileSync("public/samples/mannequin.glb"));
const stranger = await readGltfWithBounds(await bipedFile(conventions.unreal));
const withJoints = (change) => ({ ...mannequin, joints: mannequin.joints.map(change) });

const tuned = {
  bodies: {
    hips: { radius: 0.5 },
    "thigh.L": { radius: 0.4, passesThrough: ["foot.L"] },
    "foot.L": { radius: 0.3, parent: "thigh.L" },
  },
  riders: { "hand.L": "thigh.L" },
};
const model = fromDocument({
  format: "animgraph",
  version: 1,
  character: "hero.glb",
  ragdoll: tuned,
  root: { type: "blend-tree", nodes: { out: { type: "final-output" } } },
});
const change = (rig, path) => ({ former: { path: "hero.glb", rig: mannequin }, next: { path, rig }, rigAt: () => {} });

describe("a tuned ragdoll", () => {
  test("gives way to one that fits another character", () => {
    const { settings } = changeCharacter(model, change(stranger, "other.glb")).model;
    expect(settings.ragdoll).toEqual(fitRagdoll(stranger));
  });

  test("is said to be gone only when it is", () => {
    const target = { model, characterPath: "hero.glb", character: { rig: mannequin }, files: {} };
    const told = (rig) =>
      planAdoption(
        { character: { path: "other.glb", rig, character: { rig } }, clips: [] },
        target,
      ).report.lines.join();
    expect(told(stranger)).toContain("ragdoll was fitted again");
    expect(told(mannequin)).not.toContain("ragdoll");
  });

  test("is fitted again for the same character at another scale", () => {
    const giant = { ...model, settings: { ...model.settings, scale: 3 } };
    const { settings } = changeCharacter(giant, change(mannequin, "copy.glb")).model;
    expect([settings.scale, settings.ragdoll]).toEqual([undefined, fitRagdoll(mannequin)]);
  });

  test("stays for the same character under another file name, or for one that was missing", () => {
    for (const each of [change(mannequin, "copy.glb"), { ...change(mannequin, "hero.glb"), former: undefined }])
      expect(changeCharacter(model, each).model.settings.ragdoll).toEqual(tuned);
    expect(followExport(model, change(mannequin, "hero.glb"))).toBeUndefined();
  });

  test("follows joints that a new export renames", () => {
    const renamed = withJoints((joint) => ({ ...joint, name: `rig:${joint.name}` }));
    expect(followExport(model, change(renamed, "hero.glb")).model.settings.ragdoll).toEqual({
      bodies: {
        "rig:hips": { radius: 0.5 },
        "rig:thigh.L": { radius: 0.4, passesThrough: ["rig:foot.L"] },
        "rig:foot.L": { radius: 0.3, parent: "rig:thigh.L" },
      },
      riders: { "rig:hand.L": "rig:thigh.L" },
    });
  });

  test("is fitted again when a new export turns a body's axes", () => {
    const turned = withJoints((joint) =>
      joint.name === "foot.L" ? { ...joint, bind: { ...joint.bind, r: [0, 1, 0, 0] } } : joint,
    );
    expect(followExport(model, change(turned, "hero.glb")).model.settings.ragdoll).toEqual(fitRagdoll(turned, {}));
  });
});
