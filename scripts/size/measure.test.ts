import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { catalog, jsonSchema } from "@animgraph/runtime/authoring";
import { beforeAll, expect, test } from "vitest";
import { needsRareFeatures, nodesIn } from "../../runtime/src/format/linked-files.ts";
import { kernelsText as controllerKernels } from "../../runtime/src/nodes/controllers/kit/kernels.generated.ts";
import { common } from "../../runtime/src/nodes/lists/common.ts";
import { kernelsText } from "../../runtime/src/pose/kernels.generated.ts";
import { BUDGET, EXAMPLE, measureEntries, tableOf } from "./measure.ts";

let bundles;
beforeAll(async () => {
  bundles = await measureEntries();
  console.log(tableOf(bundles));
}, 120_000);

test("the README's example downloads at most 110 kB gzipped, with the WebAssembly and less the engine", () => {
  const { code, gzipped, modules } = bundles.find(({ entry }) => entry === EXAMPLE);
  expect(code.includes(kernelsText)).toBe(true);
  for (const part of ["load/load-graph", "babylon/index"]) expect(modules.join()).toContain(`/dist/${part}.js`);
  expect(gzipped).toBeLessThanOrEqual(BUDGET);
});

test("the README's example fetches the controllers only on demand", () => {
  const { code, onDemand } = bundles.find(({ entry }) => entry === EXAMPLE);
  expect(code.includes(controllerKernels)).toBe(false);
  expect(onDemand).toBeGreaterThan(0);
});

test.each([
  ["warps", /stride-warp|motion-warp/],
  ["ragdoll", /physics\/ragdoll/],
  ["ground-legs", /controllers\/ground-legs/],
  ["foot-lock", /controllers\/foot-lock\.js/],
  ["rare-features", /rig\/mirror|pose\/mirror\/|rare-conditions|review\/pose-kinds/],
  ["curves-and-clip-sets", /graph\/(curves|clip-sets)\//],
])("only the part %s brings its code, and no other part does", (own, code) => {
  const { modulesWith } = bundles.find(({ entry }) => entry === EXAMPLE);
  const parts = readdirSync("runtime/src/load/parts").map((file) => basename(file, ".ts"));
  expect(parts.filter((part) => modulesWith(part).some((id) => code.test(id)))).toEqual([own]);
});

test("Foot Lock comes without the controllers' kernels, and plain JSON without the tolerant parser", () => {
  const { modulesWith } = bundles.find(({ entry }) => entry === EXAMPLE);
  expect(modulesWith("foot-lock").filter((id) => /kit\/kernels|jsonc-parser/.test(id))).toEqual([]);
  expect(modulesWith("controllers").join()).toContain("kit/kernels");
  expect(modulesWith("tolerant-json").join()).toContain("jsonc-parser");
});

test("the example's figure counts every node of the third-person sample, and no rare one", () => {
  const { code } = bundles.find(({ entry }) => entry === EXAMPLE);
  const isBundled = ({ type, name }) => new RegExp(`${type}\\W+(name\\W+)?${name}\\W`).test(code);
  const sample = JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8"));
  for (const { type } of nodesIn(sample)) expect(isBundled(catalog.get(type)), type).toBe(true);
  for (const type of ["slot", "blend-n", "mirror-pose"]) expect(isBundled(catalog.get(type)), type).toBe(false);
  expect(needsRareFeatures(sample, (type) => common.some((node) => node.type === type))).toBe(false);
});

test("a production build has no help, which the package keeps for tools", async () => {
  const { code } = bundles.find(({ entry }) => entry === EXAMPLE);
  expect(code.includes(catalog.get("motion").help)).toBe(false);
  expect(code.includes("Event track based")).toBe(false);
  const built = await import(pathToFileURL("runtime/dist/authoring.js").href);
  expect(built.transitionFields.syncMode.options["event-track"]).toBe("Event track based");
  expect(built.jsonSchema()).toEqual(jsonSchema());
});

test("no entry point holds the nodes' keywords", () => {
  expect(catalog.get("pose-mask").keywords).toContain("avatar mask");
  for (const { entry, code } of bundles) expect(/keywords:|avatar mask/.test(code), entry).toBe(false);
});

test("no other entry point holds any of the debugger", () => {
  const holders = bundles.filter(({ modules }) => modules.some((id) => id.includes("/dist/debug/")));
  expect(holders.map(({ entry }) => entry)).toEqual(["./debug"]);
});

test("no entry point brings a framework or an engine but its own, or any library that a game does not install", () => {
  const libraries = ["@exodus/bytes", "delaunator", "jsonc-parser", "meshoptimizer", "robust-predicates", "vlq"];
  const allowed = {
    [EXAMPLE]: ["@babylonjs/core", ...libraries],
    "./babylon": ["@babylonjs/core"],
    "./havok": ["@babylonjs/core"],
    "./rapier": [],
    "./three": ["three"],
    "./react": ["@react-three/fiber", "react", "three", ...libraries],
  };
  for (const { entry, packages } of bundles) {
    expect(allowed[entry] ?? libraries, entry).toEqual(expect.arrayContaining(packages));
  }
  expect(bundles.find(({ entry }) => entry === "./babylon").packages).toEqual(["@babylonjs/core"]);
});
