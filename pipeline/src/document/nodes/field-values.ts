import type { Field, Fields, Values } from "@animgraph/runtime/authoring";
import { asList, getKey } from "../json.ts";

function readValue(field: Field, stored: unknown): unknown {
  switch (field.kind) {
    case "number":
      return typeof stored === "number" && stored >= (field.min ?? -Infinity) && stored <= (field.max ?? Infinity)
        ? stored
        : field.default;
    case "boolean":
      return typeof stored === "boolean" ? stored : field.default;
    case "text":
    case "reference":
      return typeof stored === typeof field.default ? stored : field.default;
    case "choice":
      return typeof stored === "string" && Object.hasOwn(field.options, stored) ? stored : field.default;
    case "list":
      return asList(stored).map((item) => readValue(field.item, item));
    case "record":
      return readValues(field.fields, stored);
    case "either":
      return field.options.some((option) => readValue(option, stored) === stored) ? stored : field.default;
    case "variant": {
      const type = getKey(stored, "type");
      const option = Object.entries(field.options).find(([id]) => id === type)?.[1];
      return option && { type, ...readValues(option.fields, stored) };
    }
    default:
      return stored ?? field.default;
  }
}

/** What a file holds, for showing: a value that is left out or of the wrong kind gives way to its default. */
export function readValues<Of extends Fields>(fields: Of, stored: unknown): Values<Of> {
  const values = Object.entries(fields).map(([id, field]) => [id, readValue(field, getKey(stored, id))]);
  return Object.fromEntries(values) as Values<Of>;
}
