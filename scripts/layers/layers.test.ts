import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { importsUnder } from "./imports.ts";
import { faultsOf, layouts } from "./rules.ts";

function checkout(files) {
  const root = mkdtempSync(join(tmpdir(), "animgraph-layers-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of Object.keys(layouts)) mkdirSync(join(root, folder), { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

const faults = (folder, ...imports) =>
  faultsOf(
    imports.map(([from, to]) => ({ from, to })),
    layouts[folder],
  );

test.each([
  ["editor/src", "state/a.ts", "panels/canvas/b.tsx"],
  ["editor/src", "ui/a.tsx", "state/b.ts"],
  ["editor/src", "io/a.ts", "widgets/b.tsx"],
  ["editor/src", "panels/canvas/a.tsx", "shell/b.ts"],
  ["editor/src", "shell/a.ts", "index.ts"],
  ["runtime/src", "graph/a.ts", "nodes/catalog.ts"],
  ["runtime/src", "graph/a.ts", "load/index.ts"],
  ["runtime/src", "nodes/math/a.ts", "index.ts"],
  ["runtime/src", "pose/a.ts", "graph/state/state.ts"],
  ["runtime/src", "rig/a.ts", "format/limits.ts"],
  ["runtime/src", "format/a.ts", "rig/rig.ts"],
])("in %s, %s may not import upward from %s", (folder, from, to) => {
  expect(faults(folder, [from, to])).toEqual([expect.stringContaining("Imports run one way")]);
});

test.each([
  ["editor/src", "panels/canvas/a.tsx", "state/b.ts"],
  ["editor/src", "panels/canvas/a.tsx", "panels/canvas/cards/b.tsx"],
  ["editor/src", "shell/a.tsx", "panels/canvas/b.tsx"],
  ["runtime/src", "load/a.ts", "nodes/catalog.ts"],
  ["runtime/src", "rig/a.ts", "pose/heap.ts"],
])("in %s, %s may import %s", (folder, from, to) => expect(faults(folder, [from, to])).toEqual([]));

test("a ring is found at any depth, also when no file is in a cycle, and is told once", () => {
  const ring = [
    ["o3de/tree/a.ts", "o3de/xml/a.ts"],
    ["o3de/xml/b.ts", "o3de/nodes/a.ts"],
    ["o3de/nodes/b.ts", "o3de/tree/b.ts"],
  ];
  expect(faults("pipeline/src", ...ring)).toEqual([expect.stringContaining("in a ring")]);
  expect(faults("pipeline/src", ...ring.slice(1))).toEqual([]);
});

test("a folder's own files and its child are a ring too", () => {
  const found = faults("pipeline/src", ["clips/a.ts", "clips/feet/a.ts"], ["clips/feet/b.ts", "clips/b.ts"]);
  expect(found).toEqual([expect.stringContaining("in a ring")]);
});

test("every kind of import counts, except in tests", () => {
  const root = checkout({
    "editor/src/ui/a.tsx": `import type { A } from "../a.ts";
      import "./b.css";
      export { c } from "../c.ts";
      const d = () => import("../d.ts");
      new Worker(new URL("../e.ts", import.meta.url));`,
    "editor/src/ui/a.test.ts": `import { f } from "../f.ts";`,
    "editor/src/ui/testing/a.ts": `import { g } from "../../g.ts";`,
  });
  const imported = importsUnder(join(root, "editor/src")).map(({ to }) => to);
  expect(imported).toEqual(["a.ts", "ui/b.css", "c.ts", "d.ts", "e.ts"]);
});

test("the command fails on a ring, an import upward and a panel that imports a panel, and names the files", () => {
  const cwd = checkout({
    "pipeline/src/clips/a.ts": `import "../files/a.ts";`,
    "pipeline/src/files/b.ts": `import "../clips/b.ts";`,
    "editor/src/state/a.ts": `import "../io/a.ts";`,
    "editor/src/panels/canvas/a.tsx": `import "../palette/a.tsx";`,
  });
  const command = [resolve("node_modules/tsx/dist/cli.mjs"), resolve("scripts/layers/main.ts")];
  const { status, stderr } = spawnSync(process.execPath, command, { cwd, encoding: "utf8" });
  expect(status).toBe(1);
  expect(stderr).toContain("in a ring.\n  clips/a.ts imports files/a.ts\n  files/b.ts imports clips/b.ts");
  expect(stderr).toContain("shell, panels, widgets, io, state, ui.\n  state/a.ts imports io/a.ts");
  expect(stderr).toMatch(/may not import another.*\n {2}panels\/canvas\/a.tsx imports panels\/palette\/a.tsx/);
});
