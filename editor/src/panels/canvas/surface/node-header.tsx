import { subtitleOf } from "@animgraph/pipeline/document/layout/node-shape.ts";
import type { GraphNode, NodeId } from "@animgraph/pipeline/document/model.ts";
import { definitionOf, isContainer, typeNameOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { CircleHelp, FolderTree } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import { useProblems } from "../../../state/workspace.ts";
import { Tooltip } from "../../../ui/controls/tooltip.tsx";
import { nodeIcons, tabIcons } from "../../../ui/graph-style.tsx";
import { SeverityIcon } from "../../../ui/severity-icon.tsx";
import { WatchMark } from "../../../widgets/watch/watch-controls.tsx";
import { NodeName } from "./node-name.tsx";

const MOST_REASONS = 4;

export function NodeHeader({ node, showsWeight }: { readonly node: GraphNode; readonly showsWeight: boolean }) {
  const definition = definitionOf(node);
  const Icon = isContainer(node)
    ? FolderTree
    : definition
      ? (nodeIcons[definition.type] ?? tabIcons[definition.tab])
      : CircleHelp;
  const typeName = typeNameOf(node);
  const subtitle = subtitleOf(node);
  // A node that still has its type's name would only say it twice.
  const kind = node.name !== typeName || !definition ? typeName : subtitle ? undefined : definition.tab;
  return (
    <header className="node-header">
      <Icon size={14} aria-hidden />
      <div className="node-titles">
        <div className="node-name">
          <NodeName node={node} />
          {showsWeight && <span className="node-weight" data-live="weight" title="Its weight in the final pose" />}
          <WatchMark id={node.id} />
          <ProblemMark id={node.id} />
        </div>
        <div className="node-type">
          <span className="truncate">
            {subtitle && <strong className="node-subtitle">{subtitle}</strong>}
            {subtitle && kind && " · "}
            {kind}
          </span>
        </div>
      </div>
    </header>
  );
}

export function ProblemMark({ id }: { readonly id: NodeId }) {
  const severity = useProblems(({ within }) => within.get(id)?.[0]?.severity);
  const reasons = useProblems(
    useShallow(({ within }) =>
      (within.get(id) ?? [])
        .slice(0, MOST_REASONS)
        .map(({ node, message }) => (node === id ? message : `Inside: ${message}`)),
    ),
  );
  if (!severity) return null;
  return (
    <Tooltip content={reasons.join("\n\n")} side="top">
      <span className="node-mark" data-severity={severity}>
        <SeverityIcon severity={severity} />
      </span>
    </Tooltip>
  );
}
