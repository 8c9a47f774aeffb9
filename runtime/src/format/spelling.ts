// An accent may be one character with its letter, or follow it as another. People cannot see which, so every name is
// composed (Unicode NFC) as it comes in: here for documents and calls, and in `gltf/` for models.
import { type DocumentPath, quote } from "./diagnostics.ts";

/** Far beyond what the limit on levels needs, and far below what would overflow the stack. */
export const DEEPEST_NESTING = 256;

/** Whether the text at this place of a document names a file. */
export function isFilePlace(place: DocumentPath): boolean {
  if (place.length === 1) return place[0] === "character" || place[0] === "packedClips" || place[0] === "$schema";
  if (place[0] === "clips") return place.length === 3 && place[2] === "file";
  return place.at(-2) === "attributes" && place.at(-1) === "animGraph";
}

function isPayload(place: DocumentPath): boolean {
  return place.at(-1) === "payload" && (typeof place.at(-2) === "number" || place.at(-2) === "attributes");
}

/**
 * A document with its names composed, or the same object if they all are. Payloads belong to the game, and a server
 * finds a file only by its exact name, so both stay as they are. Of two keys that become one, the last is kept.
 */
export function composeNames<Value>(document: Value, onClash: (message: string, path: DocumentPath) => void): Value {
  const place: (string | number)[] = [];
  function composeAt(key: string | number, value: unknown): unknown {
    place.push(key);
    const composed = isPayload(place) || place.length > DEEPEST_NESTING ? value : compose(value);
    place.pop();
    return composed;
  }
  function compose(value: unknown): unknown {
    if (typeof value === "string") return isFilePlace(place) ? value : value.normalize();
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      const items = value.map((item, index) => composeAt(index, item));
      return items.every((item, index) => Object.is(item, value[index])) ? value : items;
    }
    let changed = false;
    const entries = new Map<string, unknown>();
    for (const [key, item] of Object.entries(value)) {
      const name = key.normalize();
      if (entries.has(name)) {
        const clash = `Two keys read ${quote(name)}, and differ only in how their accents are composed.`;
        onClash(`${clash} Rename or remove one.`, [...place, name]);
      }
      const composed = composeAt(name, item);
      changed ||= name !== key || !Object.is(composed, item);
      entries.set(name, composed);
    }
    return changed ? Object.fromEntries(entries) : value;
  }
  return compose(document) as Value;
}

/** Looks up a name that a caller gives. One that is composed already costs nothing more. */
export function byName<Value>(map: ReadonlyMap<string, Value>, name: string): Value | undefined {
  return map.get(name) ?? map.get(String(name).normalize());
}
