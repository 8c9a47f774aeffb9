import type { DiagnosticCode } from "@animgraph/runtime";
import { openClip } from "../clips/store.ts";
import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { fillMirrorPairs } from "../mirror/fill-command.ts";
import { fixNotAdditive, fixSwappedInputs, fixUnexpectedAdditive } from "@animgraph/pipeline/quick-fixes/additive-fixes.ts";
import { mendEntry, mendReference, removeTransition } from "@animgraph/pipeline/quick-fixes/machine-fixes.ts";
import { type Cure, cure, mendKey, mendName, mendResult, mendValue, mendWire } from "@animgraph/pipeline/quick-fixes/mistake-fixes.ts";
import { beside, setAt, valueAt } from "@animgraph/pipeline/quick-fixes/place-edits.ts";
import { fixRootMotion } from "@animgraph/pipeline/quick-fixes/root-motion-fix.ts";

const CURES: Partial<Record<DiagnosticCode, (problem: Problem, model: Model) => Cure[]>> = {
  "unknown-key": mendKey,
  "invalid-value": mendValue,
  "unknown-type": mendName,
  "unknown-clip": mendName,
  "unknown-joint": mendName,
  "unknown-mask": mendName,
  "unknown-morph": mendName,
  "unknown-node": mendReference,
  "unknown-parameter": mendReference,
  "unknown-transition": mendReference,
  "no-entry": mendEntry,
  "never-fires": removeTransition,
  "unknown-port": mendWire,
  "wire-type": mendWire,
  cycle: mendWire,
  "final-output": mendResult,
  "not-additive": fixNotAdditive,
  "unexpected-additive": fixUnexpectedAdditive,
  "swapped-inputs": fixSwappedInputs,
  "no-root-motion": fixRootMotion,
  "no-mirror-pairs": () => [{ label: "Fill pairs from names", run: fillMirrorPairs }],
  "no-markers": (problem, model) => {
    const clip = valueAt(problem, model);
    if (typeof clip !== "string") return [];
    return [
      { label: `Find foot contacts in ${clip}`, run: () => openClip(clip, { findContacts: true }) },
      // An idle takes no steps, so it has no contacts to find.
      ...cure("Turn off its Synced", setAt(beside(problem, "synced"), false)),
    ];
  },
};

/** What the editor can do about a problem, the likeliest first. */
export function curesFor(problem: Problem, model: Model): Cure[] {
  // One that is relayed from a referenced graph has to be mended in that graph's own file. Root motion is this graph's.
  const isRelayed = problem.place[1] === "animGraph" && typeof valueAt(problem, model) === "string";
  if (isRelayed && problem.code !== "no-root-motion") return [];
  return CURES[problem.code]?.(problem, model) ?? [];
}
