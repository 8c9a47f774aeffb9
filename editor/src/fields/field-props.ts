import type { Field } from "@animgraph/runtime/authoring";
import type { Gesture } from "../document/history.ts";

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

const oneLineKinds: readonly Field["kind"][] = ["number", "boolean", "choice", "text", "reference", "vector"];

/** Whether a `FieldControl` can edit it. */
export function fitsOneLine(field: Field): boolean {
  return oneLineKinds.includes(field.kind);
}

/** What to store for a new list item, map entry or option of an `either`. */
export function startingValue(field: Field): unknown {
  if (field.kind !== "record") return field.default ?? (field.kind === "number" ? (field.min ?? 0) : {});
  const required = Object.entries(field.fields).filter(([, each]) => each.required);
  return Object.fromEntries(required.map(([id, each]) => [id, startingValue(each)]));
}
