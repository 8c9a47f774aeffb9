// The pipeline as a program with no page uses it.
import { readFileSync } from "node:fs";
import { compile, defineNode } from "@animgraph/runtime";
import { expect, test } from "vitest";
import { assignRoles, planAdoption } from "./character/adopt-models.ts";
import { findFootwork } from "./clips/feet/contacts.ts";
import { feetOf } from "./clips/feet/feet.ts";
import { traceFeet } from "./clips/feet/foot-paths.ts";
import { fromDocument, toDocument } from "./document/convert.ts";
import { collapse } from "./document/edits/fragments/collapse.ts";
import { addNode } from "./document/edits/nodes.ts";
import { ROOT_ID } from "./document/model.ts";
import { definitionOf } from "./document/nodes/node-data.ts";
import { documentOf, idOf, modelOf } from "./document/testing/models.ts";
import { fbxText } from "./fbx/testing/fbx-text.ts";
import { readModel } from "./import/read-model.ts";

const read = (path, contents) => readModel({ path, blob: new Blob([contents]) }, []);
const mannequin = await read("mannequin.glb", readFileSync("public/samples/mannequin.glb"));

test("an FBX file is converted and becomes the character, and its take gives root motion", async () => {
  const nodes = {
    play: { type: "motion", attributes: { clips: [{ clip: "hero" }] } },
    output: { type: "final-output", inputs: { pose: "play.pose" } },
  };
  const target = { model: modelOf(nodes), characterPath: "none.glb", character: undefined, files: {} };
  const { model, rig, report } = planAdoption(assignRoles([await read("hero.fbx", fbxText())], target), target);
  expect(report.title).toBe("hero.glb is now the character");
  expect(model.settings).toMatchObject({ character: "hero.glb", rootMotion: { joint: "mixamorig:Hips" } });
  const instance = compile(toDocument(model), rig).createInstance();
  instance.update(0.25);
  // The file's hips go 200 cm forward in a second.
  expect(instance.rootMotion.t[2]).toBeCloseTo(0.5, 4);
});

test("a walk has a contact for each foot, half a cycle apart", () => {
  const { rig } = mannequin.character;
  const paths = traceFeet(rig, {}, "Walk", feetOf(rig));
  const { contacts } = findFootwork(paths);
  expect(contacts).toHaveLength(2);
  expect(contacts[0].foot).not.toBe(contacts[1].foot);
  expect((contacts[1].down - contacts[0].down) / paths.duration).toBeCloseTo(0.5, 1);
});

test("custom nodes belong to one document, and reach the containers that edits make in it", () => {
  const definition = defineNode({ type: "wobble", name: "Wobble", tab: "Misc", help: "", compile: () => ({}) });
  const output = { type: "final-output", inputs: { pose: "rest.pose" } };
  const document = documentOf({ own: { type: "wobble" }, rest: { type: "bind-pose" }, output });
  const [knowing, other] = [fromDocument(document, [definition]), fromDocument(document)];
  const at = (model, path) => definitionOf(model.nodes.get(idOf(model, path)));
  expect([at(knowing, "own"), at(other, "own")]).toEqual([definition, undefined]);
  const collapsed = collapse(ROOT_ID, new Set([idOf(knowing, "rest")]), "tree")(knowing);
  const added = addNode({ id: "new", container: "tree", definition, position: { x: 0, y: 0 } })(collapsed);
  expect(at(added, "Blend Tree/Wobble")).toBe(definition);
});
