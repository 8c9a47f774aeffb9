import { getKey, withKey } from "@animgraph/pipeline/document/json.ts";
import type { Fields } from "@animgraph/runtime/authoring";
import { FieldControl } from "../../../widgets/fields/field-control.tsx";
import { Place } from "../../../widgets/forms/place.tsx";
import type { ValueProps } from "./item-section.tsx";

interface InlineFieldProps extends ValueProps {
  readonly fields: Fields;
  readonly id: string;
}

/** The bare control of one key of a record. */
export function InlineField({ fields, id, value, onChange }: InlineFieldProps) {
  const field = fields[id];
  if (!field) return null;
  return (
    <Place at={[id]}>
      <FieldControl
        field={field}
        label={field.label}
        value={getKey(value, id)}
        onChange={(next, gesture) => onChange(withKey(value, id, next), gesture)}
      />
    </Place>
  );
}
