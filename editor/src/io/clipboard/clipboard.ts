import { readFragment, writeFragment } from "@animgraph/pipeline/document/edits/fragments/fragment-text.ts";
import { copyable, notesWith } from "@animgraph/pipeline/document/edits/fragments/fragment.ts";
import { cornerOf, paste, pasteProblems } from "@animgraph/pipeline/document/edits/fragments/paste.ts";
import { removeNote } from "@animgraph/pipeline/document/edits/layout/notes.ts";
import { removeNodes } from "@animgraph/pipeline/document/edits/nodes.ts";
import { isMachine, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import { childrenOf, type Model, type NodeId, type Point, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { AnimGraphError } from "@animgraph/runtime";
import { customNodes } from "../../state/page/catalog.ts";
import { selectNodes } from "../../state/select.ts";
import { describeSelection, removeWithNotice } from "../../state/removal.ts";
import { currentModel, currentSelection, edit } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { pasteSpot } from "./paste-spot.ts";

/** How far a copy lands from a node that it would hide. */
const STAGGER = 40;

/** For the menus, where a browser may refuse its clipboard. */
let lastCopied: string | undefined;

function selectedNodes() {
  const { container, nodes } = currentSelection();
  return copyable(currentModel(), container, nodes);
}

export function canCopy(): boolean {
  return selectedNodes().length > 0;
}

function selectionText(): string {
  const { container, nodes } = currentSelection();
  return writeFragment(currentModel(), container, nodes);
}

function removeCopied(model: Model): Model {
  const { container, nodes } = currentSelection();
  const withoutNodes = removeNodes(selectedNodes().map(({ id }) => id))(model);
  return [...notesWith(model, container, nodes)].reduce((result, id) => removeNote(id)(result), withoutNodes);
}

/** Returns the text for the clipboard. */
export function takeSelection(action: "copy" | "cut"): string {
  lastCopied = selectionText();
  if (action === "cut") removeWithNotice(describeSelection(), removeCopied);
  return lastCopied;
}

function insert(fragment: Model, wanted?: Point) {
  const model = currentModel();
  const { container } = currentSelection();
  const problems = pasteProblems(model, fragment, container);
  if (problems.length > 0) return refusePaste(...problems);
  const tops = childrenOf(fragment, ROOT_ID).map(({ id }) => id);
  const others = childrenOf(model, container).flatMap(({ id }) => model.positions.get(id) ?? []);
  const origin = cornerOf(fragment, tops);
  const first = cornerOf(fragment, tops.slice(0, 1));
  const hidesAnother = ({ x, y }: Point) =>
    others.some((at) => Math.hypot(x + first.x - origin.x - at.x, y + first.y - origin.y - at.y) < STAGGER / 2);
  let corner = wanted ?? origin;
  while (hidesAnother(corner)) corner = { x: corner.x + STAGGER, y: corner.y + STAGGER };
  edit(paste(fragment, container, corner));
  selectNodes(tops);
  reportTransitions(fragment, model, container);
}

/** Says what became of the transitions that could not be pasted as they were. */
function reportTransitions(fragment: Model, before: Model, container: NodeId) {
  const disabledIn = (model: Model, machine: NodeId) =>
    transitionsOf(model, machine).filter(({ data }) => data.disabled === true).length;
  if (transitionsOf(fragment, ROOT_ID).length === 0) return;
  if (!isMachine(before.nodes.get(container))) {
    const lines = ["A blend tree has no transitions. To keep them, paste inside a State Machine."];
    notify({ severity: "info", title: "Pasted without transitions", lines });
  } else if (disabledIn(currentModel(), container) > disabledIn(before, container) + disabledIn(fragment, ROOT_ID)) {
    const lines = ["It was limited to states that are not here. Choose the states that it may leave, then enable it."];
    notify({ severity: "info", title: "A transition from Any State was pasted disabled", lines });
  }
}

function refusePaste(...lines: string[]) {
  notify({ severity: "warning", title: "Nothing was pasted", lines });
}

export function pasteText(text: string): void {
  const advice = "Select nodes on a canvas and copy them, then paste again.";
  if (!text.includes('"animgraph"')) return refusePaste(`The clipboard holds no nodes. ${advice}`);
  try {
    const fragment = readFragment(text, customNodes);
    if (fragment.nodes.size === 1) refusePaste(`The graph on the clipboard has no nodes to add. ${advice}`);
    else insert(fragment, pasteSpot());
  } catch (error) {
    if (!(error instanceof AnimGraphError)) throw error;
    refusePaste(`The nodes on the clipboard cannot be read. ${advice}`, error.diagnostics[0]?.message ?? error.message);
  }
}

/** Leaves the clipboard as it is. */
export function duplicateSelection(): void {
  insert(readFragment(selectionText(), customNodes));
}

export async function copyFromMenu(action: "copy" | "cut"): Promise<void> {
  const text = takeSelection(action);
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const lines = ["The browser kept its clipboard closed. Paste from the Edit menu, or copy with the keyboard."];
    notify({ severity: "info", title: "Copied for this tab only", lines });
  }
}

export async function pasteFromMenu(): Promise<void> {
  let text = lastCopied;
  try {
    text = await navigator.clipboard.readText();
  } catch {
    if (text === undefined) refusePaste("The browser kept its clipboard closed. Paste with the keyboard instead.");
  }
  if (text !== undefined) pasteText(text);
}
