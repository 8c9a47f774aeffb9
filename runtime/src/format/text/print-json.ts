import { sortedEntries } from "../checked.ts";
import { isObject } from "../document.ts";

const LINE_WIDTH = 120;

/** An object that never shares a line. The comma that an item after it adds then changes no line of its contents. */
export class Block extends Map<string, unknown> {}

/** A long list of numbers that nobody edits, which fills its lines where another list takes one for each item. */
export class FilledList extends Array<number> {}

function fillLines(numbers: FilledList, indent: string): string {
  const lines =
    numbers.join(", ").match(new RegExp(`\\S.{0,${Math.max(30, LINE_WIDTH - indent.length - 4)}}(,|$)`, "g")) ?? [];
  return lines.length > 1
    ? `[\n${lines.map((line) => `${indent}  ${line}\n`).join("")}${indent}]`
    : `[${lines.join("")}]`;
}

/** A Map keeps its order, which an object does not for keys like "12". Plain objects are sorted. */
function entriesOf(value: unknown): [key: string | undefined, item: unknown][] | undefined {
  if (Array.isArray(value)) return value.map((item: unknown) => [undefined, item ?? null]);
  if (value instanceof Map) return [...(value as Map<string, unknown>)];
  return isObject(value) ? sortedEntries(value).filter(([, item]) => item !== undefined) : undefined;
}

function print(value: unknown, indent: string): string {
  // JSON.parse reads a number that is too large as infinite, which JSON.stringify would write as null.
  if (value === Infinity || value === -Infinity) return value > 0 ? "1e999" : "-1e999";
  if (value instanceof FilledList) return fillLines(value, indent);
  const entries = entriesOf(value);
  if (!entries) return JSON.stringify(value);
  const isList = Array.isArray(value);
  if (entries.length === 0) return isList ? "[]" : "{}";
  const inner = `${indent}  `;
  const items = entries.map(
    ([key, item]) => `${key === undefined ? "" : `${JSON.stringify(key)}: `}${print(item, inner)}`,
  );
  // Only plain values share a line, so that an edit changes one short line.
  const isPlain = (item: unknown) => typeof item !== "object" || item === null;
  if (
    !(value instanceof Block) &&
    entries.every(([, item]) => isPlain(item) || (!isList && Array.isArray(item) && item.every(isPlain)))
  ) {
    const line = isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
    if (indent.length + line.length <= LINE_WIDTH - 20 && !line.includes("\n")) return line;
  }
  const lines = `\n${inner}${items.join(`,\n${inner}`)}\n${indent}`;
  return isList ? `[${lines}]` : `{${lines}}`;
}

export function printJson(value: unknown): string {
  return `${print(value, "")}\n`;
}
