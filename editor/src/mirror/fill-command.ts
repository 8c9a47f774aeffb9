import { characterStore } from "../character/store.ts";
import { documentStore, edit } from "../document/store.ts";
import { notify } from "../ui/popups/notices.ts";
import { fillPairs } from "@animgraph/pipeline/document/edits/mirror-pairs.ts";

/** Fills the open document's pairs, or says that there were none to find. */
export function fillMirrorPairs(): void {
  const rig = characterStore.getState().character?.rig;
  const before = documentStore.getState().model;
  if (rig) edit(fillPairs(rig));
  if (documentStore.getState().model !== before) return;
  const lines = ["No unpaired names differ only by left and right. Add pairs by hand in the graph's settings."];
  notify({ severity: "info", title: "No new mirror pairs", lines });
}
