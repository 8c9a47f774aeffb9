import { compileTolerant } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { findQuickFixes } from "../../quick-fixes/find-fixes.ts";
import { fromDocument, toDocument } from "../convert.ts";
import { locateProblems } from "../locate.ts";
import { addBody, parentBodyOf, removeBody } from "./ragdoll.ts";

const QUARTER_ABOUT_Z = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const joint = (name, parent, t, r = [0, 0, 0, 1], s = [1, 1, 1]) => ({ name, parent, bind: { t, r, s } });
const joints = [
  joint("hips", -1, [0, 1, 0], undefined, [2, 2, 2]),
  joint("spine", 0, [0, 0.1, 0]),
  joint("head", 1, [0, 0.4, 0], QUARTER_ABOUT_Z),
  joint("leg", 0, [0.1, 0, 0]),
  joint("control", -1, [0, 0, 0]),
].map((each, node) => ({ ...each, node }));
const rig = { joints, morphs: [], animations: [], skins: [], hasMesh: false, humanoid: {} };
const ball = { radius: 0.1, mass: 8 };
const root = { type: "state-machine", entry: "Limp", nodes: { Limp: { type: "activate-ragdoll-joints" } } };
const modelWith = (ragdoll, more = {}) => fromDocument({ format: "animgraph", version: 1, ragdoll, root, ...more });
const problemsOf = (model) => locateProblems(model, compileTolerant(toDocument(model), rig).diagnostics);
const fixesOf = (model, problem = problemsOf(model)[0]) => findQuickFixes(problem, model, rig);

test("a new body fills its bone, in metres and in the joint's axes", () => {
  const model = modelWith({ bodies: { hips: ball }, riders: { head: "hips" } }, { scale: 0.25 });
  // The spine's bone is 0.4 × 2 × 0.25 m long.
  expect(addBody("spine", rig)(model).settings.ragdoll.bodies.spine).toEqual({
    from: [0, 0.05, 0],
    to: [0, 0.15, 0],
    radius: 0.05,
    mass: 4,
  });
  // The head has no child, and its X points up.
  expect(addBody("head", rig)(model).settings.ragdoll).toEqual({
    bodies: { hips: ball, head: { from: [0.025, 0, 0], to: [0.075, 0, 0], radius: 0.025, mass: 4 } },
  });
});

test("a body is joined to the one that it names, or else to the nearest above it", () => {
  const bodies = { hips: ball, spine: ball, head: ball, leg: { ...ball, parent: "head" } };
  const parents = Object.keys(bodies).map((name) => parentBodyOf(bodies, name, rig));
  expect(parents).toEqual([undefined, "hips", "spine", "head"]);
});

test("removing any body leaves a ragdoll that hangs together, and the last takes the ragdoll", () => {
  const bodies = { hips: ball, spine: ball, head: ball, leg: { ...ball, parent: "spine", passesThrough: ["spine"] } };
  const model = modelWith({ bodies, riders: { control: "spine" } });
  expect(removeBody("spine", rig)(model).settings.ragdoll).toEqual({
    bodies: { hips: ball, head: ball, leg: ball },
    riders: { control: "hips" },
  });
  for (const order of [Object.keys(bodies), ["head", "spine", "hips", "leg"]]) {
    let left = model;
    for (const name of order) {
      expect(problemsOf(left)).toEqual([]);
      left = removeBody(name, rig)(left);
    }
    expect(left.settings.ragdoll).toBeUndefined();
  }
});

test.each([
  [{ bodies: { hips: ball, spin: ball } }, ["Use spine", "Refit the ragdoll", "Remove the body"]],
  [{ bodies: { hips: ball }, riders: { contro: "hips" } }, ["Refit the ragdoll", "Remove the rider"]],
  [{ bodies: { hips: { radius: 0 } } }, ["Refit the ragdoll"]],
  [undefined, ["Fit a ragdoll"]],
])("each quick fix of %j leaves no problem", (ragdoll, labels) => {
  const model = modelWith(ragdoll);
  expect(fixesOf(model).map(({ label }) => label)).toEqual(labels);
  for (const fix of fixesOf(model)) expect(problemsOf(fix.resolve({}).edit(model))).toEqual([]);
});

test("a ragdoll condition in a graph with no ragdoll offers to fit one", () => {
  const nodes = { A: { type: "bind-pose" }, B: { type: "bind-pose" } };
  const transitions = [{ from: "A", to: "B", conditions: [{ type: "ragdoll" }] }];
  const model = modelWith(undefined, { root: { type: "state-machine", entry: "A", nodes, transitions } });
  expect(fixesOf(model)[0].label).toBe("Fit a ragdoll");
});
