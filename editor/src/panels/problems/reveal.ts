import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { portsOfNode } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { transitionOf } from "@animgraph/pipeline/quick-fixes/machine-fixes.ts";
import { flushSync } from "react-dom";
import { revealNode } from "../../state/canvas-view.ts";
import { openClip, openParameter, revealClipSet, showSkeleton } from "../../state/opened.ts";
import { openRagdoll } from "../../state/ragdoll-editing.ts";
import { enterContainer, selectTransition } from "../../state/select.ts";
import { currentModel } from "../../state/workspace.ts";
import { expandPanes, showTab } from "../../ui/layout/panes.ts";
import { focusPlace } from "../../widgets/forms/place.tsx";

/** Leads to a problem's node, and to its field in the inspector. */
export function revealProblem(problem: Problem): void {
  const [table, name] = problem.path;
  if (table === "parameters") {
    flushSync(() => {
      expandPanes("left");
      showTab("parameters", "Parameters");
      if (typeof name === "string") openParameter({ name });
    });
    return focusPlace(problem.path);
  }
  if (table === "ragdoll") {
    const body = name === "bodies" ? problem.path[2] : undefined;
    flushSync(() => openRagdoll(typeof body === "string" ? body : undefined));
    return focusPlace(problem.path);
  }
  if (table === "clipSets") return revealClipSet(problem.path);
  if (table === "skeletons" && typeof name === "string") return showSkeleton(name);
  const transition = transitionOf(problem);
  const isOfMachine =
    isMachine(currentModel().nodes.get(problem.node)) &&
    (problem.node === ROOT_ID || problem.code === "no-entry" || problem.place[0] === "entry");
  // The field has to be on the page before it can take the focus.
  flushSync(() => {
    expandPanes("right", "inspector");
    if (table === "clips" && typeof name === "string") openClip(name);
    else if (transition !== undefined) selectTransition(problem.node, transition);
    // An open machine's inspector has its entry.
    else if (isOfMachine) enterContainer(problem.node);
    else revealNode(problem.node);
  });
  focusPlace(placeOfField(problem));
}

/** An attribute that a pin overrides is edited in that pin's row. */
function placeOfField({ node: id, code, place }: Problem): Problem["place"] {
  if (code === "no-entry") return ["entry"];
  const model = currentModel();
  const node = model.nodes.get(id);
  if (!node || place[0] !== "attributes" || place[1] === undefined) return place;
  const pin = Object.entries(portsOfNode(model, node).inputs).find(([, { attribute }]) => attribute === place[1]);
  return pin ? ["inputs", pin[0]] : place;
}
