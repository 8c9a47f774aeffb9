import type { InputPort } from "@animgraph/runtime/authoring";
import { Unlink } from "lucide-react";
import { setInput } from "../document/edits/nodes.ts";
import { getKey } from "../document/json.ts";
import type { GraphNode } from "../document/model.ts";
import { storedInputs } from "../document/node-data.ts";
import { edit } from "../document/store.ts";
import { sourcesOf } from "../document/wires.ts";
import { InputField } from "../fields/node-fields.tsx";
import { IconButton } from "../ui/button.tsx";
import { PortGlyph } from "../ui/graph-style.tsx";
import { Property } from "../ui/property.tsx";

interface InputPropertyProps {
  readonly node: GraphNode;
  readonly id: string;
  readonly port: InputPort;
}

/** An input's wires, or else its value. */
export function InputProperty({ node, id, port }: InputPropertyProps) {
  const stored = getKey(storedInputs(node), id);
  const sources = sourcesOf(stored);
  const hasField = port.type !== "pose" && port.type !== "motion" && port.type !== "trigger";
  const text = sources.length > 0 ? sources.join(", ") : JSON.stringify(stored);
  return (
    <Property label={port.label} help={port.help}>
      {sources.length === 0 && hasField ? (
        <InputField node={node} id={id} port={port} />
      ) : (
        <>
          <span className="input-source" data-wired={stored !== undefined}>
            <PortGlyph type={port.type} filled={stored !== undefined} />
            <span className="truncate">{stored === undefined ? "Not wired" : text}</span>
          </span>
          {stored !== undefined && (
            <IconButton
              icon={Unlink}
              label={`Disconnect ${port.label}`}
              onClick={() => edit(setInput(node.id, id, undefined))}
            />
          )}
        </>
      )}
    </Property>
  );
}
