import { ANY_STATE_SIZE } from "@animgraph/pipeline/document/any-state.ts";
import { STATE_SIZE, subtitleOf } from "@animgraph/pipeline/document/layout/node-shape.ts";
import { entryOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { GraphNode, NodeId } from "@animgraph/pipeline/document/model.ts";
import { isMatchingNode } from "@animgraph/pipeline/document/nodes/matching.ts";
import { clipsOf, definitionOf, typeNameOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { Handle, type NodeProps, Position } from "@xyflow/react";
import {
  ArrowRightToLine,
  Asterisk,
  CircleDot,
  CircleHelp,
  Clapperboard,
  FileSymlink,
  FolderTree,
  LogIn,
  LogOut,
  type LucideIcon,
  PersonStanding,
  Play,
  Workflow,
} from "lucide-react";
import { memo, use, useRef } from "react";
import { useEachFrame, useModel } from "../../../state/workspace.ts";
import { nodeIcons, tabIcons, tabStyle } from "../../../ui/graph-style.tsx";
import { drawReadings, percent, setText } from "../../../widgets/playback/draw-readings.ts";
import { WatchMark } from "../../../widgets/watch/watch-controls.tsx";
import { ProblemMark } from "../surface/node-header.tsx";
import { NodeName } from "../surface/node-name.tsx";
import { DistantContext } from "../surface/use-distant.ts";
import { dragArrow } from "./arrow-drag.ts";

const icons: Readonly<Record<string, LucideIcon>> = {
  ...nodeIcons,
  motion: Clapperboard,
  "bind-pose": PersonStanding,
  "blend-tree": FolderTree,
  "state-machine": Workflow,
  reference: FileSymlink,
  "pass-through": ArrowRightToLine,
  hub: CircleDot,
  entry: LogIn,
  "exit-node": LogOut,
};

/** States share one tab of the palette, so their colours tell a container or a junction from what plays by itself. */
function styleOf(node: GraphNode) {
  const definition = definitionOf(node);
  if (definition?.junction || definition?.showsInput) return tabStyle("Misc");
  if (!definition?.container) return tabStyle(definition?.tab);
  return tabStyle(definition.container === "blend-tree" ? "Blending" : "Math");
}

/** React Flow draws an edge only between handles, although an arrow finds its own ends. */
function Anchors() {
  return (
    <>
      <Handle type="target" position={Position.Left} className="state-anchor" isConnectable={false} />
      <Handle type="source" position={Position.Right} className="state-anchor" isConnectable={false} />
    </>
  );
}

function Rim({ id }: { readonly id: NodeId }) {
  return (
    <div
      className="state-rim nodrag"
      title="Drag to a state to make a transition"
      onPointerDown={(event) => dragArrow(event, { anchor: id, end: "to" })}
    />
  );
}

/** Reads its own node from the store and ignores its position, so that a drag or another node's edit skips it. */
export const StateCard = memo(
  function StateCard({ id }: NodeProps) {
    const node = useModel((model) => model.nodes.get(id));
    const isDistant = use(DistantContext);
    if (!node) return null;
    return (
      <>
        {isDistant ? (
          <div className="node-block" title={node.name} style={{ ...styleOf(node), ...STATE_SIZE }} />
        ) : (
          <Card node={node} machine={node.parent ?? ""} />
        )}
        <Anchors />
      </>
    );
  },
  (before, after) => before.id === after.id,
);

function Card({ node, machine }: { readonly node: GraphNode; readonly machine: NodeId }) {
  const isEntry = useModel((model) => entryOf(model, machine) === node.id);
  const definition = definitionOf(node);
  const Icon = definition ? (icons[definition.type] ?? tabIcons[definition.tab]) : CircleHelp;
  // A ragdoll names clips that it does not play.
  const clips = definition?.tab === "Physics" ? "" : isMatchingNode(node) ? subtitleOf(node) : clipsOf(node).join(", ");
  const element = useRef<HTMLDivElement>(null);
  const weight = useRef<HTMLSpanElement>(null);
  useEachFrame((player) => {
    const active = player.inspectMachine(machine)?.states.find(({ name }) => name === node.name);
    element.current?.toggleAttribute("data-active", active !== undefined);
    if (weight.current) setText(weight.current, active ? percent(active.weight) : "");
    drawReadings(element.current, active && player.inspect(node.id));
  });
  return (
    <>
      <Rim id={node.id} />
      <div ref={element} className="node state" style={{ ...styleOf(node), ...STATE_SIZE }}>
        {isEntry && (
          <span className="state-entry">
            <Play size={8} aria-hidden />
            Entry state
          </span>
        )}
        <Icon size={16} aria-hidden />
        <div className="node-titles">
          <div className="node-name">
            <NodeName node={node} />
            <WatchMark id={node.id} />
            <ProblemMark id={node.id} />
          </div>
          <div className="node-type">
            <span className="truncate">{clips === "" || clips === node.name ? typeNameOf(node) : clips}</span>
            <span ref={weight} className="node-weight" title="Its share of the machine's pose" />
          </div>
        </div>
        {!definition?.junction && (
          <span className="node-clock-track" title="Play position">
            <span className="node-clock-bar" data-live="phase" />
          </span>
        )}
      </div>
    </>
  );
}

export function AnyStateMarker({ id }: NodeProps) {
  return (
    <>
      <Rim id={id} />
      <div className="node any-state" style={ANY_STATE_SIZE}>
        <Asterisk size={16} aria-hidden />
        <span title="Any State">Any State</span>
      </div>
      <Anchors />
    </>
  );
}
