import { compileTolerant } from "@animgraph/runtime/authoring";
import { Matrix4, Vector3 } from "three";
import { expect, test } from "vitest";
import { readRig } from "../../clips/testing/rigs.ts";
import { toDocument } from "../convert.ts";
import { setAttribute, setInput } from "../edits/nodes.ts";
import { idOf, modelOf } from "../testing/models.ts";
import { startGoals } from "./start-goals.ts";

const rig = await readRig("public/samples/mannequin.glb");
const PLACE = { position: [3, 0, -2], rotation: [0, Math.sin(0.6), 0, Math.cos(0.6)] } as const;

function graphWith(type, attributes = {}, settings = {}) {
  const run = { type: "motion", attributes: { clips: [{ clip: "Run" }] } };
  const out = { type, attributes, inputs: { pose: "run.pose" } };
  return modelOf({ run, out, output: { type: "final-output", inputs: { pose: "out.pose" } } }, settings);
}

function matricesOf(model) {
  const instance = compileTolerant(toDocument(model), rig).graph.createInstance();
  instance.place(PLACE.position, PLACE.rotation);
  instance.update(0.2);
  return instance.modelMatrices();
}

const edited = (model, edit, matrices = matricesOf(graphWith("look-at"))) =>
  startGoals(model, edit(model), () => ({ rig, matrices, ...PLACE }));
const choose = (attribute, joint) => (model) => setAttribute(idOf(model, "out"), attribute, joint)(model);
const setGoal = (goal) => (model) => setInput(idOf(model, "out"), "goalPos", goal)(model);
const goalIn = (model) => toDocument(model).root.nodes.out.inputs.goalPos;
const matrixOf = (matrices, joint) =>
  new Matrix4().fromArray(matrices, 16 * rig.joints.findIndex(({ name }) => name === joint));

test.each([
  ["two-link-ik", {}, "hand.L"],
  ["two-link-ik", {}, "foot.R"],
  ["fabrik", { rootNode: "upperArm.R" }, "hand.R"],
])("%s %o leaves %s where it is", (type, attributes, joint) => {
  const model = graphWith(type, attributes);
  const [before, after] = [model, edited(model, choose("endNode", joint))].map((each) =>
    new Vector3().setFromMatrixPosition(matrixOf(matricesOf(each), joint)),
  );
  expect(after!.distanceTo(before!)).toBeLessThan(0.002);
});

test.each([
  [{}, {}, [0, 0, 1]],
  [{}, { facing: "+x", scale: 0.1 }, [1, 0, 0]],
  [{ postRotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] }, {}, [-1, 0, 0]],
])("LookAt %o in a graph of %o leaves the head facing as it does", (attributes, settings, front) => {
  const model = graphWith("look-at", attributes, settings);
  const [before, after] = [model, edited(model, choose("node", "head"), matricesOf(model))].map((each) =>
    new Vector3(...front).transformDirection(matrixOf(matricesOf(each), "head")),
  );
  expect(after!.angleTo(before!)).toBeLessThan(0.015);
});

test("a goal follows a change of joint until the user sets it, and starts again when it is cleared", () => {
  const atFoot = goalIn(edited(graphWith("two-link-ik"), choose("endNode", "foot.R")));
  const atHand = edited(graphWith("two-link-ik"), choose("endNode", "hand.L"));
  expect(goalIn(atHand)).not.toEqual(atFoot);
  expect(goalIn(edited(atHand, choose("endNode", "foot.R")))).toEqual(atFoot);
  expect(goalIn(edited(atHand, choose("alignTo", "head")))).toBeUndefined();

  const set = edited(edited(atHand, setGoal([1, 1, 1])), choose("endNode", "foot.R"));
  expect(goalIn(set)).toEqual([1, 1, 1]);
  expect(goalIn(edited(set, setGoal(undefined)))).toEqual(atFoot);
});

test("a goal that a file leaves out stays so, through other edits and a reload", () => {
  const written = () => graphWith("two-link-ik", { endNode: "hand.L" });
  expect(goalIn(edited(written(), choose("hinge", false)))).toBeUndefined();
  expect(goalIn(edited(written(), written))).toBeUndefined();
});
