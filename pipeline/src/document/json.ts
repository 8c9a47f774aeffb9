import { asObject, type JsonObject } from "@animgraph/runtime/authoring";

export {
  asList,
  asObject,
  getKey,
  isObject,
  type JsonObject,
  sameJson,
  withInnerKey,
  withKey,
} from "@animgraph/runtime/authoring";

export function withRenamedKey(object: unknown, from: string, to: string): JsonObject {
  return Object.fromEntries(Object.entries(asObject(object)).map(([key, value]) => [key === from ? to : key, value]));
}

export function pickKeys(table: unknown, keys: Iterable<unknown>): JsonObject {
  const wanted = new Set(keys);
  return Object.fromEntries(Object.entries(asObject(table)).filter(([key]) => wanted.has(key)));
}
