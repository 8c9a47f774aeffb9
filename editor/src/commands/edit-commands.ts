import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  Eye,
  Ghost,
  EyeOff,
  FolderInput,
  Pencil,
  Redo2,
  Scissors,
  Trash2,
  Undo2,
  Workflow,
} from "lucide-react";
import { startRenamingNode } from "../canvas/rename-store.ts";
import { canCopy, copyFromMenu, duplicateSelection, pasteFromMenu } from "../clipboard/clipboard.ts";
import { collapse, collapseProblem } from "@animgraph/pipeline/document/edits/fragments/collapse.ts";
import { canConvertState, convertState } from "@animgraph/pipeline/document/edits/machine/convert-state.ts";
import { removeNodes, toggleDisabled } from "@animgraph/pipeline/document/edits/nodes.ts";
import { removeTransitions } from "@animgraph/pipeline/document/edits/machine/transitions.ts";
import { disconnect } from "@animgraph/pipeline/document/edits/wiring/wires.ts";
import { newNodeId } from "@animgraph/pipeline/document/model.ts";
import { isContainer } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { enterContainer, selectionStore, selectNodes } from "../document/selection.ts";
import { documentStore, edit } from "../document/store.ts";
import { isMachine, transitionKey, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import { wireKey, wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { poseOutputOf, togglePreviewOf } from "../player/node-preview.ts";
import { notify } from "../ui/popups/notices.ts";
import { toggleWatch } from "../watch/store.ts";
import type { Command } from "./command.ts";

const opened = () => documentStore.getState();
const selection = () => selectionStore.getState();

const selectedPoses = () => [...selection().nodes].filter((id) => poseOutputOf(opened().model, id) !== undefined);

function deleteSelection() {
  const { model } = opened();
  const { container, nodes, wires } = selection();
  // A box selects its nodes' wires too. Those go with their nodes, so a node that has to stay keeps its wires.
  const cut = wiringOf(model, container).wires.filter(
    (wire) => wires.has(wireKey(wire)) && !nodes.has(wire.from.node) && !nodes.has(wire.to.node),
  );
  const transitions = transitionsOf(model, container).flatMap(({ index }) =>
    wires.has(transitionKey(index)) ? index : [],
  );
  edit((before) => removeNodes(nodes)(removeTransitions(container, transitions)(disconnect(cut)(before))));
  selectNodes([]);
  const kept = opened().model.nodes.get([...nodes][0] ?? "");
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
  const { nodes } = selection();
  return nodes.size === 1 ? [...nodes].join() : "";
}

function collapseSelection() {
  const { container, nodes } = selection();
  const problem = collapseProblem(opened().model, container, nodes);
  if (problem) return notify({ severity: "warning", title: "These nodes cannot be collapsed", lines: [problem] });
  const id = newNodeId();
  edit(collapse(container, nodes, id));
  selectNodes([id]);
}

function disableSelection() {
  const { model } = opened();
  edit(toggleDisabled(selection().nodes));
  if (opened().model !== model) return;
  const lines = ["Select a node that has a Disabled switch in the Inspector, such as a blend."];
  notify({ severity: "info", title: "Nothing selected can be disabled", lines });
}

export const editCommands = {
  undo: {
    label: "Undo",
    menu: ["Edit", 0],
    icon: Undo2,
    keys: ["Mod+Z"],
    enabled: () => opened().past.length > 0,
    run: () => opened().undo(),
  },
  redo: {
    label: "Redo",
    menu: ["Edit", 0],
    icon: Redo2,
    keys: ["Mod+Shift+Z", "Mod+Y"],
    enabled: () => opened().future.length > 0,
    run: () => opened().redo(),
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
    enabled: () => selection().nodes.size > 0,
    run: disableSelection,
  },
  previewNode: {
    label: "Preview Node Alone",
    menu: ["Edit", 3],
    context: ["node"],
    icon: Eye,
    keys: ["P"],
    enabled: () => poseOutputOf(opened().model, soleId()) !== undefined,
    run: () => togglePreviewOf(soleId()),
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
    enabled: () => canCopy() && !isMachine(opened().model.nodes.get(selection().container)),
    run: collapseSelection,
  },
  convertState: {
    label: "Convert to Blend Tree",
    menu: ["Edit", 3],
    context: ["node"],
    icon: Workflow,
    keys: ["Mod+G"],
    enabled: () => canConvertState(opened().model, soleId()),
    run: () => edit(convertState(soleId(), newNodeId())),
  },
  enter: {
    label: "Go Inside",
    menu: ["View", 1],
    context: ["node"],
    keys: ["Mod+Enter"],
    enabled() {
      const node = opened().model.nodes.get(soleId());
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
    enabled: () => selection().nodes.size + selection().wires.size > 0,
    run: deleteSelection,
  },
  selectAll: {
    label: "Select All",
    menu: ["Edit", 2],
    context: ["canvas"],
    keys: ["Mod+A"],
    run: () => selectNodes(opened().model.nodes.get(selection().container)?.children ?? []),
  },
} satisfies Record<string, Command>;
