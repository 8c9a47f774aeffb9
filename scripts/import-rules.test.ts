import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";

const wrong = [
  ["runtime/src/a.ts", "@animgraph/editor"],
  ["runtime/src/graph/a.ts", "../../../editor/src/index.ts"],
  ["runtime/src/graph/c.ts", "node:fs"],
  ["runtime/src/format/a.ts", "../pose/heap.ts"],
  ["runtime/src/nodes/math/a.ts", "@babylonjs/core"],
  ["runtime/src/gltf/a.ts", "three"],
  ["runtime/src/load/a.ts", "node:fs"],
  ["runtime/src/load/b.ts", "react/jsx-runtime"],
  ["runtime/src/three/a.ts", "react"],
  ["runtime/src/three/b.ts", "@react-three/fiber"],
  ["runtime/src/three/c.ts", "@pixiv/three-vrm"],
  ["runtime/src/react/a.ts", "@react-three/drei"],
  ["runtime/src/future/a.ts", "@animgraph/editor"],
  ["editor/src/canvas/a.ts", "../../../runtime/src/graph/state.ts"],
  ["editor/src/canvas/b.ts", "../../../src/app/shell.tsx"],
  ["runtime/src/fit/a.ts", "@animgraph/pipeline/document/json.ts"],
  ["runtime/src/fit/b.ts", "../../../pipeline/src/document/json.ts"],
  ["runtime/src/fit/a.test.ts", "@animgraph/pipeline/document/json.ts"],
  ["pipeline/src/document/a.ts", "react"],
  ["pipeline/src/document/b.ts", "zustand/vanilla"],
  ["pipeline/src/document/c.ts", "@animgraph/editor"],
  ["pipeline/src/document/d.ts", "../../../editor/src/document/store.ts"],
  ["pipeline/src/document/e.ts", "../../../src/cli/project.ts"],
  ["pipeline/src/document/f.ts", "../../../runtime/src/rig/math.ts"],
  ["src/cli/b.ts", "@animgraph/editor"],
  ["src/cli/c.ts", "../../editor/src/index.ts"],
  ["src/cli/a.ts", "../../runtime/src/compile.ts"],
];
const cycle = [
  ["runtime/src/graph/hen.ts", "./egg.ts"],
  ["runtime/src/graph/egg.ts", "./hen.ts"],
];
const right = [
  ["runtime/src/graph/fine.ts", "../pose/heap.ts"],
  ["runtime/src/gltf/fine.ts", "@gltf-transform/core"],
  ["runtime/src/react/fine.ts", "@react-three/fiber"],
  ["editor/src/canvas/fine.ts", "@animgraph/runtime"],
  ["src/app/fine.ts", "@animgraph/editor"],
  ["src/cli/fine.ts", "@animgraph/pipeline/o3de/import-graph.ts"],
  ["pipeline/src/clips/fine.ts", "@animgraph/runtime/fit"],
];
const pageGlobals = ["window", "document", "localStorage", "Worker"];

let diagnostics;
const rulesBrokenBy = (file) => diagnostics.filter(({ filename }) => filename === file).map(({ code }) => code);

beforeAll(() => {
  const cwd = mkdtempSync(join(tmpdir(), "animgraph-lint-"));
  copyFileSync(".oxlintrc.json", join(cwd, ".oxlintrc.json"));
  for (const [file, source] of [...wrong, ...cycle, ...right]) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), `import { value as other } from "${source}";\nexport const value = () => other;\n`);
  }
  for (const name of pageGlobals)
    writeFileSync(join(cwd, `pipeline/src/${name}.ts`), `export const value = () => ${name}.name;\n`);
  const command = [resolve("node_modules/oxlint/bin/oxlint"), "--format", "json"];
  ({ diagnostics } = JSON.parse(spawnSync(process.execPath, command, { cwd, encoding: "utf8" }).stdout));
  return () => rmSync(cwd, { recursive: true });
});

test.each(wrong)("%s may not import %s", (file) =>
  expect(rulesBrokenBy(file)).toContain("eslint(no-restricted-imports)"),
);

test.each(cycle)("%s closes a cycle through %s", (file) =>
  expect(rulesBrokenBy(file)).toEqual([expect.stringContaining("no-cycle")]),
);

test.each(right)("%s may import %s", (file) => expect(rulesBrokenBy(file)).toEqual([]));

test.each(pageGlobals)("the pipeline may not use %s", (name) =>
  expect(rulesBrokenBy(`pipeline/src/${name}.ts`)).toEqual(["eslint(no-restricted-globals)"]),
);
