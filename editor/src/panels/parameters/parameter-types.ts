import type { ParameterType } from "@animgraph/runtime";
import { documentFields } from "@animgraph/runtime/authoring";

const typeField = documentFields.parameters.item.fields.type;

export const parameterTypes = Object.entries(typeField?.kind === "choice" ? typeField.options : {}).map(
  ([value, label]) => ({ value: value as ParameterType, label }),
);
