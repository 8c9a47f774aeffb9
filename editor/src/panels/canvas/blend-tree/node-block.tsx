import { nodeSize } from "@animgraph/pipeline/document/layout/node-shape.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { definitionOf, storedInputs } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { Handle, Position } from "@xyflow/react";
import { useShallow } from "zustand/react/shallow";
import { currentModel, useModel, useProblems } from "../../../state/workspace.ts";
import { tabStyle } from "../../../ui/graph-style.tsx";
import { handleId } from "../surface/handles.ts";

/** Stands in for a card that is too far away to read: its size, its colour, its name, and somewhere for its wires to end. */
export function NodeBlock({ node }: { readonly node: GraphNode }) {
  const outputs = useModel(
    useShallow((model) => [
      ...new Set(
        wiringOf(model, node.parent ?? "")
          .leaving.get(node.id)
          ?.map(({ from }) => from.port),
      ),
    ]),
  );
  const severity = useProblems(({ within }) => within.get(node.id)?.[0]?.severity);
  const style = { ...tabStyle(definitionOf(node)?.tab), ...nodeSize(currentModel(), node) };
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
