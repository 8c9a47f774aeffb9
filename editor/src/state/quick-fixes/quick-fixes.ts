import { lackingIn } from "@animgraph/pipeline/quick-fixes/copy-timeline.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { isMatchingNode } from "@animgraph/pipeline/document/nodes/matching.ts";
import { cellOf } from "@animgraph/pipeline/quick-fixes/clip-set-fixes.ts";
import { addFootLock } from "@animgraph/pipeline/quick-fixes/add-foot-lock.ts";
import { findQuickFixes, isFixedElsewhere } from "@animgraph/pipeline/quick-fixes/find-fixes.ts";
import { valueAt } from "@animgraph/pipeline/quick-fixes/place-edits.ts";
import type { QuickFix } from "@animgraph/pipeline/quick-fixes/quick-fix.ts";
import { type NoticeAction, notify } from "../../ui/notices.ts";
import { openClip } from "../opened.ts";
import { currentClipRigs, currentProject, edit } from "../workspace.ts";
import { fillMirrorPairs } from "./fill-mirror-pairs.ts";

function clipWithoutFootfalls(problem: Problem, model: Model): unknown {
  if (problem.code === "no-markers") return valueAt(problem, model);
  const cell = problem.code === "unlike-replacement" ? cellOf(problem, model) : undefined;
  const lacking = cell && lackingIn(model.settings, cell.replacement, cell.clip);
  return lacking?.footMarkers || lacking?.footsteps ? cell?.replacement : undefined;
}

function takeWithOpenRange(problem: Problem, model: Model): unknown {
  const isOfTake = isMatchingNode(model.nodes.get(problem.node)) && problem.severity === "warning";
  return isOfTake && problem.code === "invalid-value" ? getKey(valueAt(problem, model), "clip") : undefined;
}

/** The fixes that need more of the editor than an edit. */
function editorFixes(problem: Problem, model: Model): NoticeAction[] {
  if (isFixedElsewhere(problem, model)) return [];
  if (problem.code === "no-mirror-pairs") return [{ label: "Fill pairs from names", run: fillMirrorPairs }];
  const take = takeWithOpenRange(problem, model);
  if (typeof take === "string") return [{ label: `Open ${take}`, run: () => openClip(take) }];
  const clip = clipWithoutFootfalls(problem, model);
  if (typeof clip !== "string") return [];
  return [{ label: `Find foot contacts in ${clip}`, run: () => openClip(clip, { findContacts: true }) }];
}

function apply(fix: QuickFix): void {
  const result = fix.resolve(currentClipRigs());
  edit(result.edit);
  if (result.report) notify(result.report);
}

const actionOf = (fix: QuickFix): NoticeAction => ({ label: fix.label, run: () => apply(fix) });

/** What the editor can do about a problem, the likeliest first. */
export function quickFixesFor(problem: Problem, model: Model): NoticeAction[] {
  const fixes = findQuickFixes(problem, model, currentProject().character.rig);
  return [...editorFixes(problem, model), ...fixes.map(actionOf)];
}

/** What it can do about feet that slide in a fade. */
export function fadeSlideFixes(model: Model): NoticeAction[] {
  return addFootLock(model, currentProject().character.rig).map(actionOf);
}
