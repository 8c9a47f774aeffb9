import { type DocumentPath, quote } from "../diagnostics.ts";
import { isObject, own } from "../document.ts";
import { maskWeights } from "../document-fields.ts";
import { type Field, type Fields, type NumberField, type Values, variantFields } from "../fields/fields.ts";
import { limits } from "../limits.ts";
import type { Report } from "../report.ts";

/** Whether a value has the JSON type that a field takes. */
export function suits(field: Field, value: unknown): boolean {
  switch (field.kind) {
    case "number":
    case "boolean":
      return typeof value === field.kind;
    case "choice":
    case "text":
    case "reference":
      return typeof value === "string";
    case "vector":
    case "list":
      return Array.isArray(value);
    case "record":
    case "map":
    case "variant":
      return isObject(value);
    case "mask":
      return typeof value === "string" || isObject(value);
    case "either":
      return field.options.some((option) => suits(option, value));
    case "json":
      return true;
  }
}

function describeRange({ min, max, integer }: NumberField): string {
  const noun = integer ? "a whole number" : "a number";
  if (min !== undefined && max !== undefined) return `${noun} from ${min} to ${max}`;
  if (min !== undefined) return `${noun} of at least ${min}`;
  return max === undefined ? noun : `${noun} of at most ${max}`;
}

function describe(field: Field): string {
  switch (field.kind) {
    case "number":
      return describeRange(field);
    case "boolean":
      return "true or false";
    case "choice":
      return Object.keys(field.options).map(quote).join(" or ");
    case "text":
      return "text in quotes";
    case "reference":
      return `the name of a ${field.to}`;
    case "vector":
      return `a list of ${field.default.length} numbers`;
    case "mask":
      return "joint names with weights, or the name of a mask";
    case "list":
      return "a list, [ … ]";
    case "record":
      return `an object with the keys ${Object.keys(field.fields).join(", ")}`;
    case "map":
      return "an object, { … }";
    case "either":
      return field.options.map(describe).join(", or ");
    case "variant":
      return 'an object with a "type"';
    case "json":
      return "any value";
  }
}

/** A field with an empty label goes by its key. */
export function labelOf({ label }: { readonly label: string }, path: DocumentPath): string {
  return label || quote(path.findLast((key) => typeof key === "string"));
}

function inRange(field: NumberField, value: number): boolean {
  const { min = -Infinity, max = Infinity } = field;
  return (field.integer ? Number.isInteger(value) : Number.isFinite(value)) && value >= min && value <= max;
}

/** Checks a value. Whatever is wrong in it is reported and replaced by its default, so the result is always usable. */
export function readField(field: Field, value: unknown, path: DocumentPath, report: Report): unknown {
  const reject = () => {
    report.error("invalid-value", path, `${labelOf(field, path)} cannot be ${quote(value)}. Use ${describe(field)}.`);
    return field.default;
  };
  if (!suits(field, value)) return reject();
  switch (field.kind) {
    case "number":
      return inRange(field, value as number) ? value : reject();
    case "choice":
      if (Object.hasOwn(field.options, value as string)) return value;
      report.unknown(
        "invalid-value",
        path,
        `${labelOf(field, path)} has no choice`,
        value as string,
        Object.keys(field.options),
      );
      return field.default;
    case "vector": {
      const list = value as unknown[];
      return list.length === field.default.length && list.every(Number.isFinite) ? list : reject();
    }
    case "mask":
      return typeof value === "string" ? value : readField(maskWeights, value, path, report);
    case "list":
      if ((value as unknown[]).length > limits.listItems && !field.isUnlimited) {
        const most = limits.listItems.toLocaleString("en");
        report.error(
          "limit-exceeded",
          path,
          `${labelOf(field, path)} is past the limit of ${most} items. Remove some.`,
        );
        return field.default;
      }
      return Array.from(value as unknown[], (item, index) => readField(field.item, item, [...path, index], report));
    case "record":
      return readFields(field.fields, value as object, path, report, field.label);
    case "map":
      return Object.fromEntries(
        Object.entries(value as object)
          .filter(([, item]) => item !== undefined)
          .map(([key, item]) => [key, readField(field.item, item, [...path, key], report)]),
      );
    case "either":
      return readField(field.options.find((option) => suits(option, value))!, value, path, report);
    case "variant": {
      const { type } = value as { type?: unknown };
      const fields = variantFields(field, type);
      if (fields)
        return readFields(fields, value as object, path, report, `A ${type as string} ${field.label.toLowerCase()}`);
      const lack = `There is no ${field.label.toLowerCase()} type`;
      report.unknown(
        "unknown-type",
        [...path, "type"],
        lack,
        typeof type === "string" ? type : "",
        Object.keys(field.options),
      );
      return undefined;
    }
    default:
      return value;
  }
}

/** Checks an object's keys and values. `owner` names the object in messages. */
export function readFields<Of extends Fields>(
  fields: Of,
  object: object,
  path: DocumentPath,
  report: Report,
  owner: string,
): Values<Of> {
  for (const key of Object.keys(object)) {
    if (!Object.hasOwn(fields, key)) {
      report.unknown("unknown-key", [...path, key], `${owner} has no key`, key, Object.keys(fields));
    }
  }
  // A copy has all its keys from the start, which is much quicker than adding them one by one.
  const values: Record<string, unknown> = { ...fields };
  for (const key of Object.keys(fields)) {
    const field = fields[key]!;
    const value = own(object as Record<string, unknown>, key);
    if (value === undefined && field.required)
      report.error(
        "missing-key",
        path,
        `${owner} needs the key "${key}". Add it${field.help ? `: ${field.help}` : "."}`,
      );
    values[key] = value === undefined ? field.default : readField(field, value, [...path, key], report);
  }
  return values as Values<Of>;
}
