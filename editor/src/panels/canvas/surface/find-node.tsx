import { type GraphNode, lineageOf, type Model } from "@animgraph/pipeline/document/model.ts";
import { clipsOf, definitionOf, typeNameOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useState } from "react";
import { revealNode } from "../../../state/canvas-view.ts";
import { closeDialog, useDialog } from "../../../state/page/dialogs.ts";
import { useModel } from "../../../state/workspace.ts";
import { tabStyle } from "../../../ui/graph-style.tsx";
import { Dialog } from "../../../ui/popups/dialog.tsx";
import { search } from "../../../ui/search.ts";

const MOST_LISTED = 50;

/** The nodes of every container that match: by their whole name first, then by part of it, then by type or clip. */
function findNodes(model: Model, query: string): GraphNode[] {
  const nodes = [...model.nodes.values()].filter(({ parent }) => parent !== undefined);
  return search(nodes, query, (node) => ({ name: node.name, details: [typeNameOf(node), ...clipsOf(node)].join(" ") }));
}

function placeOf(model: Model, { id }: GraphNode): string {
  const containers = lineageOf(model, id).slice(1, -1);
  return ["Root", ...containers.map(({ name }) => name)].join(" › ");
}

export function FindNode() {
  return (
    <Dialog {...useDialog("findNode")} title="Find Node">
      <Matches />
    </Dialog>
  );
}

function Matches() {
  const [query, setQuery] = useState("");
  const model = useModel();
  const found = findNodes(model, query);
  function choose({ id }: GraphNode) {
    closeDialog();
    revealNode(id);
  }
  return (
    <Command className="find-node" label="Name, type or clip" shouldFilter={false} loop>
      <div className="search-field">
        <Search size={13} aria-hidden />
        <Command.Input placeholder="Name, type or clip" value={query} onValueChange={setQuery} />
      </div>
      <Command.List label="Nodes">
        {found.slice(0, MOST_LISTED).map((node) => (
          <Command.Item
            key={node.id}
            value={node.id}
            className="popup-item"
            style={tabStyle(definitionOf(node)?.tab)}
            onSelect={() => choose(node)}
          >
            <span className="truncate">{node.name}</span>
            <span className="find-node-type truncate">{typeNameOf(node)}</span>
            <span className="find-node-place truncate">{placeOf(model, node)}</span>
          </Command.Item>
        ))}
      </Command.List>
      {found.length === 0 && <p className="hint">No node has that name, type or clip. Try fewer letters.</p>}
      {found.length > MOST_LISTED && (
        <p className="hint">And {found.length - MOST_LISTED} more. Keep typing to narrow the list.</p>
      )}
    </Command>
  );
}
