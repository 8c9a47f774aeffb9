// Reads and changes a document that has not been checked. Nothing is changed in place.
import { isObject } from "./document.ts";

/** An object from a file. Its keys are the user's, so `constructor` and `__proto__` must stay ordinary names. */
export type JsonObject = Readonly<Record<string, unknown>>;

const EMPTY: JsonObject = Object.freeze({});

/** The value if it is an object, else an empty one: a file may hold anything anywhere. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY;
}

/** The value if it is a list, else an empty one. */
export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** An object's own value under a key. Undefined for anything but an object. */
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

/** Whether two values are equal at every depth, whatever the order of their keys. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameJson(a[key], getKey(b, key)));
}

/** Gives out names as `freeName` does, and takes each one that it gives. */
export function freeNames(taken: Iterable<string>): (wanted: string) => string {
  const names = new Set(taken);
  const lastNumbers = new Map<string, number>();
  return (wanted) => {
    const stem = wanted.normalize();
    let [name, number] = [stem, lastNumbers.get(stem) ?? 1];
    while (names.has(name)) name = `${stem} ${++number}`;
    lastNumbers.set(stem, number);
    names.add(name);
    return name;
  };
}

/** The wanted name if it is free, else that name with the lowest free number after it. */
export function freeName(wanted: string, taken: Iterable<string>): string {
  return freeNames(taken)(wanted);
}
