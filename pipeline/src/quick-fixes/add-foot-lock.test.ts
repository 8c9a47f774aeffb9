import { readFileSync } from "node:fs";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { readRig } from "../clips/testing/rigs.ts";
import { fromDocument, toDocument } from "../document/convert.ts";
import { addFootLock } from "./add-foot-lock.ts";

const rig = await readRig("public/samples/mannequin.glb");
const sample = (name) => fromDocument(JSON.parse(readFileSync(`public/samples/${name}.animgraph.json`, "utf8")));

function fixed(model) {
  const { edit, report } = addFootLock(model, rig)[0].resolve({});
  const after = edit(model);
  expect(compileTolerant(toDocument(after), rig).diagnostics).toEqual([]);
  expect(addFootLock(after, rig)).toEqual([]);
  return { ...toDocument(after), report };
}

test("a root machine goes whole into a tree with the lock, and the user is told of its new paths", () => {
  const before = toDocument(sample("third-person"));
  const { root, layout, report } = fixed(sample("third-person"));
  expect(root.nodes.Body).toEqual(before.root);
  expect(root.nodes["Foot Lock"]).toEqual({
    type: "foot-lock",
    attributes: { leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R", hip: "hips" },
    inputs: { pose: "Body.pose" },
  });
  expect(layout.positions["Body/Ground"]).toEqual(before.layout.positions.Ground);
  expect(report.lines[0]).toContain('"Body/"');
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
