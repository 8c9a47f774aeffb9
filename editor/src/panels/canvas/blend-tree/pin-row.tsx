import { getKey } from "@animgraph/pipeline/document/json.ts";
import type { Side } from "@animgraph/pipeline/document/nodes/fitting.ts";
import { storedInputs } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { sourcesOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { type InputPort, isParameterInput, type OutputPort } from "@animgraph/runtime/authoring";
import { Handle, Position, useNodeId } from "@xyflow/react";
import { createContext, use } from "react";
import { PortGlyph } from "../../../ui/graph-style.tsx";
import { InputField, type InputProps } from "../../../widgets/fields/node-fields.tsx";
import { type HeldPin, pressWiredPin } from "../building/held-pin.ts";
import { handleId } from "../surface/handles.ts";

/** The pin that a wire is being dragged from. */
export const HeldPinContext = createContext<HeldPin | undefined>(undefined);

interface PinProps {
  readonly side: Side;
  readonly id: string;
  /** Undefined for a port that a wire in the file names and the node lacks. */
  readonly port: InputPort | OutputPort | undefined;
  readonly wired: boolean;
}

function Pin({ side, id, port, wired }: PinProps) {
  const held = use(HeldPinContext);
  const pin = { side, node: useNodeId() ?? "", port: id };
  const fits = held?.fits(pin);
  return (
    <Handle
      id={handleId(id)}
      type={side}
      position={side === "source" ? Position.Right : Position.Left}
      isConnectable={port !== undefined}
      className="pin"
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- React Flow chooses the element.
      role="img"
      aria-label={`${port?.label ?? id} ${side === "source" ? "output" : "input"}`}
      data-fits={fits}
      onMouseDownCapture={wired ? (event) => pressWiredPin(event, pin) : undefined}
    >
      <PortGlyph type={port?.type} filled={wired} />
    </Handle>
  );
}

function PinLabel({ id, port }: Pick<PinProps, "id" | "port">) {
  const help = port ? `${port.label} (${port.type}): ${port.help}` : "The node has no such port.";
  return (
    <span className="pin-label truncate" title={help}>
      {port?.label ?? id}
    </span>
  );
}

export function OutputRow({ id, port, wired }: Omit<PinProps, "side">) {
  const carriesValue = port && port.type !== "pose" && port.type !== "motion";
  return (
    <div className="node-row" data-side="output">
      {carriesValue && <span className="live-value" data-live="output" data-key={id} data-type={port.type} />}
      <PinLabel id={id} port={port} />
      <Pin side="source" id={id} port={port} wired={wired} />
    </div>
  );
}

export function InputRow({ node, id, port }: InputProps<InputPort | undefined>) {
  const stored = getKey(storedInputs(node), id);
  const wired = sourcesOf(stored).length > 0;
  // A state that was pasted here still reads its parameters.
  const parameter = isParameterInput(stored) ? stored.parameter : undefined;
  return (
    <div className="node-row" data-side="input">
      <Pin side="target" id={id} port={port} wired={wired} />
      <PinLabel id={id} port={port} />
      {parameter !== undefined && (
        <span className="pin-parameter truncate" title={`Reads the parameter ${parameter}`}>
          {parameter}
        </span>
      )}
      {port && !wired && parameter === undefined && <InputField node={node} id={id} port={port} />}
      {port && wired && port.type !== "motion" && (
        <span className="live-value" data-live="input" data-key={id} data-type={port.type} />
      )}
    </div>
  );
}
