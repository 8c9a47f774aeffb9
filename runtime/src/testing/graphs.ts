import { expect } from "vitest";
import { compileTolerant, inspectNode } from "../authoring.ts";
import { compile } from "../index.ts";
import { degreesBetween, IDENTITY, product, turn } from "./pose-model.ts";

/** Step sizes that divide 1.5 s, from smooth to coarse. */
export const STEPS = [1 / 144, 1 / 60, 0.1, 0.3, 0.75];

export const motion = (clip, attributes = {}, inputs = {}) => ({
  type: "motion",
  attributes: { clips: [{ clip }], ...attributes },
  inputs,
});

/** A blend tree whose result is the node called "out". Inputs reach parameters as "p.name". */
export function tree(nodes) {
  return {
    type: "blend-tree",
    nodes: { p: { type: "parameters" }, final: { type: "final-output", inputs: { pose: "out.pose" } }, ...nodes },
  };
}

/** `parameters` may give just a default, a number or a flag, in place of a declaration. */
export function documentOf(nodes, { parameters = {}, ...settings } = {}) {
  const declare = (value) =>
    typeof value === "object" ? value : { type: typeof value === "number" ? "float" : "bool", default: value };
  return {
    format: "animgraph",
    version: 1,
    parameters: Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, declare(value)])),
    ...settings,
    root: tree(nodes),
  };
}

export const play = (rig, nodes, settings) => compile(documentOf(nodes, settings), rig).createInstance();

export function playTolerantly(rig, nodes, settings) {
  const { graph, diagnostics } = compileTolerant(documentOf(nodes, settings), rig);
  return {
    hero: graph.createInstance(),
    problems: diagnostics.map(({ severity, code }) => `${severity} ${code}`),
    diagnostics,
  };
}

export function jointOf(hero, name) {
  const at = hero.graph.rig.joints.findIndex((joint) => joint.name === name) * 10;
  const values = [...hero.localPose().subarray(at, at + 10)];
  return { t: values.slice(0, 3), r: values.slice(3, 7), s: values.slice(7), morph: hero.morphWeights()[0] };
}

export function matrixOf(hero, name) {
  const at = hero.graph.rig.joints.findIndex((joint) => joint.name === name) * 16;
  return [...hero.modelMatrices().subarray(at, at + 16)];
}

export const positionOf = (hero, name) => matrixOf(hero, name).slice(12, 15);
export const phaseOf = (hero, path = "out") => inspectNode(hero, path).phase;
export const weightsOf = (hero, path = "out") =>
  Object.fromEntries(inspectNode(hero, path).clips.map(({ clip, weight }) => [clip, weight]));

/** Updates for so many seconds, the last step cut short. It returns the events, and where root motion led. */
export function run(hero, seconds, dt = 1 / 60, from = IDENTITY) {
  const events = [];
  let { t, r } = from;
  for (let step = 0; step * dt < seconds - 1e-9; step++) {
    hero.update(Math.min(dt, seconds - step * dt));
    events.push(...hero.events.map((event) => ({ ...event })));
    t = turn(r, hero.rootMotion.t).map((part, axis) => part + t[axis]);
    r = product(r, hero.rootMotion.r);
  }
  return { events, names: events.map(({ name, kind }) => (kind === "instant" ? name : `${name} ${kind}`)), t, r };
}

export function expectNear(actual, expected, tolerance = 1e-5) {
  const [got, wanted] = [actual, expected].map((value) => (typeof value === "number" ? [value] : [...value]));
  const misses =
    got.length !== wanted.length || got.some((value, index) => !(Math.abs(value - wanted[index]) <= tolerance));
  expect(misses, `[${got.join(", ")}] should be within ${tolerance} of [${wanted.join(", ")}]`).toBe(false);
}

/** Compares the parts that `expected` has. Rotations are compared as angles, so q equals −q. */
export function expectJoint(actual, expected, tolerance = 1e-5) {
  for (const part of ["t", "s", "morph"])
    if (expected[part] !== undefined) expectNear(actual[part], expected[part], tolerance);
  if (expected.r) expect(degreesBetween(actual.r, expected.r)).toBeLessThan((tolerance * 360) / Math.PI);
}
