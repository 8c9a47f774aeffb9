import { dissolveNodes } from "@animgraph/pipeline/document/edits/wiring/splice.ts";
import { disconnect } from "@animgraph/pipeline/document/edits/wiring/wires.ts";
import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { type Wire, wireKey, wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { Plus } from "lucide-react";
import { pointerOnCanvas } from "../../panels/canvas/building/menu-store.ts";
import { offerInsertions, offerNodes } from "../../panels/canvas/building/offers.ts";
import type { Command } from "../../state/page/commands.ts";
import { describeSelection, removeWithNotice } from "../../state/removal.ts";
import { currentModel, currentSelection, edit } from "../../state/workspace.ts";

const shownWires = () => wiringOf(currentModel(), currentSelection().container).wires;

function wiresOfSelectedNodes(): Wire[] {
  const { nodes } = currentSelection();
  return nodes.size === 0 ? [] : shownWires().filter(({ from, to }) => nodes.has(from.node) || nodes.has(to.node));
}

function onlySelectedWire(): Wire | undefined {
  const { wires } = currentSelection();
  return wires.size === 1 ? shownWires().find((wire) => wires.has(wireKey(wire))) : undefined;
}

export const wiringCommands = {
  addNode: {
    label: "Add Node…",
    menu: ["Edit", 2],
    icon: Plus,
    keys: ["Shift+A"],
    run: () => offerNodes(pointerOnCanvas()),
  },
  insertNode: {
    label: "Insert Node in Wire…",
    context: ["wire"],
    enabled: () => onlySelectedWire() !== undefined,
    run() {
      const wire = onlySelectedWire();
      if (wire) offerInsertions(wire);
    },
  },
  dissolve: {
    label: "Delete and Rejoin",
    menu: ["Edit", 2],
    context: ["node"],
    keys: ["Alt+Delete", "Alt+Backspace"],
    enabled: () =>
      currentSelection().nodes.size > 0 && !isMachine(currentModel().nodes.get(currentSelection().container)),
    run: () => removeWithNotice(describeSelection(), dissolveNodes(currentSelection().nodes)),
  },
  breakWires: {
    label: "Break Wires",
    menu: ["Edit", 2],
    context: ["node"],
    enabled: () => wiresOfSelectedNodes().length > 0,
    run: () => edit(disconnect(wiresOfSelectedNodes())),
  },
} satisfies Record<string, Command>;
