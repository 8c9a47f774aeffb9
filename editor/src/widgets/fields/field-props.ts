import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { asList, getKey, withKey } from "@animgraph/pipeline/document/json.ts";
import { readValues } from "@animgraph/pipeline/document/nodes/field-values.ts";
import type { Field, Fields, Values } from "@animgraph/runtime/authoring";

export interface FieldProps<Of extends Field = Field> {
  readonly field: Of;
  /** The control's accessible name. */
  readonly label: string;
  /** As the file has it: undefined when left out, and perhaps of the wrong type. */
  readonly value: unknown;
  /** Undefined leaves the value out, so that the default applies. */
  readonly onChange: (value: unknown, gesture?: Gesture) => void;
}

export type FieldOf<Kind extends Field["kind"]> = Extract<Field, { readonly kind: Kind }>;

export type ValueProps = Pick<FieldProps, "value" | "onChange">;

/** Binds a field's editor to one key of a record. */
export function keyProps({ value, onChange }: ValueProps, id: string, field: Field): FieldProps {
  const setKey: FieldProps["onChange"] = (next, gesture) => onChange(withKey(value, id, next), gesture);
  return { field, label: field.label, value: getKey(value, id), onChange: setKey };
}

const oneLineKinds: readonly Field["kind"][] = ["number", "boolean", "choice", "text", "reference", "vector"];

/** Whether a `FieldControl` can edit it. */
export function fitsOneLine(field: Field): boolean {
  return oneLineKinds.includes(field.kind);
}

/** What to store for a new list item, map entry or option of an `either`. */
export function startingValue(field: Field): unknown {
  if (field.kind === "variant") return { type: Object.keys(field.options)[0] };
  if (field.kind !== "record") return field.default ?? (field.kind === "number" ? (field.min ?? 0) : {});
  const required = Object.entries(field.fields).filter(([, each]) => each.required);
  return Object.fromEntries(required.map(([id, each]) => [id, startingValue(each)]));
}

/** For the fields that count only at times, whether they count now. */
export type Applies<Of extends Fields> = (values: Values<Of>) => Partial<Record<keyof Of, boolean>>;

/** Leaves out the fields that have no effect. One that may hold a mistake stays, so that it can be fixed. */
export function fieldsThatApply<Of extends Fields>(fields: Of, stored: unknown, applies: Applies<Of>): Fields {
  const values = readValues(fields, stored);
  const counts = applies(values);
  const shown = Object.entries(fields).filter(([id, { kind }]) => {
    const value = getKey(stored, id);
    const mayBeWrong = kind === "list" ? asList(value).length > 0 : value !== undefined && value !== values[id];
    return counts[id] !== false || mayBeWrong;
  });
  return Object.fromEntries(shown);
}

/** The fields of one type of a variant; none for a type that it does not have. */
export function fieldsOfType(variant: Field, type: unknown): Fields {
  const options = variant.kind === "variant" ? Object.entries(variant.options) : [];
  return options.find(([id]) => id === type)?.[1].fields ?? {};
}
