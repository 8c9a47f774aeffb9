import { addSource } from "@animgraph/pipeline/document/edits/wiring/add-source.ts";
import { connect } from "@animgraph/pipeline/document/edits/wiring/wires.ts";
import { childrenOf, newNodeId } from "@animgraph/pipeline/document/model.ts";
import { bestPort, blankNode, fitsWith } from "@animgraph/pipeline/document/nodes/fitting.ts";
import { portsOfNode } from "@animgraph/pipeline/document/nodes/node-data.ts";
import type { Pin } from "@animgraph/pipeline/document/nodes/wires.ts";
import type { PortType } from "@animgraph/runtime/authoring";
import { addableDefinitions } from "../../../state/node-types.ts";
import { currentModel, edit } from "../../../state/workspace.ts";
import type { ComboboxGroup } from "../../../ui/controls/combobox.tsx";

export interface SourceChoices {
  readonly groups: readonly ComboboxGroup[];
  readonly choose: (value: string) => void;
}

/** All that could feed an input: the outputs in its container that fit, then the nodes that could be added for it. */
export function sourceChoices(to: Pin, type: PortType): SourceChoices {
  const model = currentModel();
  const fits = fitsWith(model, { ...to, side: "target" });
  const outputs = childrenOf(model, model.nodes.get(to.node)?.parent ?? "").flatMap((node) =>
    Object.entries(portsOfNode(model, node).outputs)
      .filter(([port]) => fits({ side: "source", node: node.id, port }))
      .map(([port, output]) => ({
        value: `${node.name}.${port}`,
        hint: output.type,
        wire: () => edit(connect({ from: { node: node.id, port }, to })),
      })),
  );
  const additions = addableDefinitions().flatMap((definition) => {
    const port = bestPort(model, blankNode(definition), "target", type);
    if (!port) return [];
    const wire = () => edit(addSource(definition, { from: { node: newNodeId(), port: port.id }, to }));
    return { value: definition.type, label: `New ${definition.name}`, hint: port.label, wire };
  });
  return {
    groups: [
      { heading: "Outputs that fit", options: outputs },
      { heading: "Add a node", options: additions },
    ],
    choose: (chosen) => [...outputs, ...additions].find(({ value }) => value === chosen)?.wire(),
  };
}
