import {
  readFromNewParameter,
  readFromParameter,
  suitsInput,
} from "@animgraph/pipeline/document/edits/machine/state-inputs.ts";
import { setInput } from "@animgraph/pipeline/document/edits/nodes.ts";
import { addSource } from "@animgraph/pipeline/document/edits/wiring/add-source.ts";
import { connect } from "@animgraph/pipeline/document/edits/wiring/wires.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { childrenOf, newNodeId } from "@animgraph/pipeline/document/model.ts";
import { bestPort, blankNode, fitsWith } from "@animgraph/pipeline/document/nodes/fitting.ts";
import { portsOfNode, storedInputs } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { type Pin, sourcesOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { isParameterInput, isValueType, type PortType, valueSizes } from "@animgraph/runtime/authoring";
import type { ValueType } from "@animgraph/runtime";
import { ChevronDown, Link, Unlink } from "lucide-react";
import { useState } from "react";
import { addableDefinitions } from "../../../state/node-types.ts";
import { currentModel, edit, useModel } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { Combobox, type ComboboxGroup } from "../../../ui/controls/combobox.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { PortGlyph } from "../../../ui/graph-style.tsx";
import { parameterChoices } from "../../../widgets/fields/graph-choices.ts";
import { InputField, type InputProps } from "../../../widgets/fields/node-fields.tsx";
import "./node-inputs.css";

/** An input's wires or parameter, or else its value, and the way to wire it without a pointer. */
export function InputProperty({ node, id, port }: InputProps) {
  const stored = getKey(storedInputs(node), id);
  const sources = sourcesOf(stored);
  const parameter = isParameterInput(stored) ? stored.parameter : undefined;
  const hasSource = sources.length > 0 || parameter !== undefined;
  const showsField = !hasSource && !["pose", "motion", "trigger", "string"].includes(port.type);
  const text = parameter ?? (hasSource ? sources.join(", ") : JSON.stringify(stored));
  // Listed when the button is pressed, since that reads the whole container.
  const [choices, setChoices] = useState<SourceChoices>();
  // A machine has no wires, so its states read parameters.
  const isState = useModel((model) => isMachine(model.nodes.get(node.parent ?? "")));
  const [listChoices, searchLabel, offer, none] = isState
    ? [parameterSources, "Search parameters", `Take ${port.label} from a parameter`, "No parameter"]
    : [sourceChoices, "Search sources", `Wire ${port.label}`, "Not wired"];
  return (
    <Property label={port.label} help={port.help}>
      {showsField && <InputField node={node} id={id} port={port} />}
      <Combobox searchLabel={searchLabel} groups={choices?.groups ?? []} onChoose={(value) => choices?.choose(value)}>
        {/* One button in both forms, so that it keeps the focus when a wire takes the field's place. */}
        <button
          type="button"
          className={showsField ? "icon-button source-button" : "select source-select"}
          aria-label={`Source of ${port.label}`}
          title={showsField ? offer : text}
          data-empty={stored === undefined}
          onClick={() => setChoices(listChoices({ node: node.id, port: id }, port.type))}
        >
          {showsField ? (
            <Link size={14} aria-hidden />
          ) : (
            <>
              <PortGlyph type={port.type} filled={stored !== undefined} />
              <span className="truncate">{stored === undefined ? none : text}</span>
              <ChevronDown size={12} aria-hidden />
            </>
          )}
        </button>
      </Combobox>
      {!showsField && stored !== undefined && (
        <IconButton
          icon={Unlink}
          label={`Disconnect ${port.label}`}
          onClick={() => edit(setInput(node.id, id, undefined))}
        />
      )}
    </Property>
  );
}

interface SourceChoices {
  readonly groups: readonly ComboboxGroup[];
  readonly choose: (value: string) => void;
}

/** No parameter has an empty name. */
const NEW_PARAMETER = "";

function parameterSources(to: Pin, type: PortType): SourceChoices {
  const fitting = Object.keys(valueSizes).filter((each) => suitsInput(each as ValueType, type));
  const addition = isValueType(type) ? [{ value: NEW_PARAMETER, label: "New parameter", hint: type }] : [];
  return {
    groups: [...parameterChoices(currentModel(), fitting), { heading: "Add a parameter", options: addition }],
    choose: (name) => edit(name === NEW_PARAMETER ? readFromNewParameter(to) : readFromParameter(to, name)),
  };
}

/** All that could feed an input: the outputs in its container that fit, then the nodes that could be added for it. */
function sourceChoices(to: Pin, type: PortType): SourceChoices {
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
    const { name, keywords = [] } = definition;
    return { value: definition.type, label: `New ${name}`, keywords: [name, ...keywords], hint: port.label, wire };
  });
  return {
    groups: [
      { heading: "Outputs that fit", options: outputs },
      { heading: "Add a node", options: additions },
    ],
    choose: (chosen) => [...outputs, ...additions].find(({ value }) => value === chosen)?.wire(),
  };
}
