import { getKey, withKey } from "@animgraph/pipeline/document/json.ts";
import { nodeFields } from "@animgraph/runtime/authoring";
import { useModel } from "../../../state/workspace.ts";
import { Select } from "../../../ui/controls/select.tsx";
import { fieldsOfType, type ValueProps } from "../../../widgets/fields/field-props.ts";
import { parameterChoices, SCALAR_TYPES } from "../../../widgets/fields/graph-choices.ts";
import { Offered } from "../../../widgets/fields/reference-choices.ts";
import { FieldEditor } from "../../../widgets/forms/field-editor.tsx";
import { InlineField, type ItemProps, ItemSection } from "./item-section.tsx";
import { FLAG_OPTIONS, typeOfParameter } from "./parameter-condition.tsx";

const field = nodeFields.actions;
const fields = fieldsOfType(field.item, "parameter");

/** The actions of a state or of a transition. */
export function ActionsEditor(props: ValueProps) {
  const model = useModel();
  const choices = parameterChoices(model, SCALAR_TYPES);
  const create = (parameter: string) => ({ type: "parameter", parameter, triggerValue: 1 });
  return <ItemSection id="actions" field={field} choices={choices} create={create} Item={Action} {...props} />;
}

function Action({ label, value, onChange }: ItemProps) {
  const type = useModel((model) => typeOfParameter(model, getKey(value, "parameter")));
  if (getKey(value, "type") !== "parameter")
    return <FieldEditor field={field.item} label={label} value={value} onChange={onChange} />;
  const bound = { fields, value, onChange };
  return (
    <div className="inline-fields">
      <Offered value={SCALAR_TYPES}>
        <InlineField id="parameter" {...bound} />
      </Offered>
      <span className="hint">=</span>
      {type === "bool" || type === "trigger" ? (
        <Select
          label="Trigger Value"
          value={getKey(value, "triggerValue") ? "true" : "false"}
          options={FLAG_OPTIONS.map((option) => ({ value: option.value, label: option.value }))}
          onChange={(next) => onChange(withKey(value, "triggerValue", Number(next === "true")))}
        />
      ) : (
        <InlineField id="triggerValue" {...bound} />
      )}
      <InlineField id="triggerMode" {...bound} />
    </div>
  );
}
