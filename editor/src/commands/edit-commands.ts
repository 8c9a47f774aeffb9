import { Redo2, Undo2 } from "lucide-react";
import { removeNodes } from "../document/edits/nodes.ts";
import { disconnect } from "../document/edits/wires.ts";
import { selectionStore, selectNodes } from "../document/selection.ts";
import { documentStore, edit } from "../document/store.ts";
import { wireKey, wiringOf } from "../document/wires.ts";
import { notify } from "../ui/notices.ts";
import type { Command } from "./command.ts";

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
  delete: {
    label: "Delete",
    menu: ["Edit", 2],
    keys: ["Delete", "X"],
    enabled: () => selection().nodes.size + selection().wires.size > 0,
    run: deleteSelection,
  },
  selectAll: {
    label: "Select All",
    menu: ["Edit", 2],
    keys: ["Mod+A"],
    run: () => selectNodes(opened().model.nodes.get(selection().container)?.children ?? []),
  },
} satisfies Record<string, Command>;
