import { collapse, collapseProblem } from "@animgraph/pipeline/document/edits/fragments/collapse.ts";
import { canConvertState, convertState } from "@animgraph/pipeline/document/edits/machine/convert-state.ts";
import { removeTransitions } from "@animgraph/pipeline/document/edits/machine/transitions.ts";
import { removeNodes, toggleDisabled } from "@animgraph/pipeline/document/edits/nodes.ts";
import { disconnect } from "@animgraph/pipeline/document/edits/wiring/wires.ts";
import { isMachine, transitionKey, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import { newNodeId } from "@animgraph/pipeline/document/model.ts";
import { isContainer } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { wireKey, wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  Eye,
  EyeOff,
  FolderInput,
  Ghost,
  Pencil,
  Redo2,
  Scissors,
  Trash2,
  Undo2,
  Workflow,
} from "lucide-react";
import { canCopy, copyFromMenu, duplicateSelection, pasteFromMenu } from "../../io/clipboard/clipboard.ts";
import { startRenamingNode } from "../../state/opened.ts";
import type { Command } from "../../state/page/commands.ts";
import { poseOutputOf } from "../../state/player/node-preview.ts";
import { describeSelection, removeWithNotice } from "../../state/removal.ts";
import { enterContainer, selectNodes } from "../../state/select.ts";
import { toggleWatch } from "../../state/watch.ts";
import { currentModel, currentPlayer, currentProject, currentSelection, edit } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";

const history = () => currentProject().document.getState();

const selectedPoses = () =>
  [...currentSelection().nodes].filter((id) => poseOutputOf(currentModel(), id) !== undefined);

function deleteSelection() {
  const model = currentModel();
  const { container, nodes, wires } = currentSelection();
  // A box selects its nodes' wires too. Those go with their nodes, so a node that has to stay keeps its wires.
  const cut = wiringOf(model, container).wires.filter(
    (wire) => wires.has(wireKey(wire)) && !nodes.has(wire.from.node) && !nodes.has(wire.to.node),
  );
  const transitions = transitionsOf(model, container).flatMap(({ index }) =>
    wires.has(transitionKey(index)) ? index : [],
  );
  removeWithNotice(describeSelection(), (before) =>
    removeNodes(nodes)(removeTransitions(container, transitions)(disconnect(cut)(before))),
  );
  selectNodes([]);
  const kept = currentModel().nodes.get([...nodes][0] ?? "");
  if (kept && nodes.size === 1) {
    notify({
      severity: "info",
      title: `${kept.name} cannot be deleted`,
      lines: ["Each blend tree needs its result node."],
    });
  }
}

/** The selected node's id, or an empty one unless exactly one is selected. */
function soleId() {
  const { nodes } = currentSelection();
  return nodes.size === 1 ? [...nodes].join() : "";
}

function collapseSelection() {
  const { container, nodes } = currentSelection();
  const problem = collapseProblem(currentModel(), container, nodes);
  if (problem) return notify({ severity: "warning", title: "These nodes cannot be collapsed", lines: [problem] });
  const id = newNodeId();
  edit(collapse(container, nodes, id));
  selectNodes([id]);
}

function disableSelection() {
  const model = currentModel();
  edit(toggleDisabled(currentSelection().nodes));
  if (currentModel() !== model) return;
  const lines = ["Select a node that has a Disabled switch in the Inspector, such as a blend."];
  notify({ severity: "info", title: "Nothing selected can be disabled", lines });
}

export const editCommands = {
  undo: {
    label: "Undo",
    menu: ["Edit", 0],
    icon: Undo2,
    keys: ["Mod+Z"],
    enabled: () => history().past.length > 0,
    run: () => currentProject().undo(),
  },
  redo: {
    label: "Redo",
    menu: ["Edit", 0],
    icon: Redo2,
    keys: ["Mod+Shift+Z", "Mod+Y"],
    enabled: () => history().future.length > 0,
    run: () => currentProject().redo(),
  },
  cut: {
    label: "Cut",
    menu: ["Edit", 1],
    context: ["node"],
    icon: Scissors,
    keys: ["Mod+X"],
    enabled: canCopy,
    run: () => void copyFromMenu("cut"),
  },
  copy: {
    label: "Copy",
    menu: ["Edit", 1],
    context: ["node"],
    icon: Copy,
    keys: ["Mod+C"],
    enabled: canCopy,
    run: () => void copyFromMenu("copy"),
  },
  paste: {
    label: "Paste",
    menu: ["Edit", 1],
    context: ["canvas"],
    icon: ClipboardPaste,
    keys: ["Mod+V"],
    run: () => void pasteFromMenu(),
  },
  duplicate: {
    label: "Duplicate",
    menu: ["Edit", 1],
    context: ["node"],
    icon: CopyPlus,
    keys: ["Mod+D", "Shift+D"],
    enabled: canCopy,
    run: duplicateSelection,
  },
  rename: {
    label: "Rename",
    menu: ["Edit", 3],
    context: ["node"],
    icon: Pencil,
    keys: ["F2"],
    enabled: () => soleId() !== "",
    run: () => startRenamingNode(soleId()),
  },
  disable: {
    label: "Disable or Enable",
    menu: ["Edit", 3],
    context: ["node"],
    icon: EyeOff,
    keys: ["M"],
    enabled: () => currentSelection().nodes.size > 0,
    run: disableSelection,
  },
  previewNode: {
    label: "Preview Node Alone",
    menu: ["Edit", 3],
    context: ["node"],
    icon: Eye,
    keys: ["P"],
    enabled: () => poseOutputOf(currentModel(), soleId()) !== undefined,
    run: () => currentPlayer().togglePreviewOf(soleId()),
  },
  watchPose: {
    label: "Watch Pose",
    menu: ["Edit", 3],
    context: ["node"],
    icon: Ghost,
    keys: ["W"],
    enabled: () => selectedPoses().length > 0,
    run: () => toggleWatch(selectedPoses()),
  },
  collapse: {
    label: "Collapse into Blend Tree",
    menu: ["Edit", 3],
    context: ["node"],
    icon: FolderInput,
    keys: ["Mod+G"],
    enabled: () => canCopy() && !isMachine(currentModel().nodes.get(currentSelection().container)),
    run: collapseSelection,
  },
  convertState: {
    label: "Convert to Blend Tree",
    menu: ["Edit", 3],
    context: ["node"],
    icon: Workflow,
    keys: ["Mod+G"],
    enabled: () => canConvertState(currentModel(), soleId()),
    run: () => edit(convertState(soleId(), newNodeId())),
  },
  enter: {
    label: "Go Inside",
    menu: ["View", 1],
    context: ["node"],
    keys: ["Mod+Enter"],
    enabled() {
      const node = currentModel().nodes.get(soleId());
      return node !== undefined && isContainer(node);
    },
    run: () => enterContainer(soleId()),
  },
  delete: {
    label: "Delete",
    menu: ["Edit", 2],
    context: ["node", "wire"],
    icon: Trash2,
    keys: ["Delete", "X"],
    enabled: () => currentSelection().nodes.size + currentSelection().wires.size > 0,
    run: deleteSelection,
  },
  selectAll: {
    label: "Select All",
    menu: ["Edit", 2],
    context: ["canvas"],
    keys: ["Mod+A"],
    run: () => selectNodes(currentModel().nodes.get(currentSelection().container)?.children ?? []),
  },
} satisfies Record<string, Command>;
