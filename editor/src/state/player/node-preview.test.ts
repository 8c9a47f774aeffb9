import { readFileSync } from "node:fs";
import { readRig } from "@animgraph/pipeline/clips/testing/rigs.ts";
import { fromDocument, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { idOf } from "@animgraph/pipeline/document/testing/models.ts";
import { compile } from "@animgraph/runtime";
import { expect, test } from "vitest";
import { alone } from "./node-preview.ts";

const sample = fromDocument(JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8")));
const rig = await readRig("public/samples/mannequin.glb");

test("a state that is previewed alone plays, and is never left", () => {
  const instance = compile(toDocument(alone(sample, idOf(sample, "Air/Land"))), rig).createInstance();
  instance.set("hit", true);
  for (let frame = 0; frame < 120; frame++) instance.update(1 / 60);
  expect(instance.states).toEqual(["Land"]);
});
