import { FolderOpen, type LucideIcon, Maximize, Network, Redo2, Undo2, ZoomIn, ZoomOut } from "lucide-react";
import { frameNodes, zoom } from "../canvas/view.ts";
import { openSample } from "../character/samples.ts";
import { arrange } from "../document/edits/arrange.ts";
import { removeNodes } from "../document/edits/nodes.ts";
import { disconnect } from "../document/edits/wires.ts";
import { ROOT_ID } from "../document/model.ts";
import { goToNode, selectionStore, selectNodes } from "../document/selection.ts";
import { documentStore, edit } from "../document/store.ts";
import { wireKey, wiringOf } from "../document/wires.ts";
import { exportJson } from "../files/export.ts";
import { chooseFiles, newGraph } from "../files/open.ts";
import { notify } from "../ui/notices.ts";
import { setTheme, themeStore } from "../ui/theme.ts";

export interface Command {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Such as `Mod+Shift+Z`, where Mod is Cmd on macOS and Ctrl elsewhere. Menus show the first. */
  readonly keys?: readonly string[];
  /** May read the document and the selection. Always enabled when left out. */
  readonly enabled?: () => boolean;
  readonly run: () => void;
}

const CHARACTER_FILES = ".glb,.gltf,.bin,image/*";
const opened = () => documentStore.getState();
const selection = () => selectionStore.getState();

function deleteSelection() {
  const { model } = opened();
  const { container, nodes, wires } = selection();
  // A box selects its nodes' wires too. Those go with their nodes, so a node that has to stay keeps its wires.
  const cut = wiringOf(model, container).wires.filter(
    (wire) => wires.has(wireKey(wire)) && !nodes.has(wire.from.node) && !nodes.has(wire.to.node),
  );
  edit((before) => removeNodes(nodes)(disconnect(cut)(before)));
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

function arrangeContainer() {
  edit(arrange(selection().container));
  frameNodes();
}

const table = {
  new: { label: "New Graph", run: newGraph },
  open: { label: "Open…", keys: ["Mod+O"], run: () => chooseFiles(`.json,${CHARACTER_FILES}`) },
  openCharacter: { label: "Open Character…", icon: FolderOpen, run: () => chooseFiles(CHARACTER_FILES) },
  export: { label: "Export JSON", keys: ["Mod+S"], run: exportJson },
  locomotionSample: { label: "Locomotion", run: () => void openSample("locomotion") },
  strafeAimSample: { label: "Strafe and Aim", run: () => void openSample("strafe-aim") },
  additiveSample: { label: "Additive and Legacy Additive", run: () => void openSample("additive") },
  undo: {
    label: "Undo",
    icon: Undo2,
    keys: ["Mod+Z"],
    enabled: () => opened().past.length > 0,
    run: () => opened().undo(),
  },
  redo: {
    label: "Redo",
    icon: Redo2,
    keys: ["Mod+Shift+Z", "Mod+Y"],
    enabled: () => opened().future.length > 0,
    run: () => opened().redo(),
  },
  delete: {
    label: "Delete",
    keys: ["Delete", "X"],
    enabled: () => selection().nodes.size + selection().wires.size > 0,
    run: deleteSelection,
  },
  selectAll: {
    label: "Select All",
    keys: ["Mod+A"],
    run: () => selectNodes(opened().model.nodes.get(selection().container)?.children ?? []),
  },
  arrange: { label: "Arrange Nodes", icon: Network, run: arrangeContainer },
  frame: { label: "Frame Selection or All", icon: Maximize, keys: ["F"], run: () => frameNodes(selection().nodes) },
  zoomIn: { label: "Zoom In", icon: ZoomIn, run: () => zoom("in") },
  zoomOut: { label: "Zoom Out", icon: ZoomOut, run: () => zoom("out") },
  leave: {
    label: "Go Up a Level",
    keys: ["Backspace"],
    enabled: () => selection().container !== ROOT_ID,
    run: () => goToNode(selection().container),
  },
  theme: {
    label: "Switch Dark and Light",
    run: () => setTheme(themeStore.getState().theme === "dark" ? "light" : "dark"),
  },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof table;

/** The one table behind the menus, the toolbar buttons and the shortcuts. */
export const commands: Readonly<Record<CommandId, Command>> = table;
