import { Maximize, Network, ZoomIn, ZoomOut } from "lucide-react";
import { frameNodes, zoom } from "../canvas/view.ts";
import { arrange } from "../document/edits/arrange.ts";
import { ROOT_ID } from "../document/model.ts";
import { goToNode, selectionStore } from "../document/selection.ts";
import { edit } from "../document/store.ts";
import type { Command } from "./command.ts";

const selection = () => selectionStore.getState();

function arrangeContainer() {
  edit(arrange(selection().container));
  frameNodes();
}

export const canvasCommands = {
  arrange: { label: "Arrange Nodes", menu: ["Edit", 5], icon: Network, run: arrangeContainer },
  frame: {
    label: "Frame Selection or All",
    menu: ["View", 0],
    icon: Maximize,
    keys: ["F"],
    run: () => frameNodes(selection().nodes),
  },
  zoomIn: { label: "Zoom In", menu: ["View", 0], icon: ZoomIn, run: () => zoom("in") },
  zoomOut: { label: "Zoom Out", menu: ["View", 0], icon: ZoomOut, run: () => zoom("out") },
  leave: {
    label: "Go Up a Level",
    menu: ["View", 1],
    keys: ["Backspace"],
    enabled: () => selection().container !== ROOT_ID,
    run: () => goToNode(selection().container),
  },
} satisfies Record<string, Command>;
