import { Handle, Position } from "@xyflow/react";
import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { definitionOf, storedInputs } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { nodeSize } from "@animgraph/pipeline/document/layout/node-shape.ts";
import { documentStore } from "../document/store.ts";
import { wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { problemStore } from "../problems/store.ts";
import { tabStyle } from "../ui/graph-style.tsx";
import { handleId } from "./handles.ts";

/** Stands in for a card that is too far away to read: its size, its colour, its name, and somewhere for its wires to end. */
export function NodeBlock({ node }: { readonly node: GraphNode }) {
  const outputs = useStore(
    documentStore,
    useShallow(({ model }) => [
      ...new Set(
        wiringOf(model, node.parent ?? "")
          .leaving.get(node.id)
          ?.map(({ from }) => from.port),
      ),
    ]),
  );
  const severity = useStore(problemStore, ({ within }) => within.get(node.id)?.[0]?.severity);
  const style = { ...tabStyle(definitionOf(node)?.tab), ...nodeSize(documentStore.getState().model, node) };
  return (
    <div className="node-block" title={node.name} data-severity={severity} style={style}>
      {Object.keys(storedInputs(node)).map((port) => (
        <Handle key={port} id={handleId(port)} type="target" position={Position.Left} isConnectable={false} />
      ))}
      <span className="truncate">{node.name}</span>
      {outputs.map((port) => (
        <Handle key={port} id={handleId(port)} type="source" position={Position.Right} isConnectable={false} />
      ))}
    </div>
  );
}
