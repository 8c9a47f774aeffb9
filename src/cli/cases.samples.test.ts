// Runs the scripts of cases that were written apart from this code, against the built product.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test.each([
  ["runtime", 22],
  ["retargeting", 3],
  ["strangers", 21],
])("all cases of %s hold", (name, count) => {
  const { stdout } = spawnSync(process.execPath, [`../shared/cases/${name}.mjs`], { encoding: "utf8" });
  expect(stdout).toBe(`${count} of ${count} hold\n`);
});
