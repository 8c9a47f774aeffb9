import { alignNodes, distributeNodes } from "@animgraph/pipeline/document/edits/layout/align.ts";
import { arrange } from "@animgraph/pipeline/document/edits/layout/arrange.ts";
import { addNote } from "@animgraph/pipeline/document/edits/layout/notes.ts";
import { boundsOf, boxesIn, groupBoxAround } from "@animgraph/pipeline/document/layout/boxes.ts";
import { newNodeId, type Note, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import {
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  Group,
  Magnet,
  Maximize,
  Network,
  Search,
  StickyNote,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { toggleSnap } from "../../panels/canvas/surface/tool-store.ts";
import { frameNodes, freeSpotInView, zoom } from "../../state/canvas-view.ts";
import { startRenamingNode } from "../../state/opened.ts";
import type { Command } from "../../state/page/commands.ts";
import { showDialog } from "../../state/page/dialogs.ts";
import { goToNode } from "../../state/select.ts";
import { currentModel, currentSelection, edit } from "../../state/workspace.ts";

const EMPTY_GROUP = { width: 400, height: 260 };
const COMMENT = { width: 200, height: 72 };

function arrangeContainer() {
  edit(arrange(currentSelection().container));
  frameNodes();
}

function startNote(note: Omit<Note, "container">) {
  const id = newNodeId();
  edit(addNote(id, { ...note, container: currentSelection().container }));
  startRenamingNode(id);
}

function addGroup() {
  const boxes = boxesIn(currentModel(), currentSelection().container);
  const bounds = boundsOf([...currentSelection().nodes].flatMap((id) => boxes.get(id) ?? []));
  const box = bounds ? groupBoxAround(bounds) : { ...freeSpotInView(EMPTY_GROUP), ...EMPTY_GROUP };
  startNote({ kind: "group", text: "Group", color: "blue", ...box });
}

function addComment() {
  startNote({ kind: "comment", text: "Comment", color: "yellow", ...freeSpotInView(COMMENT), ...COMMENT });
}

function aligning(axis: "x" | "y", end: 0 | 1) {
  return {
    menu: ["Arrange", 1],
    enabled: () => currentSelection().nodes.size > 1,
    run: () => edit(alignNodes(currentSelection().nodes, axis, end)),
  } as const;
}

function distributing(axis: "x" | "y") {
  return {
    menu: ["Arrange", 1],
    enabled: () => currentSelection().nodes.size > 2,
    run: () => edit(distributeNodes(currentSelection().nodes, axis)),
  } as const;
}

export const canvasCommands = {
  addGroup: {
    label: "Add Group",
    menu: ["Arrange", 0],
    context: ["canvas", "node"],
    icon: Group,
    keys: ["C"],
    run: addGroup,
  },
  addComment: {
    label: "Add Comment",
    menu: ["Arrange", 0],
    context: ["canvas"],
    icon: StickyNote,
    keys: ["Shift+C"],
    run: addComment,
  },
  arrange: {
    label: "Arrange Nodes",
    menu: ["Arrange", 0],
    context: ["canvas"],
    icon: Network,
    keys: ["L"],
    run: arrangeContainer,
  },
  alignLeft: { label: "Align Left", icon: AlignStartVertical, keys: ["Alt+Shift+A"], ...aligning("x", 0) },
  alignRight: { label: "Align Right", icon: AlignEndVertical, keys: ["Alt+Shift+D"], ...aligning("x", 1) },
  alignTop: { label: "Align Top", icon: AlignStartHorizontal, keys: ["Alt+Shift+W"], ...aligning("y", 0) },
  alignBottom: { label: "Align Bottom", icon: AlignEndHorizontal, keys: ["Alt+Shift+S"], ...aligning("y", 1) },
  distributeAcross: { label: "Distribute Horizontally", icon: AlignHorizontalSpaceBetween, ...distributing("x") },
  distributeDown: { label: "Distribute Vertically", icon: AlignVerticalSpaceBetween, ...distributing("y") },
  findNode: {
    label: "Find Node…",
    menu: ["View", 0],
    icon: Search,
    keys: ["Mod+F"],
    run: () => showDialog("findNode"),
  },
  frame: {
    label: "Frame Selection or All",
    menu: ["View", 0],
    icon: Maximize,
    keys: ["F"],
    run: () => frameNodes(currentSelection().nodes),
  },
  zoomIn: { label: "Zoom In", menu: ["View", 0], icon: ZoomIn, run: () => zoom("in") },
  zoomOut: { label: "Zoom Out", menu: ["View", 0], icon: ZoomOut, run: () => zoom("out") },
  snap: { label: "Toggle Snap to Grid", menu: ["View", 0], icon: Magnet, keys: ["Shift+G"], run: toggleSnap },
  leave: {
    label: "Go Up a Level",
    menu: ["View", 1],
    keys: ["Backspace"],
    enabled: () => currentSelection().container !== ROOT_ID,
    run: () => goToNode(currentSelection().container),
  },
} satisfies Record<string, Command>;
