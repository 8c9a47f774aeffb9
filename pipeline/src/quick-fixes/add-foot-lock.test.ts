import { readFileSync } from "node:fs";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { readRig } from "../clips/testing/rigs.ts";
import { fromDocument, toDocument } from "../document/convert.ts";
import { setSetting } from "../document/edits/settings.ts";
import { locateProblems } from "../document/locate.ts";
import { addFootLock } from "./add-foot-lock.ts";
import { findQuickFixes } from "./find-fixes.ts";

const rig = await readRig("public/samples/mannequin.glb");
const sample = (name) => fromDocument(JSON.parse(readFileSync(`public/samples/${name}.animgraph.json`, "utf8")));

function fixed(model) {
  const { edit, report } = addFootLock(model, rig)[0].resolve({});
  const after = edit(model);
  expect(compileTolerant(toDocument(after), rig).diagnostics).toEqual([]);
  expect(addFootLock(after, rig)).toEqual([]);
  return { ...toDocument(after), report };
}

const footLock = { leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R", hip: "hips" };

test("a root machine gets the document's own lock, and nothing else changes", () => {
  const unlocked = setSetting("footLock", undefined)(sample("third-person"));
  expect(fixed(unlocked)).toEqual({ ...toDocument(unlocked), footLock });
});

test("the document's lock has its missing joints filled in, and keeps those that are chosen", () => {
  const model = setSetting("footLock", { leftToe: "foot.L" })(sample("third-person"));
  const [problem] = locateProblems(model, compileTolerant(toDocument(model), rig).diagnostics);
  const { edit } = findQuickFixes(problem, model, rig)[0].resolve({});
  expect(edit(model).settings.footLock).toEqual({ ...footLock, leftToe: "foot.L" });
});

test("in a tree the lock goes before Footplant IK, which makes room", () => {
  const { root, layout, report } = fixed(sample("stairs"));
  const line = ["Gait", "Foot Lock", "Feet", "Output"];
  for (const [index, name] of line.slice(1).entries()) {
    expect(root.nodes[name].inputs.pose).toBe(`${line[index]}.pose`);
    expect(layout.positions[name][0] - layout.positions[line[index]][0]).toBeGreaterThan(200);
  }
  expect(report).toBeUndefined();
});
