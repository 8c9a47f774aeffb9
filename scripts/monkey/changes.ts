import { isDeepStrictEqual } from "node:util";

type Json = Readonly<Record<string, unknown>>;

const entriesOf = (value: unknown) => new Map(typeof value === "object" && value ? Object.entries(value) : []);

function differingKeys(before: unknown, after: unknown): [key: string, before: unknown, after: unknown][] {
  const [old, fresh] = [entriesOf(before), entriesOf(after)];
  return [...new Set([...old.keys(), ...fresh.keys()])]
    .filter((key) => !isDeepStrictEqual(old.get(key), fresh.get(key)))
    .map((key) => [key, old.get(key), fresh.get(key)]);
}

function nodeChanges(before: unknown, after: unknown): string[] {
  if (before === undefined) return ["node added"];
  if (after === undefined) return ["node removed"];
  return differingKeys(before, after).flatMap(([key, old, fresh]) =>
    key === "nodes" ? differingKeys(old, fresh).flatMap(([, ...pair]) => nodeChanges(...pair)) : [`node ${key}`],
  );
}

/** The kinds of change between two documents, such as "node inputs", "parameters" or "layout positions". */
export function kindsOfChange(before: Json, after: Json): Set<string> {
  const kinds = differingKeys(before, after).flatMap(([key, old, fresh]) => {
    if (key === "root") return nodeChanges(old, fresh);
    return key === "layout" ? differingKeys(old, fresh).map(([part]) => `layout ${part}`) : [key];
  });
  return new Set(kinds);
}
