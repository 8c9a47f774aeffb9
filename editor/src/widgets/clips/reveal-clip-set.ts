import type { Diagnostic } from "@animgraph/runtime";
import { flushSync } from "react-dom";
import { showTab } from "../../ui/layout/panes.ts";
import { focusPlace } from "../forms/place.tsx";

/** Leads to a place under the document's `clipSets`, in their table. */
export function revealClipSet(path: Diagnostic["path"]): void {
  flushSync(() => showTab("problems", "Clip Sets"));
  focusPlace(path);
}
