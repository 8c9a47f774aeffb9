import type { DiagnosticCode } from "@animgraph/runtime";
import { openClip } from "../clips/store.ts";
import { clipNodesBehind, makeClipsAdditive, subtractBindPose } from "../document/edits/clips/make-additive.ts";
import type { Problem } from "../document/locate.ts";
import { type Model, newNodeId } from "../document/model.ts";
import { edit } from "../document/store.ts";
import { fillMirrorPairs } from "../mirror/fill-command.ts";
import { mendEntry, mendReference, removeTransition } from "./machine-cures.ts";
import { type Cure, cure, mendKey, mendName, mendResult, mendValue, mendWire } from "./mistake-cures.ts";
import { beside, setAt, valueAt } from "./place-edits.ts";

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
  "not-additive": ({ node, place }, model) => {
    const input = { node, port: String(place[1]) };
    const clips = { label: "Make its clips additive", run: () => edit(makeClipsAdditive(input)) };
    const subtract = {
      label: "Subtract the bind pose",
      run: () => edit(subtractBindPose(input, newNodeId(), newNodeId())),
    };
    return clipNodesBehind(model, input).length > 0 ? [clips, subtract] : [subtract];
  },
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
  // One that is relayed from a referenced graph has to be mended in that graph's own file.
  if (problem.place[1] === "animGraph" && typeof valueAt(problem, model) === "string") return [];
  return CURES[problem.code]?.(problem, model) ?? [];
}
