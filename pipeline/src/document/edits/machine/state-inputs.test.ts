import { checkStructure } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../../convert.ts";
import { newNodeId, ROOT_ID } from "../../model.ts";
import { brokenUses } from "../../references/broken-uses.ts";
import { usesIn } from "../../references/uses.ts";
import { idOf } from "../../testing/models.ts";
import { readFragment, writeFragment } from "../fragments/fragment-text.ts";
import { paste } from "../fragments/paste.ts";
import { removeParameter, renameParameter } from "../parameters.ts";
import { canConvertState, convertState } from "./convert-state.ts";
import { readFromNewParameter } from "./state-inputs.ts";

const machine = (nodes) => ({ type: "state-machine", entry: Object.keys(nodes)[0], nodes });
const modelOf = (nodes, parameters) =>
  fromDocument({ format: "animgraph", version: 1, parameters, root: machine(nodes) });
const walk = { type: "motion", inputs: { playSpeed: { parameter: "pace" } } };
const model = modelOf({ walk }, { pace: { type: "float" } });
const state = idOf(model, "walk");
const statesOf = (changed) => toDocument(changed).root.nodes;

test("a state's input is a use of its parameter, and follows a rename", () => {
  expect(usesIn(model, "parameter")).toMatchObject([{ name: "pace", field: "Play Speed", by: { node: state } }]);
  expect(statesOf(renameParameter("pace", "haste")(model)).walk.inputs).toEqual({ playSpeed: { parameter: "haste" } });
});

test("deleting the parameter frees the input, and says so", () => {
  const after = removeParameter("pace")(model);
  expect(statesOf(after).walk).toEqual({ type: "motion" });
  expect(brokenUses(model, after)).toMatchObject([{ name: "pace", field: "Play Speed", isCut: true }]);
});

test("a pasted state brings its parameter, under another name if that is taken", () => {
  const host = modelOf({ idle: { type: "motion" } }, { pace: { type: "vector2" } });
  const fragment = readFragment(writeFragment(model, ROOT_ID, new Set([state])));
  const { parameters, root } = toDocument(paste(fragment, ROOT_ID, { x: 0, y: 0 })(host));
  expect(parameters).toEqual({ pace: { type: "vector2" }, "pace 2": { type: "float" } });
  expect(root.nodes.walk.inputs).toEqual({ playSpeed: { parameter: "pace 2" } });
});

test("converting the state to a blend tree wires the parameter", () => {
  const converted = convertState(state, newNodeId())(model);
  expect(statesOf(converted).walk.nodes.Motion.inputs).toEqual({ playSpeed: "Parameters.pace" });
  expect(checkStructure(toDocument(converted))).toEqual([]);
});

test("a Pass Through, or a machine that holds one, is not converted, since it would lose its pose", () => {
  const rest = { type: "pass-through" };
  const layer = modelOf({ rest, inner: machine({ deeper: machine({ rest }) }), plain: machine({ walk }) });
  const can = ["rest", "inner", "plain"].map((path) => canConvertState(layer, idOf(layer, path)));
  expect(can).toEqual([false, false, true]);
});

test.each([
  [{}, 1],
  [{ playSpeed: 1.5 }, 1.5],
])("a new parameter starts at the input's value, with the attributes %j", (attributes, value) => {
  const before = modelOf({ walk: { type: "motion", attributes } });
  const { parameters, root } = toDocument(
    readFromNewParameter({ node: idOf(before, "walk"), port: "playSpeed" })(before),
  );
  expect(parameters).toEqual({ playSpeed: { type: "float", default: value, min: 0, max: 2 * value } });
  expect(root.nodes.walk.inputs).toEqual({ playSpeed: { parameter: "playSpeed" } });
});
