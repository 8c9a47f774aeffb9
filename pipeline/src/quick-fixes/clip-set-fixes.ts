import type { Rig } from "@animgraph/runtime";
import { allClipIds, durationOf, type FileRigs } from "../clips/clip-data.ts";
import { copyLacking, lackingIn } from "./copy-timeline.ts";
import { replacementsIn } from "../document/clip-sets.ts";
import { setReplacements } from "../document/edits/clips/clip-sets.ts";
import type { Problem } from "../document/locate.ts";
import type { Model } from "../document/model.ts";
import { type QuickFix, quickFix } from "./quick-fix.ts";

const MOST_NAMED = 2;

/** The cell that a problem is about, if it is about one. */
export function cellOf({ path: [table, set, clip] }: Problem, { settings }: Model) {
  if (table !== "clipSets" || typeof set !== "string" || typeof clip !== "string") return undefined;
  return { set, clip, replacement: replacementsIn(settings, set).get(clip) ?? "" };
}

function copyFix(clip: string, replacement: string, { settings }: Model, rig: Rig | undefined): QuickFix[] {
  const { names } = lackingIn(settings, replacement, clip);
  if (names.length === 0) return [];
  const listed = names.length > MOST_NAMED ? `${names[0]} and ${names.length - 1} more` : names.join(" and ");
  function resolve(files: FileRigs) {
    const [from, to] = [clip, replacement].map((id) => durationOf(settings, id, rig, files));
    const lines = [`Each is at the same share of the clip as in ${clip}. Check the times against the pose.`];
    return {
      edit: copyLacking(replacement, clip, from && to ? to / from : 1),
      report: { severity: "info" as const, title: `Copied ${listed} to ${replacement}`, lines },
    };
  }
  return [{ label: `Copy ${listed} to ${replacement}`, resolve }];
}

/** For any problem under `clipSets`. One that is about a set as a whole has its cause elsewhere, and gets none. */
export function fixClipSet(problem: Problem, model: Model, rig: Rig | undefined): QuickFix[] {
  const cell = cellOf(problem, model);
  if (!cell) return [];
  const [{ set, clip, replacement }, { code, suggestion }] = [cell, problem];
  if (code === "unlike-replacement") return copyFix(clip, replacement, model, rig);
  const clear = quickFix("Clear the cell", setReplacements(set, [[clip, ""]]));
  if (code !== "unknown-clip" || suggestion === undefined) return clear;
  // Either of a cell's two ids may be the misspelt one.
  const ids = allClipIds(model.settings, rig);
  if (ids.includes(clip))
    return [...quickFix(`Use ${suggestion}`, setReplacements(set, [[clip, suggestion]])), ...clear];
  if (!ids.includes(replacement) || replacementsIn(model.settings, set).has(suggestion)) return clear;
  const moved = [[clip, ""] as const, [suggestion, replacement] as const];
  return [...quickFix(`Use ${suggestion}`, setReplacements(set, moved)), ...clear];
}
