import { asList } from "@animgraph/pipeline/document/json.ts";
import { Checkbox } from "../../ui/controls/checkbox.tsx";
import { NumberField } from "../../ui/controls/number-field.tsx";
import { Select } from "../../ui/controls/select.tsx";
import { TextField } from "../../ui/controls/text-field.tsx";
import type { FieldProps } from "./field-props.ts";
import { ReferenceSelect } from "./reference-select.tsx";
import { VectorField } from "./value-fields.tsx";

/** The bare control of a field that `fitsOneLine`. */
export function FieldControl({ field, label, value, onChange }: FieldProps) {
  const text = typeof value === "string" ? value : undefined;
  switch (field.kind) {
    case "number":
      return (
        <NumberField
          label={label}
          value={typeof value === "number" ? value : field.default}
          min={field.min}
          max={field.max}
          step={field.step}
          integer={field.integer}
          unit={field.unit}
          placeholder="None"
          onChange={onChange}
          onClear={field.default === undefined ? () => onChange(undefined) : undefined}
        />
      );
    case "boolean":
      return (
        <Checkbox
          label={label}
          checked={typeof value === "boolean" ? value : field.default === true}
          onChange={onChange}
        />
      );
    case "choice": {
      const options = Object.entries(field.options).map(([id, name]) => ({ value: id, label: name }));
      return <Select label={label} value={text ?? field.default} options={options} onChange={onChange} />;
    }
    case "text":
      return (
        <TextField
          label={label}
          value={text ?? field.default}
          problemWith={(typed) => (field.required && typed === "" ? "It cannot be blank. Type a name." : undefined)}
          onCommit={onChange}
        />
      );
    case "reference":
      return (
        <ReferenceSelect
          label={label}
          to={field.to}
          value={text ?? ""}
          optional={!field.required}
          onChange={(name) => onChange(name || undefined)}
        />
      );
    case "vector": {
      const components = field.default.map((initial, axis) => {
        const stored = asList(value)[axis];
        return typeof stored === "number" ? stored : initial;
      });
      return <VectorField label={label} value={components} unit={field.unit} onChange={onChange} />;
    }
    default:
      return null;
  }
}
