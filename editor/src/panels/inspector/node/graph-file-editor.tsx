import { setAttribute } from "@animgraph/pipeline/document/edits/nodes.ts";
import { asList, asObject, getKey } from "@animgraph/pipeline/document/json.ts";
import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { storedAttributes } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { readParameter } from "@animgraph/pipeline/document/parameters.ts";
import { graphAt } from "@animgraph/pipeline/project/linked-graphs.ts";
import { FilePlus, ListPlus } from "lucide-react";
import { chooseGraphFile } from "../../../io/open/add-graph.ts";
import { edit, useFiles, useModel } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { FieldControl } from "../../../widgets/fields/field-control.tsx";
import type { FieldOf } from "../../../widgets/fields/field-props.ts";
import { attributeProps } from "../../../widgets/fields/node-fields.tsx";

interface GraphFileEditorProps {
  readonly node: GraphNode;
  readonly id: string;
  readonly field: FieldOf<"reference">;
}

/** The graph that a Reference plays. */
export function GraphFileEditor({ node, id, field }: GraphFileEditorProps) {
  const props = attributeProps(node, id, field);
  const path = typeof props.value === "string" ? props.value : "";
  const graph = useFiles(({ files }) => graphAt(files, path));
  // A state has no wires, so a port would only cut its parameter off.
  const isState = useModel((model) => isMachine(model.nodes.get(node.parent ?? "")));
  const masked = asList(storedAttributes(node).parameterMask);
  const unmasked = Object.entries(asObject(getKey(graph, "parameters"))).flatMap(([name, stored]) => {
    const { type } = readParameter(name, stored);
    return type && !masked.some((each) => getKey(each, "name") === name) ? { name, type } : [];
  });
  return (
    <>
      <Property label={field.label} help={field.help}>
        <FieldControl {...props} />
        <IconButton icon={FilePlus} label="Add a graph file" onClick={() => chooseGraphFile(path, props.onChange)} />
      </Property>
      {unmasked.length > 0 && !isState && (
        <Button
          icon={ListPlus}
          title={`Gives a port to ${unmasked.map(({ name }) => name).join(", ")}`}
          onClick={() => edit(setAttribute(node.id, "parameterMask", [...masked, ...unmasked]))}
        >
          Fill the Parameter Mask
        </Button>
      )}
    </>
  );
}
