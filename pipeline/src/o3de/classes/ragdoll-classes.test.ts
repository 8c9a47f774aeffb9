import { readFileSync } from "node:fs";
import { checkStructure, FULL_STIFFNESS, OTHER_MORPHS } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { fromDocument, nodePaths } from "../../document/convert.ts";
import { settleOn } from "../assigning/apply.ts";
import { importedTree, overlaps } from "../testing/imported.ts";
import { node } from "../testing/xml.ts";

const activate = (fields) => node("BlendTreeRagdollNode", "doll", fields);
const modifier = (key, fields) =>
  node("BlendTreeRagdollStrenghModifierNode", key, { modifiedJoints: ["hip"], ...fields });
const number = node("BlendTreeFloatConstantNode", "number", { value: 500 });
const maskOf = (...joints) => ({ ...Object.fromEntries(joints.map((joint) => [joint, 1])), [OTHER_MORPHS]: 0 });

test("Activate Ragdoll Joints keeps its joints and both wires", () => {
  const wires = [
    ["Rest", 0, 0],
    ["number", 0, 1],
  ];
  const { nodes, document } = importedTree([number, activate({ simulatedJoints: ["hip", "knee"], wires })]);
  expect(nodes.doll).toEqual({
    type: "activate-ragdoll-joints",
    attributes: { simulatedJoints: maskOf("hip", "knee") },
    inputs: { pose: "Rest.pose", activate: "number.output" },
  });
  expect(checkStructure(document).filter(({ severity }) => severity === "error")).toEqual([]);
});

test("an empty list of joints stays empty, and does not come to mean all", () => {
  const { nodes, told } = importedTree([activate({}), modifier("power", { modifiedJoints: [] })]);
  expect([nodes.doll.attributes.simulatedJoints, nodes.power.attributes.modifiedJoints]).toEqual([maskOf(), maskOf()]);
  expect(told.filter((line) => line.includes("does nothing"))).toHaveLength(2);
});

test("a stiffness becomes a share of the full one, and a factor stays", () => {
  const { nodes } = importedTree([
    modifier("set", { strengthInputType: 1, strength: 500, dampingRatioInputType: 1, dampingRatio: 0.5 }),
    modifier("unset", {}),
    modifier("halved", { strengthInputType: 2, strength: 0.5 }),
  ]);
  expect([nodes.set, nodes.unset, nodes.halved].map(({ attributes }) => attributes)).toEqual(
    [
      { strength: 500 / FULL_STIFFNESS, dampingRatioInputType: "overwrite", dampingRatio: 0.5 },
      { strength: 1 / FULL_STIFFNESS },
      { strengthInputType: "multiply", strength: 0.5 },
    ].map((attributes) => ({ ...attributes, modifiedJoints: maskOf("hip") })),
  );
});

test("a wired stiffness is divided on its way, by a node that has a place of its own", () => {
  const wires = [["number", 0, 1]];
  const { nodes, document } = importedTree([
    number,
    modifier("set", { wires }),
    modifier("halved", { strengthInputType: 2, wires }),
  ]);
  expect([nodes.set.inputs, nodes.halved.inputs]).toEqual([
    { strength: "set Scale.result" },
    { strength: "number.output" },
  ]);
  expect(nodes["set Scale"]).toEqual({
    type: "float-math2",
    attributes: { mathFunction: "divide", defaultValue: FULL_STIFFNESS },
    inputs: { x: "number.output" },
  });
  const model = fromDocument(document);
  const [id] = [...nodePaths(model)].find(([, path]) => path.endsWith("set Scale"));
  expect([model.positions.has(id), overlaps(document)]).toEqual([true, []]);
});

test("a graph that activates a ragdoll gets one with its character", async () => {
  const settle = settleOn("hero.glb", await readGltf(readFileSync("public/samples/mannequin.glb")));
  const ragdollOf = (nodes) => settle(fromDocument(importedTree(nodes).document)).settings.ragdoll;
  expect(ragdollOf([activate({ simulatedJoints: ["hips"] })]).bodies).toHaveProperty("hips");
  expect(ragdollOf([number])).toBeUndefined();
});
