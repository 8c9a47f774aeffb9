import { beforeAll, expect, test } from "vitest";
import { kernelsText as controllerKernels } from "../../runtime/src/nodes/controllers/kit/kernels.generated.ts";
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

test("no other entry point holds any of the debugger", () => {
  const holders = bundles.filter(({ modules }) => modules.some((id) => id.includes("/dist/debug/")));
  expect(holders.map(({ entry }) => entry)).toEqual(["./debug"]);
});

test("no entry point brings React, an engine but its own, or any library that a game does not install", () => {
  const libraries = ["@exodus/bytes", "jsonc-parser", "meshoptimizer"];
  const allowed = {
    [EXAMPLE]: ["@babylonjs/core", ...libraries],
    "./babylon": ["@babylonjs/core"],
    "./three": ["three"],
  };
  for (const { entry, packages } of bundles) {
    expect(allowed[entry] ?? libraries, entry).toEqual(expect.arrayContaining(packages));
  }
  expect(bundles.find(({ entry }) => entry === "./babylon").packages).toEqual(["@babylonjs/core"]);
});
