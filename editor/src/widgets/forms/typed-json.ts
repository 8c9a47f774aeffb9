/** With a graph's own levels around it, this stays within what a file may nest. */
const MOST_LEVELS = 100;

function check(value: unknown, level: number) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new SyntaxError("A number in it is too large.");
  if (typeof value !== "object" || value === null) return;
  if (level > MOST_LEVELS) throw new SyntaxError(`It nests more than ${MOST_LEVELS} levels deep.`);
  for (const item of Object.values(value)) check(item, level + 1);
}

/** Throws a `SyntaxError` for what is not JSON, or would not come back from a file as it went in. */
export function readTypedJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  check(value, 1);
  return value;
}
