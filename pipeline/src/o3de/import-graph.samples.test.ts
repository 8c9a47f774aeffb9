import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../document/convert.ts";
import { applyAssignment, settleOn } from "./assigning/apply.ts";
import { animationsAmong, clipRows } from "./assigning/clip-rows.ts";
import { jointRows } from "./assigning/joint-rows.ts";
import { imported, overlaps } from "./testing/imported.ts";

const names = ["Paper_Kid", "chicken", "chicken-early", "blendspace1d", "blendspace2d"];
const xmlOf = (name) => readFileSync(`../shared/samples/animgraph/${name}.animgraph`, "utf8");
const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));

const everyNode = (node, path = "") => [
  { ...node, path },
  ...Object.entries(node.nodes ?? {}).flatMap(([name, child]) => everyNode(child, path ? `${path}/${name}` : name)),
];

/** Takes the suggestions, and otherwise the idle, which outlasts the two seconds that the chicken waits for. */
function playing(name) {
  const model = fromDocument(imported(xmlOf(name)).document);
  const candidates = animationsAmong("mannequin.glb", rig, {});
  const idle = candidates.find(({ title }) => title === "Idle");
  const assign = applyAssignment({
    clips: new Map(
      clipRows(model, { character: rig, files: {} }, candidates).map((row) => [row.id, row.suggested ?? idle]),
    ),
    joints: new Map(jointRows(model, rig).map((row) => [row.name, row.suggested])),
  });
  const instance = compile(toDocument(assign(settleOn("mannequin.glb", rig)(model))), rig).createInstance();
  const run = (seconds) => {
    for (let frame = 0; frame < seconds * 60; frame++) instance.update(1 / 60);
    return [...instance.modelMatrices()];
  };
  return { instance, run };
}

test.each(names)("%s has as many nodes, wires, transitions, conditions and actions as its XML", (name) => {
  const xml = xmlOf(name);
  const inXml = (pattern) => xml.match(pattern)?.length ?? 0;
  const nodes = everyNode(imported(xml).root);
  const transitions = nodes.flatMap((node) => node.transitions ?? []);
  expect({
    nodes: nodes.length,
    wires: nodes.flatMap((node) => Object.keys(node.inputs ?? {})).length,
    transitions: transitions.length,
    conditions: transitions.flatMap((each) => each.conditions ?? []).length,
    actions: [...nodes, ...transitions].flatMap((each) => each.actions ?? []).length,
  }).toEqual({
    nodes: inXml(/field="posX"/g),
    wires: inXml(/field="targetPortNr"/g),
    transitions: inXml(/field="transitionTime"/g),
    conditions: inXml(/name="AnimGraph\w+Condition" field="element"/g),
    actions: inXml(/name="AnimGraph\w+Action" field="element"/g),
  });
});

test.each(names)("%s keeps each node's side of every other, with none overlapping", (name) => {
  const xml = xmlOf(name);
  const pattern = /field="name" value="([^"]*)".*\s+.*field="posX" value="(-?\d+)".*\s+.*field="posY" value="(-?\d+)"/g;
  const stored = new Map([...xml.matchAll(pattern)].map(([, node, x, y]) => [node, [Number(x), Number(y)]]));
  const { document, root } = imported(xml);
  expect(overlaps(document)).toEqual([]);
  for (const { nodes = {}, path } of everyNode(root)) {
    const sides = (placeOf) =>
      Object.keys(nodes).flatMap((a) =>
        Object.keys(nodes).map((b) => placeOf(a).map((at, axis) => Math.sign(at - placeOf(b)[axis]))),
      );
    expect(sides((node) => document.layout.positions[path ? `${path}/${node}` : node])).toEqual(
      sides((node) => stored.get(node)),
    );
  }
});

test.each(names)("%s runs once its clips are assigned", (name) => {
  const { instance, run } = playing(name);
  const [early, late] = [run(0.1), run(0.3)];
  const pose = instance.localPose();
  expect(pose.every(Number.isFinite)).toBe(true);
  // Where a scale is NaN, the pose gives 0 for every NaN.
  expect(pose.filter((value, at) => at % 10 >= 7 && value === 0)).toHaveLength(0);
  expect(late).not.toEqual(early);
});

test("the chicken celebrates for two seconds, and its action clears the flag", () => {
  const { instance, run } = playing("chicken");
  instance.set("Celebrating", true);
  run(0.5);
  expect(instance.states).toEqual(["Celebration BlendTree"]);
  run(3);
  expect(instance.states).toEqual(["Playing BlendTree"]);
});

test("the paper kid jumps, and lands when the clip has ended", () => {
  const { instance, run } = playing("Paper_Kid");
  instance.set("Jumping", true);
  run(0.1);
  expect(instance.states).toEqual(["BlendTree0", "Jump"]);
  instance.set("Jumping", false);
  run(4);
  expect(instance.states).toEqual(["BlendTree0"]);
});
