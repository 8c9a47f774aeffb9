import type { DiagnosticCode, Rig } from "@animgraph/runtime";
import { rootMotionFrom } from "@animgraph/runtime/fit";
import { setSetting } from "../document/edits/settings.ts";
import { asObject } from "../document/json.ts";
import type { Problem } from "../document/locate.ts";
import type { Model } from "../document/model.ts";
import { fixNotAdditive, fixSwappedInputs, fixUnexpectedAdditive } from "./additive-fixes.ts";
import { fixClipSet } from "./clip-set-fixes.ts";
import { fillJoints } from "./joint-fixes.ts";
import { fixEntry, fixReference, removeTransition } from "./machine-fixes.ts";
import { fixMatching } from "./matching-fixes.ts";
import { fixKey, fixName, fixResult, fixValue, fixWire } from "./mistake-fixes.ts";
import { beside, setAt, valueAt } from "./place-edits.ts";
import { type QuickFix, quickFix } from "./quick-fix.ts";
import { fixMissingRagdoll, fixRagdoll } from "./ragdoll-fixes.ts";

function fixRootMotion({ suggestion: joint }: Problem, { settings }: Model, rig: Rig | undefined): QuickFix[] {
  if (!rig || joint === undefined) return [];
  const rootMotion = { ...rootMotionFrom(rig, joint), ...asObject(settings.rootMotion), joint };
  return quickFix(`Take root motion from ${joint}`, setSetting("rootMotion", rootMotion));
}

const FIXES: Partial<Record<DiagnosticCode, (problem: Problem, model: Model, rig: Rig | undefined) => QuickFix[]>> = {
  "unknown-key": fixKey,
  "invalid-value": fixValue,
  "unknown-type": fixName,
  "unknown-clip": fixName,
  "unknown-joint": fixName,
  "unknown-mask": fixName,
  "unknown-morph": fixName,
  "unknown-node": fixReference,
  "unknown-parameter": fixReference,
  "unknown-transition": fixReference,
  "no-entry": fixEntry,
  "never-fires": removeTransition,
  "unknown-port": fixWire,
  "wire-type": fixWire,
  cycle: fixWire,
  "final-output": fixResult,
  "not-additive": fixNotAdditive,
  "unexpected-additive": fixUnexpectedAdditive,
  "swapped-inputs": fixSwappedInputs,
  "no-root-motion": fixRootMotion,
  "bad-chain": fillJoints,
  // An idle takes no steps, so it has no contacts to find.
  "no-markers": (problem, model) =>
    typeof valueAt(problem, model) === "string"
      ? quickFix("Turn off its Synced", setAt(beside(problem, "synced"), false))
      : [],
};

/** A problem that is relayed from a referenced graph has to be fixed in that graph's own file. Root motion is this graph's. */
export function isFixedElsewhere(problem: Problem, model: Model): boolean {
  const isRelayed = problem.place[1] === "animGraph" && typeof valueAt(problem, model) === "string";
  return isRelayed && problem.code !== "no-root-motion";
}

/** The edits that would fix a problem, the likeliest first. `rig` is the character's. */
export function findQuickFixes(problem: Problem, model: Model, rig: Rig | undefined): QuickFix[] {
  if (problem.path[0] === "clipSets") return fixClipSet(problem, model, rig);
  if (isFixedElsewhere(problem, model)) return [];
  const ofMatching = fixMatching(problem, model, rig);
  if (ofMatching.length > 0) return ofMatching;
  const [setting, table] = problem.path;
  // A rider's key and its value are both joints, so a suggestion could be for either.
  const byCode = setting === "ragdoll" && table === "riders" ? [] : (FIXES[problem.code]?.(problem, model, rig) ?? []);
  if (setting === "ragdoll") return [...byCode, ...fixRagdoll(problem, model, rig)];
  return [...fixMissingRagdoll(problem, model, rig), ...byCode];
}
