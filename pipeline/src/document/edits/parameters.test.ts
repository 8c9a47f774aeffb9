import { expect, test } from "vitest";
import { toDocument } from "../convert.ts";
import { parameterNames } from "../parameters.ts";
import { layeredModel, modelOf } from "../testing/models.ts";
import { addParameter, removeParameter, renameParameter, setParameterType } from "./parameters.ts";

test("a rename follows into every container, and spares a port of that name on another node", () => {
  const nodes = {
    params: { type: "parameters" },
    half: { type: "float-constant" },
    a: { type: "smoothing", inputs: { dest: "params.output" } },
    b: { type: "smoothing", inputs: { dest: "half.output" } },
  };
  const model = modelOf({ tree: { type: "blend-tree", nodes } }, { parameters: { output: { type: "float" } } });
  const document = toDocument(renameParameter("output", "arm.lift")(model));
  expect(document.parameters).toEqual({ "arm.lift": { type: "float" } });
  expect(document.root.nodes.tree.nodes.a.inputs).toEqual({ dest: "params.arm.lift" });
  expect(document.root.nodes.tree.nodes.b.inputs).toEqual({ dest: "half.output" });
});

test("a rename onto another parameter is refused", () => {
  const model = layeredModel();
  expect(renameParameter("speed", "jump")(model)).toBe(model);
});

test("removing a parameter removes its wires", () => {
  const document = toDocument(removeParameter("speed")(layeredModel()));
  expect(Object.keys(document.parameters)).toEqual(["jump", "land"]);
  expect(document.root.nodes.gait.inputs).toBeUndefined();
});

test("a Parameters node goes with the last parameter of its mask, and does not start to show the others", () => {
  const showing = (...mask) => ({ type: "parameters", attributes: { mask } });
  const nodes = {
    lone: showing("aim"),
    pair: showing("aim", "lean"),
    all: { type: "parameters" },
    eased: { type: "smoothing", inputs: { dest: "lone.aim" } },
  };
  const parameters = { aim: { type: "float" }, lean: { type: "float" } };
  const model = modelOf({ tree: { type: "blend-tree", nodes } }, { parameters });
  expect(toDocument(removeParameter("aim")(model)).root.nodes.tree.nodes).toEqual({
    pair: showing("lean"),
    all: { type: "parameters" },
    eased: { type: "smoothing" },
  });
});

test("parameters keep their places, whatever their names", () => {
  const added = ["z", "12", "__proto__"].reduce((model, name) => addParameter(name, "bool")(model), modelOf({}));
  expect(parameterNames(renameParameter("z", "y")(added))).toEqual(["y", "12", "__proto__"]);
});

test("a new type keeps only the settings that it can use", () => {
  const retyped = (type) => toDocument(setParameterType("speed", type)(layeredModel())).parameters.speed;
  expect(retyped("int")).toEqual({ type: "int", default: 2, max: 4 });
  expect(retyped("vector2")).toEqual({ type: "vector2" });
});
