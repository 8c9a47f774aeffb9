import type { Rig } from "@animgraph/runtime";
import { type FileRigs, storedClip } from "../clips/clip-data.ts";
import { ReferenceChooser } from "../clips/reference-pose.ts";
import {
  type ClipUses,
  changeableClips,
  clipsBehind,
  isController,
  wireInto,
} from "../document/edits/clips/clip-uses.ts";
import { type ReferencePose, setAdditive, subtractReference } from "../document/edits/clips/make-additive.ts";
import { swapInputs } from "../document/edits/wiring/wires.ts";
import { getKey, withInnerKey, withKey } from "../document/json.ts";
import type { Problem } from "../document/locate.ts";
import { type Model, newNodeId } from "../document/model.ts";
import { clipsOf, typeOf } from "../document/nodes/node-data.ts";
import { updateData } from "../document/nodes/update-nodes.ts";
import type { Wire } from "../document/nodes/wires.ts";
import { valueAt } from "./place-edits.ts";
import { type FixResult, type QuickFix, quickFix } from "./quick-fix.ts";

const isAdditive = (model: Model, clip: string) => storedClip(model.settings, clip).additive !== undefined;
const animationsOf = (rig: Rig | undefined) => rig?.animations.map(({ name }) => name) ?? [];

function wireOf({ node, place }: Problem, model: Model): Wire | undefined {
  return place[0] === "inputs" ? wireInto(model, { node, port: String(place[1]) }) : undefined;
}

/** The additive or the full clips of a problem, which is at a wire, a listed clip or a state. */
function clipsAt(problem: Problem, model: Model, additive: boolean): ClipUses | undefined {
  const [node, wire, listed] = [model.nodes.get(problem.node), wireOf(problem, model), valueAt(problem, model)];
  const isListed = node && !wire && typeof listed === "string";
  const uses = isListed
    ? { nodes: [node], clips: [listed] }
    : changeableClips(model, wire?.from.node ?? problem.node, wire);
  // A Slot adds its additive clips to its input, so they are right as they are.
  const nodes = uses?.nodes.filter((each) => !additive || typeOf(each) !== "slot") ?? [];
  const played = new Set(nodes.flatMap(clipsOf));
  const clips = uses?.clips.filter((clip) => played.has(clip) && isAdditive(model, clip) === additive) ?? [];
  return clips.length > 0 ? { nodes, clips } : undefined;
}

/** The base is Pose 1 where the problem is at a layer's own node, and else the graph's other full clips. */
function chooserFor(
  problem: Problem,
  model: Model,
  rig: Rig,
  files: FileRigs,
  layer: readonly string[],
): ReferenceChooser {
  const wire = problem.place[1] === "pose2" ? wireInto(model, { node: problem.node, port: "pose1" }) : undefined;
  const others = () => [...model.nodes.values()].flatMap(clipsOf).filter((clip) => !layer.includes(clip));
  const base = (wire ? clipsBehind(model, wire.from.node) : others()).filter((clip) => !isAdditive(model, clip));
  return new ReferenceChooser(rig, model.settings, files, base);
}

/** The reference pose that all of a node's additive clips have, as those of an aim offset do. */
function sharedReference(model: Model, { nodes }: ClipUses): ReferencePose | undefined {
  const clips = nodes.flatMap(clipsOf).filter((clip) => isAdditive(model, clip));
  const references = clips.map((clip) => storedClip(model.settings, clip).additive as ReferencePose);
  const isOwn = clips.length === 1 && getKey(references[0], "clip") === clips[0];
  return !isOwn && new Set(references.map((each) => JSON.stringify(each))).size === 1 ? references[0] : undefined;
}

function describe(clip: string, reference: ReferencePose): string {
  if (reference === "bind") return `${clip} is a difference from the bind pose.`;
  if (reference.time) return `${clip} is a difference from ${reference.clip} at ${reference.time} s.`;
  return `${clip} is a difference from ${reference.clip === clip ? "its first frame" : `the first frame of ${reference.clip}`}.`;
}

function makeAdditive(problem: Problem, model: Model, rig: Rig, files: FileRigs, uses: ClipUses): FixResult {
  const shared = sharedReference(model, uses);
  const chosen = shared ? undefined : chooserFor(problem, model, rig, files, uses.clips).each(uses.clips);
  const referenceOf = (id: string): ReferencePose => {
    const clip = chosen?.get(id);
    return shared ?? (clip === undefined ? "bind" : { clip });
  };
  const lines = uses.clips.map((clip) => describe(clip, referenceOf(clip)));
  return {
    edit: setAdditive(uses, referenceOf, animationsOf(rig)),
    report: { severity: "info", title: "Made additive", lines: [...lines, "To choose another pose, open the clip."] },
  };
}

function subtract(problem: Problem, model: Model, rig: Rig, files: FileRigs, { from, to }: Wire): FixResult {
  const clips = clipsBehind(model, from.node);
  // A Motion plays the reference, so that has to be a full pose.
  const clip = chooserFor(problem, model, rig, files, clips).common(clips, (id) => !isAdditive(model, id));
  return { edit: subtractReference(to, clip, newNodeId(), newNodeId()) };
}

export function fixUnexpectedAdditive(problem: Problem, model: Model, rig: Rig | undefined): QuickFix[] {
  const [node, uses] = [model.nodes.get(problem.node), clipsAt(problem, model, true)];
  const isBlend = node && ["blend-two", "blend-two-legacy"].includes(typeOf(node)) && problem.place[1] === "pose2";
  const toAdditive = updateData(problem.node, (data) =>
    withInnerKey(withKey(data, "type", "blend-two-additive"), "attributes", "additiveBlend", undefined),
  );
  const toFullPoses = uses && setAdditive(uses, () => undefined, animationsOf(rig));
  return [
    ...(isBlend ? quickFix("Change to Blend Two Additive", toAdditive) : []),
    ...(toFullPoses ? quickFix("Play its clips as full poses", toFullPoses) : []),
  ];
}

export function fixNotAdditive(problem: Problem, model: Model, rig: Rig | undefined): QuickFix[] {
  const node = model.nodes.get(problem.node);
  if (!node || !rig) return [];
  // A controller gives this code for the opposite mistake.
  if (isController(node)) return fixUnexpectedAdditive(problem, model, rig);
  const [uses, wire] = [clipsAt(problem, model, false), wireOf(problem, model)];
  const fixes: QuickFix[] = [];
  if (uses)
    fixes.push({
      label: "Make its clips additive",
      resolve: (files) => makeAdditive(problem, model, rig, files, uses),
    });
  if (wire)
    fixes.push({ label: "Subtract a reference pose", resolve: (files) => subtract(problem, model, rig, files, wire) });
  const isRestingState = !wire && typeOf(node) === "bind-pose";
  const toMotion = updateData(node.id, (data) => withKey(data, "type", "motion"));
  return isRestingState ? [...fixes, ...quickFix("Make it an empty state", toMotion)] : fixes;
}

export function fixSwappedInputs({ node }: Problem, model: Model): QuickFix[] {
  const isKnown = ["pose1", "pose2"].every((port) => wireInto(model, { node, port }));
  return isKnown ? quickFix("Swap them", swapInputs(node, "pose1", "pose2")) : [];
}
