import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { newerCalls, newerSyntax, shippedFiles } from "./check.ts";
import { compatData, FLOOR, isTooNew } from "./floor.ts";

function fileOf(lines) {
  const folder = mkdtempSync(join(tmpdir(), "animgraph-browsers-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "code.ts"), [...lines, "export {};"].join("\n"));
  return join(folder, "code.ts");
}

test("the README names the floor", () => {
  const { chrome, firefox, safari } = FLOOR;
  expect(readFileSync("README.md", "utf8")).toContain(`Chrome ${chrome}, Firefox ${firefox}, Safari ${safari}`);
});

test("the floor has what the kernels and workers need", () => {
  const { webassembly, api } = compatData;
  const kernels = [
    "fixed-width-SIMD",
    "bulk-memory-operations",
    "non-trapping-float-to-int-conversions",
    "sign-extension-operations",
  ];
  for (const feature of [...kernels.map((name) => webassembly[name]), api.Worker.Worker.ecmascript_modules])
    expect([feature.__compat !== undefined, isTooNew(feature)]).toEqual([true, false]);
  expect(isTooNew(webassembly["relaxed-SIMD"])).toBe(true);
});

test("newer calls are found, beside the libraries that the runtime imports, and older ones pass", () => {
  const newer = [
    'URL.canParse("a");',
    "AbortSignal.any([]);",
    "void new Response().bytes();",
    "requestIdleCallback(() => {});",
    "new Highlight();",
    "Object.groupBy([1], String);",
    "Promise.withResolvers();",
    "new Set().union(new Set());",
    "[1].values().map(String);",
    "void /(?i:a)b/;",
    "void Array.fromAsync([]);",
  ];
  const older = ["[1].toSorted();", "structuredClone(1);", "new AbortController().signal.throwIfAborted();"];
  const lines = newerCalls([fileOf([...newer, ...older]), ...shippedFiles("runtime/src")]).map(
    (fault) => /code\.ts\((\d+)/.exec(fault)?.[1],
  );
  expect(lines).toEqual(newer.map((_, index) => String(index + 1)));
});

test.each([
  ["using held = open();", 1],
  ["const letters = /[\\p{L}--[a-z]]/v;", 1],
  ["class A { static {} #b = /(?<=a)b/; }", 0],
])("the syntax of %s gives %d faults", (line, count) => {
  expect(newerSyntax([fileOf([line])])).toHaveLength(count);
});
