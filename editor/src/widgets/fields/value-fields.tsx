import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import type { Literal, ValueType } from "@animgraph/runtime";
import { Checkbox } from "../../ui/controls/checkbox.tsx";
import { ColorField } from "../../ui/controls/color-field.tsx";
import { NumberField } from "../../ui/controls/number-field.tsx";
import { TextField } from "../../ui/controls/text-field.tsx";

const AXES = ["X", "Y", "Z", "W"];

interface VectorFieldProps {
  readonly label: string;
  readonly value: readonly number[];
  readonly unit?: string | undefined;
  readonly onChange: (value: readonly number[], gesture?: Gesture) => void;
}

export function VectorField({ label, value, unit, onChange }: VectorFieldProps) {
  return (
    <fieldset className="vector-field" aria-label={label}>
      {value.map((component, axis) => (
        <NumberField
          key={axis}
          label={`${label} ${AXES[axis] ?? axis + 1}`}
          value={component}
          unit={unit}
          step={unit === "°" ? 1 : undefined}
          onChange={(next, gesture) => onChange(value.with(axis, next), gesture)}
        />
      ))}
    </fieldset>
  );
}

interface LiteralFieldProps {
  readonly label: string;
  readonly type: ValueType;
  readonly value: Literal;
  readonly onChange: (value: Literal, gesture?: Gesture) => void;
}

/** Edits a value of a port's or a parameter's type. */
export function LiteralField({ label, type, value, onChange }: LiteralFieldProps) {
  if (typeof value === "string") return <TextField label={label} value={value} onCommit={onChange} />;
  if (typeof value === "object" && type === "color")
    return <ColorField label={label} value={value} onChange={onChange} />;
  if (typeof value === "object") return <VectorField label={label} value={value} onChange={onChange} />;
  if (type === "bool" || type === "trigger")
    return <Checkbox label={label} checked={Boolean(value)} onChange={onChange} />;
  return <NumberField label={label} value={Number(value)} integer={type === "int"} onChange={onChange} />;
}
