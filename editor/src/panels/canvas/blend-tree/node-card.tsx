import { getKey } from "@animgraph/pipeline/document/json.ts";
import {
  captionsOf,
  inlineAttributes,
  MOST_CLIPS_SHOWN,
  nodeSize,
  nodeWidth,
  shownInputs,
  sparePins,
} from "@animgraph/pipeline/document/layout/node-shape.ts";
import type { GraphNode, NodeId } from "@animgraph/pipeline/document/model.ts";
import { clipsOf, definitionOf, portsOfNode, storedInputs } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { sourcesOf, wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { parameterNames } from "@animgraph/pipeline/document/parameters.ts";
import { Handle, type NodeProps, Position, useUpdateNodeInternals } from "@xyflow/react";
import { memo, use, useEffect, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import { currentModel, useEachFrame, useModel, useProblems, useSelection } from "../../../state/workspace.ts";
import { tabStyle } from "../../../ui/graph-style.tsx";
import { FieldControl } from "../../../widgets/fields/field-control.tsx";
import { attributeProps } from "../../../widgets/fields/node-fields.tsx";
import { drawReadings } from "../../../widgets/playback/draw-readings.ts";
import { handleId } from "../surface/handles.ts";
import { NodeHeader } from "../surface/node-header.tsx";
import { DistantContext } from "../surface/use-distant.ts";
import { InputRow, OutputRow } from "./pin-row.tsx";
import "./node.css";

/** Reads its own node from the store and ignores its position, so that a drag or another node's edit skips it. */
export const NodeCard = memo(
  function NodeCard({ id }: NodeProps) {
    const node = useModel((model) => model.nodes.get(id));
    const isDistant = use(DistantContext);
    return node && (isDistant ? <NodeBlock node={node} /> : <Card node={node} />);
  },
  (before, after) => before.id === after.id,
);

function useWiredOutputs(node: GraphNode): string[] {
  return useModel(
    useShallow((model) => (wiringOf(model, node.parent ?? "").leaving.get(node.id) ?? []).map(({ from }) => from.port)),
  );
}

/** Stands in for a card that is too far away to read: its size, its colour, its name, and somewhere for its wires to end. */
function NodeBlock({ node }: { readonly node: GraphNode }) {
  const outputs = [...new Set(useWiredOutputs(node))];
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

function Card({ node }: { readonly node: GraphNode }) {
  const ports = useModel((model) => portsOfNode(model, node));
  const wiredOutputs = useWiredOutputs(node);
  const isAlone = useSelection(({ nodes }) => nodes.size === 1 && nodes.has(node.id));
  const model = currentModel();
  const [inputs, outputs] = [new Map(Object.entries(ports.inputs)), new Map(Object.entries(ports.outputs))];
  const wiredInputs = Object.entries(storedInputs(node)).flatMap(([id, input]) =>
    sourcesOf(input).length > 0 ? id : [],
  );
  // A wire to a port that the node lacks still gets a pin, so that it can be seen and removed.
  const spare = sparePins(model, node);
  const inputIds = [...new Set([...shownInputs(model, node), ...wiredInputs])].filter(
    (id) => !spare.inputs.includes(id),
  );
  const ownOutputs =
    definitionOf(node)?.type === "parameters" ? parameterNames(model).filter((id) => outputs.has(id)) : [];
  const outputIds = [...new Set([...ownOutputs, ...outputs.keys(), ...wiredOutputs])].filter(
    (id) => !spare.outputs.includes(id),
  );
  const clips = clipsOf(node);
  const inputRow = (id: string) => <InputRow key={id} node={node} id={id} port={inputs.get(id)} />;

  const element = useRef<HTMLDivElement>(null);
  useEachFrame((player) => drawReadings(element.current, player.inspect(node.id)));
  useRemeasuredPins(node.id, JSON.stringify([inputIds, outputIds, isAlone && spare]));

  return (
    <div
      ref={element}
      className="node"
      data-disabled={getKey(node.data, "disabled") === true}
      style={{ ...tabStyle(definitionOf(node)?.tab), width: nodeWidth(node) }}
    >
      <NodeHeader node={node} showsWeight={[...outputs.values()].some(({ type }) => type === "pose")} />
      <div className="node-rows">
        {outputIds.map((id) => (
          <OutputRow key={id} id={id} port={outputs.get(id)} wired={wiredOutputs.includes(id)} />
        ))}
        {inputIds.map(inputRow)}
        {inlineAttributes(model, node).map(([id, field]) => (
          <div key={id} className="node-row" data-side="input">
            <span className="pin-label truncate">{field.label}</span>
            <FieldControl {...attributeProps(node, id, field)} />
          </div>
        ))}
        {captionsOf(node).map((caption, index) => (
          <div key={index} className="node-row node-caption">
            <span className="truncate">{caption}</span>
          </div>
        ))}
        {/* Last, so that no other pin moves, and side by side, so that the card stays clear of the one below. */}
        {isAlone && (
          <div className="node-spare-pins">
            {spare.inputs.map(inputRow)}
            {spare.outputs.map((id) => (
              <OutputRow key={id} id={id} port={outputs.get(id)} wired={false} />
            ))}
          </div>
        )}
        {inputIds.length + outputIds.length === 0 && <div className="node-row hint">No pins yet</div>}
      </div>
      {clips.length > 0 && <ClipMeters clips={clips} />}
    </div>
  );
}

function ClipMeters({ clips }: { readonly clips: readonly string[] }) {
  return (
    <div className="node-clips">
      {clips.slice(0, MOST_CLIPS_SHOWN).map((clip) => (
        <div key={clip} className="node-meter">
          <span className="node-meter-bar" data-live="clipBar" data-key={clip} />
          <span className="truncate">{clip}</span>
          <span className="node-meter-value" data-live="clipWeight" data-key={clip} />
        </div>
      ))}
      {clips.length > MOST_CLIPS_SHOWN && (
        <div className="node-meter">
          <span className="truncate">and {clips.length - MOST_CLIPS_SHOWN} more</span>
          <span
            className="node-meter-value"
            data-live="clipsWeight"
            data-key={JSON.stringify(clips.slice(MOST_CLIPS_SHOWN))}
          />
        </div>
      )}
      <div className="node-clock" title="Play position">
        <span className="node-clock-track">
          <span className="node-clock-bar" data-live="phase" />
        </span>
        <span className="node-meter-value" data-live="time" />
      </div>
    </div>
  );
}

/** React Flow measures pins when a node's size changes, which a renamed or reordered pin does not do. */
function useRemeasuredPins(id: NodeId, pins: string) {
  const updateNodeInternals = useUpdateNodeInternals();
  const measured = useRef(pins);
  useEffect(() => {
    if (measured.current !== pins) updateNodeInternals(id);
    measured.current = pins;
  }, [id, pins, updateNodeInternals]);
}
