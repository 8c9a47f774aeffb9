import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadGraph } from "@animgraph/runtime/load";
import { expect, onTestFinished, test } from "vitest";
import { writeTypes } from "./write-types.ts";

const { graph } = await loadGraph("public/samples/locomotion.animgraph.json");

test.each([
  ["src", true],
  ["node_modules/heroes", false],
])("a graph in %s gets types beside it: %s", async (place, isWritten) => {
  const game = mkdtempSync(join(tmpdir(), "animgraph-types-"));
  onTestFinished(() => rmSync(game, { recursive: true }));
  mkdirSync(join(game, place), { recursive: true });
  // Vite's paths have forward slashes on every system.
  const stem = join(game, place, "hero.animgraph").replaceAll("\\", "/");
  await writeTypes(`${stem}.json`, graph, "animgraph");
  expect(existsSync(`${stem}.d.ts`)).toBe(isWritten);
});
