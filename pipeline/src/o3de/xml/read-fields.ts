// Our field definitions say how to read O3DE's values, so a table need only list what is named or ordered otherwise.
import { clamp, type Field, type Fields, OTHER_MORPHS } from "@animgraph/runtime/authoring";
import { quote, type Tell } from "./remarks.ts";
import type { StoredObject } from "./stored-object.ts";

/** O3DE's name for a field, or a way to make its value. Undefined leaves our default. */
export type Rule = string | ((source: StoredObject, tell: Tell, field: Field) => unknown);

/** By our field's id. A field with no rule is read from O3DE's field of the same name, if there is one. */
export type Rules = Readonly<Record<string, Rule>>;

/** The enumerations whose order in O3DE is not that of our options, by O3DE's field. */
const ORDERS: Readonly<Record<string, readonly string[]>> = {
  syncMode: ["disabled", "event-track", "full-clip"],
  extractionMode: ["blend", "target", "source"],
  eventFilterMode: ["all-currently-active-motions", "most-active-motion-only", "none"],
};

function unreadable({ label }: Field, text: string, tell: Tell): undefined {
  tell(`${label} was ${quote(text)}, which means nothing here, so it has its default.`);
  return undefined;
}

/** O3DE stores a weight for each joint, and never uses it. Its masks let no morph through. */
export function maskOf(joints: readonly StoredObject[]): Record<string, number> | undefined {
  const names = joints.map((joint) => joint.get("value1")?.value ?? joint.value);
  return names.length > 0 ? { ...Object.fromEntries(names.map((name) => [name, 1])), [OTHER_MORPHS]: 0 } : undefined;
}

function inRange(field: Field, number: number, tell: Tell): number {
  if (field.kind !== "number") return number;
  const held = clamp(number, field.min ?? -Infinity, field.max ?? Infinity);
  if (held !== number) tell(`${field.label} was ${number}, which is out of range here, and is now ${held}.`);
  return held;
}

function valueOf(field: Field, stored: StoredObject, name: string, tell: Tell): unknown {
  const text = stored.value;
  const numbers = (text.match(/\S+/g) ?? []).map(Number);
  const areNumbers = (count: number) => numbers.length === count && numbers.every(Number.isFinite);
  switch (field.kind) {
    case "boolean":
      return text === "true" || (areNumbers(1) && numbers[0] !== 0);
    case "either":
      return valueOf(field.options[0]!, stored, name, tell);
    case "number":
      if (text === "true" || text === "false") return Number(text === "true");
      return areNumbers(1) ? inRange(field, Number(text), tell) : unreadable(field, text, tell);
    case "vector":
      return areNumbers(field.default.length) ? numbers : unreadable(field, text, tell);
    case "choice":
      return (ORDERS[name] ?? Object.keys(field.options))[Number(text)] ?? unreadable(field, text, tell);
    case "text":
    case "reference":
      if (stored.number("value2") !== 0)
        tell(`${field.label} named a joint of the character that this one is attached to. It now names its own.`);
      return stored.get("value1")?.value ?? text;
    case "mask":
      return maskOf(stored.items);
    case "list":
      return stored.items.map((item) => valueOf(field.item, item, name, tell));
    default:
      return unreadable(field, text, tell);
  }
}

export function readField(source: StoredObject, name: string, field: Field, tell: Tell): unknown {
  const stored = source.get(name);
  return stored && valueOf(field, stored, name, tell);
}

/** The values of our fields that an object of O3DE's gives. */
export function readFields(fields: Fields, source: StoredObject, rules: Rules, tell: Tell): Record<string, unknown> {
  const values = Object.entries(fields).map(([id, field]) => {
    const rule = rules[id] ?? id;
    return [id, typeof rule === "string" ? readField(source, rule, field, tell) : rule(source, tell, field)] as const;
  });
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** For a field whose default in O3DE is not ours. */
export function orElse(name: string, theirDefault: unknown): Rule {
  return (source, tell, field) => readField(source, name, field, tell) ?? theirDefault;
}
