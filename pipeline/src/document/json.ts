/** An object from a file. Its keys are the user's, so `constructor` and `__proto__` must stay ordinary names. */
export type JsonObject = Readonly<Record<string, unknown>>;

const EMPTY: JsonObject = Object.freeze({});

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is an object, else an empty one: a file may hold anything anywhere. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY;
}

export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function getKey(object: unknown, key: string): unknown {
  return isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;
}

/** A copy with one key set, or removed when the value is undefined. The same object if nothing changes. */
export function withKey(object: unknown, key: string, value: unknown): JsonObject {
  const base = asObject(object);
  if (sameJson(getKey(base, key), value)) return base;
  if (value !== undefined) return { ...base, [key]: value };
  return Object.fromEntries(Object.entries(base).filter(([each]) => each !== key));
}

/** Like `withKey`, for a key of an inner object. An inner object that ends up empty is removed. */
export function withInnerKey(object: unknown, outer: string, inner: string, value: unknown): JsonObject {
  const changed = withKey(getKey(object, outer), inner, value);
  return withKey(object, outer, Object.keys(changed).length > 0 ? changed : undefined);
}

export function withRenamedKey(object: unknown, from: string, to: string): JsonObject {
  return Object.fromEntries(Object.entries(asObject(object)).map(([key, value]) => [key === from ? to : key, value]));
}

export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameJson(a[key], getKey(b, key)));
}

export function pickKeys(table: unknown, keys: Iterable<unknown>): JsonObject {
  const wanted = new Set(keys);
  return Object.fromEntries(Object.entries(asObject(table)).filter(([key]) => wanted.has(key)));
}
