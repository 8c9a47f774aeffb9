import type { Rig } from "@animgraph/runtime";
import type { FileRigs } from "../clips/clip-data.ts";
import { fillPairs } from "../document/edits/mirror-pairs.ts";
import { connect } from "../document/edits/wiring/wires.ts";
import type { Problem } from "../document/locate.ts";
import { applyEdits, type Edit, type Model, type NodeId } from "../document/model.ts";
import { isMatchingNode } from "../document/nodes/matching.ts";
import { resultsOf, storedInputs } from "../document/nodes/node-data.ts";
import { likelyTakes } from "../matching/likely-takes.ts";
import { addTakes } from "../matching/matching-edits.ts";
import { jointEdits } from "./joint-fixes.ts";
import { setAt } from "./place-edits.ts";
import { type QuickFix, quickFix } from "./quick-fix.ts";

/** Readies a new Motion Matching node to play: with joints, takes and mirror pairs, and a wire to a result that has none. */
export function startMatching(id: NodeId, rig: Rig, files: FileRigs): Edit {
  return (model) => {
    const node = model.nodes.get(id);
    if (!node || !isMatchingNode(node)) return model;
    const idle = resultsOf(model, node.parent ?? "").filter((result) => storedInputs(result).pose === undefined);
    return applyEdits(model, [
      addTakes(id, likelyTakes(model.settings, rig, files)),
      ...jointEdits(id, "motion-matching", {}, rig),
      ...(model.settings.mirror === undefined ? [fillPairs(rig)] : []),
      ...idle.map((result) => connect({ from: { node: id, port: "pose" }, to: { node: result.id, port: "pose" } })),
    ]);
  };
}

const NO_MORE_TAKES = {
  severity: "info",
  title: "No more takes were found",
  lines: ["Drop files of someone standing, walking and turning on the page, or choose clips with Add takes."],
} as const;

function addLikelyTakes(id: NodeId, model: Model, rig: Rig): QuickFix {
  return {
    label: "Add the likely takes",
    resolve(files) {
      const edit = addTakes(id, likelyTakes(model.settings, rig, files));
      return edit(model) === model ? { edit, report: NO_MORE_TAKES } : { edit };
    },
  };
}

export function fixMatching(problem: Problem, model: Model, rig: Rig | undefined): QuickFix[] {
  const { code, node, place } = problem;
  const [, list, index] = place;
  if (!isMatchingNode(model.nodes.get(node))) return [];
  if (code === "no-clips" || code === "few-takes") return rig ? [addLikelyTakes(node, model, rig)] : [];
  const removal = setAt({ ...problem, place: place.slice(0, 3) }, undefined);
  if (typeof index !== "number") return [];
  if (list === "tags" && code === "unknown-event") return quickFix("Remove the tag", removal);
  const isLeftOut = ["same-position", "unexpected-additive", "limit-exceeded"].includes(code);
  return list === "clips" && isLeftOut ? quickFix("Remove this take", removal) : [];
}
