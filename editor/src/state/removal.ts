import type { Edit, Model } from "@animgraph/pipeline/document/model.ts";
import { type BrokenUse, brokenUses } from "@animgraph/pipeline/document/references/broken-uses.ts";
import { placeOfUse } from "@animgraph/pipeline/document/references/uses.ts";
import { notify, withdrawNotice } from "../ui/notices.ts";
import { currentModel, currentProject, currentSelection } from "./workspace.ts";

const MOST_LISTED = 6;

function describe(model: Model, use: BrokenUse): string {
  const [place, { name, field }] = [placeOfUse(model, use), use];
  if (use.input === "wired") return `Cut the wire to ${field} of ${place}.`;
  return use.isCut ? `Took ${name} out of ${field} of ${place}.` : `${place} still names ${name} in ${field}.`;
}

/** What a notice calls the selection: a lone node by its name. */
export function describeSelection(): string {
  const [first = "", ...others] = currentSelection().nodes;
  return (others.length === 0 && currentModel().nodes.get(first)?.name) || "the selection";
}

/** Applies an edit that deletes something. If other parts of the graph used it, lists them and offers Undo. */
export function removeWithNotice(what: string, removal: Edit): void {
  const project = currentProject();
  const before = project.model;
  project.edit(removal);
  const after = project.model;
  const uses = brokenUses(before, after);
  if (uses.length === 0) return;

  const title = `Deleted ${what}, which was in use`;
  const lines = uses.slice(0, MOST_LISTED).map((use) => describe(before, use));
  if (uses.length > MOST_LISTED) lines.push(`And ${uses.length - MOST_LISTED} more.`);
  notify({ severity: "warning", title, lines, action: { label: "Undo", run: () => project.undo() } });
  // After another edit, its Undo would take back that one.
  const withdraw = project.onClose(
    () => withdrawNotice(title),
    project.document.subscribe(({ model }) => model !== after && withdraw()),
  );
}
