import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { nodeDropProps } from "../building/node-drops.ts";
import { Surface } from "../surface/surface.tsx";
import { useFlowElements } from "../surface/use-flow-elements.ts";
import { flowEdges, flowNodes } from "./flow-elements.ts";
import { NodeCard } from "./node-card.tsx";
import { HeldPinContext } from "./pin-row.tsx";
import { useWiring } from "./use-wiring.ts";
import { HeldWire, WireLine } from "./wire-line.tsx";

const nodeTypes = { card: NodeCard };
const edgeTypes = { wire: WireLine };

export function BlendTreeCanvas({ container }: { readonly container: NodeId }) {
  const elements = useFlowElements(container, flowNodes, flowEdges);
  const { heldPin, flowProps } = useWiring();
  return (
    <HeldPinContext value={heldPin}>
      <Surface
        container={container}
        {...elements}
        {...nodeDropProps}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        connectionLineComponent={HeldWire}
        connectOnClick={false}
        {...flowProps}
      >
        {elements.nodes.length <= 1 && (
          <p className="canvas-hint">Drag nodes here from the palette, then wire a pose into Final Output.</p>
        )}
      </Surface>
    </HeldPinContext>
  );
}
