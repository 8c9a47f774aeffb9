import { setSlotClips } from "@animgraph/pipeline/document/edits/clips/sections.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { typeOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import type { Field } from "@animgraph/runtime/authoring";
import { ChevronDown } from "lucide-react";
import { edit, useCompiledGraph } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { Combobox } from "../../../ui/controls/combobox.tsx";
import { Property } from "../../../ui/controls/property.tsx";
import { FieldControl } from "../../../widgets/fields/field-control.tsx";
import type { FieldProps } from "../../../widgets/fields/field-props.ts";
import { attributeProps } from "../../../widgets/fields/node-fields.tsx";
import { FieldEditor } from "../../../widgets/forms/field-editor.tsx";

interface AttributeEditorProps {
  readonly node: GraphNode;
  readonly id: string;
  readonly field: Field;
}

/** A few attributes need more than their field's editor. */
export function AttributeEditor({ node, id, field }: AttributeEditorProps) {
  const props = attributeProps(node, id, field);
  if (typeOf(node) === "curve" && id === "curve") return <CurveName {...props} />;
  if (typeOf(node) === "slot" && id === "clips")
    return <FieldEditor {...props} onChange={(clips, gesture) => edit(setSlotClips(node.id, clips), gesture)} />;
  return <FieldEditor {...props} />;
}

/** It can be typed too, for a curve that only the graph which refers to this one has. */
function CurveName(props: FieldProps) {
  const names = useCompiledGraph().curves;
  const groups = [{ heading: "Curves", options: names.map((value) => ({ value })) }];
  return (
    <>
      <Property label={props.label} help={props.field.help}>
        <FieldControl {...props} />
        <Combobox searchLabel="Search curves" groups={groups} onChoose={props.onChange}>
          <IconButton icon={ChevronDown} label="Choose a curve" />
        </Combobox>
      </Property>
      {names.length === 0 && <p className="hint">No clip has a curve yet. Open one, and add it on the timeline.</p>}
    </>
  );
}
