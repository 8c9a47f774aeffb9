import { removeTransitions } from "@animgraph/pipeline/document/edits/machine/transitions.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import type { MouseEvent } from "react";
import { FRAMING } from "../../../state/canvas-view.ts";
import { edit } from "../../../state/workspace.ts";
import { stateDropProps } from "../building/node-drops.ts";
import { Surface } from "../surface/surface.tsx";
import { useFlowElements } from "../surface/use-flow-elements.ts";
import { type ArrowEdge, machineEdges, machineNodes } from "./machine-elements.ts";
import { AnyStateMarker, StateCard } from "./state-card.tsx";
import { HeldArrow, TransitionArrow } from "./transition-arrow.tsx";
import "./machine.css";

const nodeTypes = { card: StateCard, any: AnyStateMarker };
const edgeTypes = { arrow: TransitionArrow };

function removeOnAltClick({ altKey }: MouseEvent, { data }: ArrowEdge) {
  if (altKey && data) edit(removeTransitions(data.machine, [data.index]));
}

export function MachineCanvas({ container }: { readonly container: NodeId }) {
  const elements = useFlowElements(container, machineNodes, machineEdges);
  const stateCount = elements.nodes.length - 1;
  return (
    <Surface
      container={container}
      {...elements}
      {...stateDropProps}
      // A surface frames a lone node at the right, as suits a tree's result.
      {...(stateCount === 1 && { fitViewOptions: FRAMING })}
      nodeTypes={nodeTypes}
      edgeTypes={edgeTypes}
      onEdgeClick={removeOnAltClick}
    >
      <HeldArrow />
      {elements.edges.length === 0 && (
        <p className="machine-hint" data-empty={stateCount === 0}>
          {stateCount === 0
            ? "Drag a clip here, or a node from the palette, to make the first state."
            : "Drag from the rim of a state to make a transition."}
        </p>
      )}
    </Surface>
  );
}
