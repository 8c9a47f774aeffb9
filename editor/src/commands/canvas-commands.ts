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
import { startRenamingNode } from "../canvas/rename-store.ts";
import { setFinding, toggleSnap } from "../canvas/surface/tool-store.ts";
import { frameNodes, freeSpotInView, zoom } from "../canvas/view.ts";
import { boundsOf, boxesIn, groupBoxAround } from "@animgraph/pipeline/document/layout/boxes.ts";
import { alignNodes, distributeNodes } from "@animgraph/pipeline/document/edits/layout/align.ts";
import { arrange } from "@animgraph/pipeline/document/edits/layout/arrange.ts";
import { addNote } from "@animgraph/pipeline/document/edits/layout/notes.ts";
import { type Note, newNodeId, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { goToNode, selectionStore } from "../document/selection.ts";
import { documentStore, edit } from "../document/store.ts";
import type { Command } from "./command.ts";

const EMPTY_GROUP = { width: 400, height: 260 };
const COMMENT = { width: 200, height: 72 };

const selection = () => selectionStore.getState();

function arrangeContainer() {
  edit(arrange(selection().container));
  frameNodes();
}

function startNote(note: Omit<Note, "container">) {
  const id = newNodeId();
  edit(addNote(id, { ...note, container: selection().container }));
  startRenamingNode(id);
}

function addGroup() {
  const boxes = boxesIn(documentStore.getState().model, selection().container);
  const bounds = boundsOf([...selection().nodes].flatMap((id) => boxes.get(id) ?? []));
  const box = bounds ? groupBoxAround(bounds) : { ...freeSpotInView(EMPTY_GROUP), ...EMPTY_GROUP };
  startNote({ kind: "group", text: "Group", color: "blue", ...box });
}

function addComment() {
  startNote({ kind: "comment", text: "Comment", color: "yellow", ...freeSpotInView(COMMENT), ...COMMENT });
}

function aligning(axis: "x" | "y", end: 0 | 1) {
  return {
    menu: ["Arrange", 1],
    enabled: () => selection().nodes.size > 1,
    run: () => edit(alignNodes(selection().nodes, axis, end)),
  } as const;
}

function distributing(axis: "x" | "y") {
  return {
    menu: ["Arrange", 1],
    enabled: () => selection().nodes.size > 2,
    run: () => edit(distributeNodes(selection().nodes, axis)),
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
  findNode: { label: "Find Node…", menu: ["View", 0], icon: Search, keys: ["Mod+F"], run: () => setFinding(true) },
  frame: {
    label: "Frame Selection or All",
    menu: ["View", 0],
    icon: Maximize,
    keys: ["F"],
    run: () => frameNodes(selection().nodes),
  },
  zoomIn: { label: "Zoom In", menu: ["View", 0], icon: ZoomIn, run: () => zoom("in") },
  zoomOut: { label: "Zoom Out", menu: ["View", 0], icon: ZoomOut, run: () => zoom("out") },
  snap: { label: "Toggle Snap to Grid", menu: ["View", 0], icon: Magnet, keys: ["Shift+G"], run: toggleSnap },
  leave: {
    label: "Go Up a Level",
    menu: ["View", 1],
    keys: ["Backspace"],
    enabled: () => selection().container !== ROOT_ID,
    run: () => goToNode(selection().container),
  },
} satisfies Record<string, Command>;
