// The yardstick: React Flow as it comes, with the plainest nodes that can carry the same wires.
import { Handle, type NodeProps, Position, ReactFlow } from "@xyflow/react";
import { memo } from "react";
import { createRoot } from "react-dom/client";
import type { Scene } from "./scene.ts";
import "@xyflow/react/style.css";

const BOX = { width: 168, height: 110, background: "#ddd", color: "#000" };

const nodeTypes = {
  plain: memo(function Plain({ id, data }: NodeProps) {
    return (
      <div style={BOX}>
        {id}
        {Object.keys(data).map((port, index) => (
          <Handle
            isConnectable={false}
            key={port}
            id={port}
            type="target"
            position={Position.Left}
            style={{ top: 50 + 22 * index }}
          />
        ))}
        <Handle isConnectable={false} type="source" position={Position.Right} />
      </div>
    );
  }),
};

const root = createRoot(document.body.appendChild(document.createElement("div")));

window.showScene = ({ frame, viewport, positions, nodes }: Scene) => {
  const entries = Object.entries(nodes).map(([id, { inputs = {} }]) => {
    const wires = Object.entries(inputs).flatMap(([port, from]) =>
      typeof from === "string" ? [[port, from] as const] : [],
    );
    return [id, { inputs: Object.fromEntries(wires) }] as const;
  });
  root.render(
    <div style={{ position: "fixed", left: frame.x, top: frame.y, width: frame.width, height: frame.height }}>
      <ReactFlow
        key={JSON.stringify(viewport)}
        defaultNodes={entries.map(([id, { inputs }]) => {
          const [x = 0, y = 0] = positions[id] ?? [];
          return { id, type: "plain", ariaLabel: id, data: inputs, position: { x, y } };
        })}
        defaultEdges={entries.flatMap(([target, { inputs }]) =>
          Object.entries(inputs).map(([port, from]) => ({
            id: from,
            source: from.replace(/\..*/, ""),
            target,
            targetHandle: port,
          })),
        )}
        nodeTypes={nodeTypes}
        defaultViewport={viewport}
        minZoom={viewport.zoom}
        panOnDrag={[1]}
      />
    </div>,
  );
};
