import { AnimGraphError, type Rig } from "@animgraph/runtime";
import { addRagdoll } from "../character/add-ragdoll.ts";
import { removeBody } from "../document/edits/ragdoll.ts";
import { setSetting } from "../document/edits/settings.ts";
import { getKey } from "../document/json.ts";
import type { Problem } from "../document/locate.ts";
import type { Model } from "../document/model.ts";
import { typeOf } from "../document/nodes/node-data.ts";
import { setAt, valueAt } from "./place-edits.ts";
import { type FixResult, type QuickFix, quickFix } from "./quick-fix.ts";

/** The edit that fits a ragdoll, or else why none can be fitted. */
export function tryToFitRagdoll(model: Model, rig: Rig): FixResult {
  try {
    return { edit: setSetting("ragdoll", addRagdoll(rig)(model).settings.ragdoll) };
  } catch (error) {
    if (!(error instanceof AnimGraphError)) throw error;
    const lines = error.diagnostics.map(({ message }) => message);
    return { edit: (same) => same, report: { severity: "warning", title: "No ragdoll was fitted", lines } };
  }
}

const fit = (label: string, model: Model, rig: Rig | undefined): QuickFix[] =>
  rig ? [{ label, resolve: () => tryToFitRagdoll(model, rig) }] : [];

/** For a node or a condition that needs a ragdoll, in a graph that has none. */
export function fixMissingRagdoll(problem: Problem, model: Model, rig: Rig | undefined): QuickFix[] {
  const node = model.nodes.get(problem.node);
  const isOfNode = problem.code === "bad-chain" && node && typeOf(node) === "activate-ragdoll-joints";
  const isOfCondition = problem.code === "never-fires" && getKey(valueAt(problem, model), "type") === "ragdoll";
  return model.settings.ragdoll === undefined && (isOfNode || isOfCondition) ? fit("Fit a ragdoll", model, rig) : [];
}

/** For any problem inside the document's ragdoll. */
export function fixRagdoll(problem: Problem, model: Model, rig: Rig | undefined): QuickFix[] {
  const [, table, name, deeper] = problem.path;
  const refit = fit("Refit the ragdoll", model, rig);
  if (typeof name !== "string" || deeper !== undefined) return refit;
  if (table === "riders") return [...refit, ...quickFix("Remove the rider", setAt(problem, undefined))];
  return table === "bodies" ? [...refit, ...quickFix("Remove the body", removeBody(name, rig))] : refit;
}
