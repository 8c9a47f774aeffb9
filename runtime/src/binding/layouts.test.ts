import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { documentOf, motion } from "../testing/graphs.ts";
import { crowdEngines, drawnMember } from "./testing/crowds.ts";
import { engines, skinEngines } from "./testing/engines.ts";
import { buildLayout } from "./testing/layouts.ts";
import { compareCrowds, compareSkins, millimetresApart, step } from "./testing/vertices.ts";

const [hip, knee, body] = [{ children: [1] }, {}, { mesh: 0, skin: 0 }];
const leg = { nodes: [hip, knee, body], meshes: [["skinned"]], skins: [{ joints: [0, 1] }], moved: [0, 1] };
const graphOf = async (bytes) => compile(documentOf({ out: motion("Move") }), await readGltf(bytes));

const layouts = {
  "joints out of order, with no inverse bind matrices": { skins: [{ joints: [1, 0], isBound: false }] },
  "a moving armature above the joints and the mesh": {
    nodes: [hip, knee, body, { children: [0, 2], scale: [2, 2, 2] }],
    skins: [{ joints: [0, 1], skeleton: 0 }],
    moved: [0, 1, 2, 3],
  },
  "a skinned mesh above its joints": { nodes: [hip, knee, { ...body, children: [0] }] },
  "a moving skinned mesh above the joints that it shares": {
    nodes: [hip, knee, { ...body, children: [0] }, body],
    meshes: [["skinned morphed", "skinned"]],
    moved: [0, 1, 2],
    morphed: [3],
  },
  "a skinned mesh between its joints": { nodes: [{ children: [2] }, knee, { ...body, children: [1] }] },
  "a skinned mesh on its top joint": { nodes: [{ ...hip, ...body }, knee] },
  "a skinned mesh on its last joint": { nodes: [hip, body] },
  "rigid meshes on joints": {
    nodes: [{ ...hip, mesh: 1 }, { mesh: 2 }, body, { mesh: 2 }],
    meshes: [["skinned"], ["morphed"], ["plain", "plain"]],
    morphed: [0],
  },
  "a mirror matrix between joints": {
    nodes: [{ children: [3] }, knee, body, { children: [1], matrix: [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0, 0, 1, 0, 1] }],
  },
  "joints of negative scale": { nodes: [{ ...hip, scale: [1, 1, -2] }, { scale: [-1, -1, 1] }, body] },
  "one mesh with two skins and two weights": {
    nodes: [hip, knee, body, { mesh: 0, skin: 1, weights: [0.9] }],
    meshes: [["skinned morphed"]],
    skins: [{ joints: [0, 1] }, { joints: [1, 0] }],
  },
  "morphs on the second primitive alone": { meshes: [["skinned", "skinned morphed"]], morphed: [2] },
  "names that a loader changes or makes up": {
    nodes: [
      { name: "a.b c[0]", children: [3, 1] },
      { name: "a.b c[0]" },
      { ...body, name: "__root__" },
      { name: "node3", mesh: 1 },
    ],
    meshes: [["skinned"], ["plain"]],
    moved: [0, 1, 3],
  },
  "another scene before the default one": {
    nodes: [hip, knee, body, { mesh: 1 }],
    meshes: [["skinned"], ["plain"]],
    scene: 1,
    scenes: [{ nodes: [3] }, { nodes: [2, 0] }],
    moved: [0, 1, 3],
  },
};

test.each(Object.entries(layouts))("a model with %s is drawn as glTF says", async (_, changes) => {
  const { bytes, vertices, crowdVertices } = buildLayout({ ...leg, ...changes });
  const graph = await graphOf(bytes);
  for (const engine of [...engines, ...skinEngines]) {
    const instance = graph.createInstance();
    const binding = (await engine.load(bytes)).bind(instance);
    step(instance, binding, 0.5);
    expect(millimetresApart(engine.drawnVertices(binding.root), vertices), engine.name).toBeLessThan(0.1);
  }
  for (const engine of crowdEngines) {
    const crowd = (await engine.load(bytes)).create(graph, { capacity: 1 });
    const member = crowd.add();
    crowd.update(0.5);
    expect(millimetresApart(drawnMember(engine, crowd, member), crowdVertices), engine.name).toBeLessThan(0.1);
  }
});

test("a primitive with no joints in a skinned mesh is rigid, and stays where Babylon.js puts it", async () => {
  const nodes = [hip, knee, body, { children: [0, 2] }];
  const { bytes } = buildLayout({ ...leg, nodes, meshes: [["skinned", "plain"]] });
  const graph = await graphOf(bytes);
  const inBabylon = ({ name }) => name.startsWith("Babylon.js");
  expect(await compareSkins(bytes, graph, skinEngines.filter(inBabylon))).toBeLessThan(0.1);
  expect(await compareCrowds(bytes, graph, crowdEngines.filter(inBabylon))).toBeLessThan(0.1);
});
