import { compile } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { controllers } from "@animgraph/runtime/controllers";
import { Vector3 } from "three";
import { toDocument } from "../../document/convert.ts";
import { locateProblems } from "../../document/locate.ts";
import { findQuickFixes } from "../../quick-fixes/find-fixes.ts";
import { positionOf } from "../feet/foot-paths.ts";

const mannequinLegs = {
  hip: "hips",
  leftFoot: "foot.L",
  leftToe: "toe.L",
  rightFoot: "foot.R",
  rightToe: "toe.R",
};

/** A document with a Foot Lock after all of it. */
export function lockedDocument(document, joints = mannequinLegs) {
  const nodes = {
    body: document.root,
    lock: { type: "foot-lock", attributes: joints, inputs: { pose: "body.pose" } },
    output: { type: "final-output", inputs: { pose: "lock.pose" } },
  };
  return { ...document, layout: undefined, root: { type: "blend-tree", nodes } };
}

export function plainAndLocked(document, rig, joints?) {
  return [document, lockedDocument(document, joints)].map((each) => compile(each, rig, { nodes: controllers }));
}

/** A model's document, after the quick fix for each of its problems. */
export function withJointsFilled(model, rig) {
  const problems = locateProblems(model, compileTolerant(toDocument(model), rig).diagnostics);
  const fix = (each, problem) => findQuickFixes(problem, each, rig)[0].resolve({}).edit(each);
  return toDocument(problems.reduce(fix, model));
}

/** Plays a list of seconds, each with the parameters to set first, and calls `after` after each update. */
export function playScript(heroes, script, rate, after) {
  for (const [seconds, values = {}] of script) {
    for (const hero of heroes) for (const [name, value] of Object.entries(values)) hero.set(name, value);
    for (let update = 0; update < Math.round(seconds * rate); update++) {
      for (const hero of heroes) hero.update(1 / rate);
      after(1 / rate);
    }
  }
}

export function jointAt(hero, name) {
  const joint = hero.graph.rig.joints.findIndex((each) => each.name === name);
  return new Vector3(...positionOf(hero.modelMatrices(), joint));
}
