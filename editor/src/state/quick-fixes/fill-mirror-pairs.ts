import { fillPairs } from "@animgraph/pipeline/document/edits/mirror-pairs.ts";
import { notify } from "../../ui/notices.ts";
import { currentModel, currentProject, edit } from "../workspace.ts";

/** Fills the open document's pairs, or says that there were none to find. */
export function fillMirrorPairs(): void {
  const rig = currentProject().character.rig;
  const before = currentModel();
  if (rig) edit(fillPairs(rig));
  if (currentModel() !== before) return;
  const lines = ["No unpaired names differ only by left and right. Add pairs by hand in the graph's settings."];
  notify({ severity: "info", title: "No new mirror pairs", lines });
}
