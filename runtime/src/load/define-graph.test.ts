import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { defineGraph } from "./define-graph.ts";
import { folderOf } from "./testing/projects.ts";

const tree = (nodes, custom = "") =>
  `defineGraph({ format: "animgraph", version: 1, parameters: { speed: { type: "float" }, go: { type: "trigger" } }, root: { type: "blend-tree", nodes: { walk: { type: "motion" }, ${nodes} } } }${custom});`;
const output = (wire) => `out: { type: "final-output", inputs: { pose: ${wire} } }`;
const smoothing = (input) => `s: { type: "smoothing", inputs: { dest: ${input} } }`;
const spring = (rest) => tree(`s: { type: "spring", ${rest} }`, ", [spring]");
const read = (path) => JSON.stringify(JSON.parse(readFileSync(path, "utf8")));

const wrong = [
  [tree('a: { type: "motoin" }'), /"motoin".*Did you mean '"motion"'/],
  [tree('a: { type: "motion", attributes: { lop: true } }'), /A motion node has no attribute 'lop'/],
  [tree('a: { type: "motion", attributes: { loop: true, lop: true } }'), /A motion node has no attribute 'lop'/],
  [tree('a: { type: "motion", attributes: { loop: "yes" } }'), /not assignable to type 'boolean/],
  [tree('a: { type: "motion", attributes: { clips: [{ clip: "a", wieght: 1 }] } }'), /no key 'wieght'/],
  [tree('a: { type: "motion", atributes: {} }'), /no key 'atributes'/],
  [tree('a: { type: "final-output", inputs: { pos: "walk.pose" } }'), /A final-output node has no input 'pos'/],
  [tree(output('"walk.poze"')), /"walk.poze".*"walk.pose"/],
  [tree(output('"wlak.pose"')), /There is no node 'wlak' beside this one/],
  [tree(output('"walk"')), /A wire names a node and its port/],
  [tree(`t: { type: "blend-tree", nodes: { ${output('"walk.pose"')} } }`), /no node 'walk' beside/],
  [tree(`p: { type: "parameters" }, ${smoothing('"p.sped"')}`), /"p.sped".*"p.speed"/],
  [tree(`p: { type: "parameters", attributes: { mask: ["go"] } }, ${smoothing('"p.speed"')}`), /"p.go"/],
  [tree(smoothing('{ parameter: "sped" }')), /"sped".*"speed"/],
  [
    tree('r: { type: "rotation-compose", attributes: { composeMode: "euler" }, inputs: { angle: 1 } }'),
    /no input 'angle'/,
  ],
  [tree('r: { type: "reference", inputs: { pace: 1 } }'), /no input 'pace'/],
  [tree('s: { type: "spring" }'), /"spring"/],
  [spring("attributes: { frequenzy: 1 }"), /A spring node has no attribute 'frequenzy'/],
  [spring("inputs: { goal: 1 }"), /A spring node has no input 'goal'/],
  [tree(`b: { type: "spring" }, ${smoothing('"b.value"')}`, ", [spring]"), /"b.result"/],
];

const right = [
  tree(output('"walk.pose"')),
  tree(output("name")),
  tree(output("`${name}.pose`")),
  tree(`0: { type: "motion" }, ${output('"0.pose"')}`),
  tree(`...made, ${output('"walk.pose"')}`),
  tree(`other: node, ${output('"other.anything"')}`),
  tree('r: { type: "rotation-compose", attributes: { composeMode: "axis-angle" }, inputs: { angle: 1 } }'),
  tree(
    'r: { type: "reference", attributes: { parameterMask: [{ name: "pace", type: "float" }] }, inputs: { pace: 1 } }',
  ),
  tree('a: { type: "anything", inputs: { any: 1 } }', ", untyped"),
  'defineGraph({ format: "animgraph", version: 1, root: { type: "blend-tree", nodes: made } });',
  'defineGraph(JSON.parse("{}") as GraphDocument);',
  'compile(defineGraph(JSON.parse("{}")), rig);',
  'const loose: GraphDocument = { format: "animgraph", version: 1, root: { type: name, attributes: { any: 1 } } };',
  `defineGraph(${read("examples/custom-node/spring-aim.animgraph.json")}, [spring]);`,
  ...readdirSync("public/samples")
    .filter((name) => name.endsWith(".animgraph.json"))
    .map((name) => `public/samples/${name}`)
    .concat("docs/tutorial.animgraph.json", "fixtures/0.1.0/hero.animgraph.json")
    .map((path) => `defineGraph(${read(path)});`),
];

const HEAD = `import { compile, defineGraph, type GraphDocument, type NodeData, type NodeDefinition, type Rig } from "@animgraph/runtime"; import spring from ${JSON.stringify(resolve("examples/custom-node/spring.ts"))}; declare const name: string, node: NodeData, made: Record<string, NodeData>, untyped: NodeDefinition[], rig: Rig;`;

test("the type checker names each mistake in a graph, and passes every sample", () => {
  const lines = [HEAD, ...wrong.map(([line]) => line), ...right];
  const config = { extends: resolve("tsconfig.json"), compilerOptions: { types: [] }, include: ["graphs.ts"] };
  const folder = folderOf({ "graphs.ts": lines.join("\n"), "tsconfig.json": JSON.stringify(config) });
  const program = ["node_modules/typescript/bin/tsc", "--pretty", "false", "-p", join(folder, "tsconfig.json")];
  const errors = spawnSync(process.execPath, program, { encoding: "utf8" }).stdout.split(/\n(?=\S)/);
  expect(errors).toEqual(
    wrong.map(([, { source }], index) => expect.stringMatching(`graphs.ts\\(${index + 2},.*${source}`)),
  );
});

test("it returns the document itself", () => {
  const document = { format: "animgraph", version: 1, root: { type: "blend-tree" } };
  expect(defineGraph(document)).toBe(document);
});
