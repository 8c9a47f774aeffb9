import type { Dice } from "../dice.ts";
import { EXTREMES } from "./numbers.ts";

type Holder = Record<string, unknown>;

export const ODD_TEXTS = [
  ["", " ", ".", "/", "..", "a.b", "a/b", "12", "-1", "#0", "\0", "\ud800", "e\u0301", "😀", "<b>", "*/", "%"],
  ["__proto__", "constructor", "toString", "length", "hasOwnProperty", "x".repeat(5000)],
].flat();

const ODD_JSON = ["null", "true", "false", "[]", "{}", "[null]", "[[]]", "[{}]", "1e999", "-1e999", "-0", "0.5"].concat(
  // Objects that pass for something else, or that cannot be made into text.
  ['{"length":1e9}', '{"toString":1,"valueOf":1}', '[{"toString":1,"valueOf":1}]', '{"__proto__":{"type":1}}'],
  `${"[".repeat(200)}${"]".repeat(200)}`,
);

function put(holder: Holder, key: string, value: unknown): void {
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

function placesIn(value: unknown, places: [Holder, string][] = []): [Holder, string][] {
  if (typeof value !== "object" || value === null) return places;
  // Long rows of numbers would draw nearly every mutation.
  for (const key of Object.keys(value).slice(0, Array.isArray(value) ? 12 : undefined)) {
    places.push([value as Holder, key]);
    placesIn((value as Holder)[key], places);
  }
  return places;
}

/** A copy with a few changes. Most keep a value's type, or take one from elsewhere in it, to get past the first checks. */
export function mutateJson(dice: Dice, original: unknown): unknown {
  const root = structuredClone(original);
  const places = placesIn(root);
  for (let left = places.length > 0 ? dice.pick([1, 1, 1, 2, 3, 8]) : 0; left > 0; left--) {
    const [holder, key] = dice.pick(places);
    const value = holder[key];
    const borrow = (suits: (place: [Holder, string]) => boolean) => {
      const [other, otherKey] = dice.pick([[holder, key] as [Holder, string], ...places.filter(suits)]);
      return structuredClone(other[otherKey] ?? null);
    };
    const alike = () => {
      if (typeof value === "boolean") return !value;
      if (typeof value === "number") return dice.pick(dice.chance(0.5) ? EXTREMES : [value + 1, value - 1, value / 2]);
      if (typeof value === "string" && dice.chance(0.4)) return dice.pick(ODD_TEXTS);
      return borrow(([other, otherKey]) => typeof other[otherKey] === typeof value);
    };
    const remove = () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key]);
    const copy = () => {
      if (Array.isArray(holder)) holder.push(structuredClone(value ?? null));
      else put(holder, dice.chance(0.5) ? dice.pick(ODD_TEXTS) : dice.pick(places)[1], structuredClone(value ?? null));
    };
    const setTo = (make: () => unknown) => () => put(holder, key, make());
    dice.either<unknown>(
      setTo(alike),
      setTo(alike),
      setTo(() => borrow(([, otherKey]) => otherKey === key)),
      setTo(() => borrow(() => true)),
      setTo(() => JSON.parse(dice.pick(ODD_JSON))),
      remove,
      copy,
    );
  }
  return root;
}

/** A copy with flipped, dropped, repeated or inserted bytes, or one that is cut short. */
export function mutateBytes(
  dice: Dice,
  original: Uint8Array,
  tokens: readonly string[] = ODD_TEXTS,
): Uint8Array<ArrayBuffer> {
  let bytes = Buffer.from(original);
  for (let left = dice.pick([1, 1, 1, 2, 6]); left > 0; left--) {
    // Headers are short, and would otherwise never be hit.
    const at = dice.below(dice.chance(0.1) ? Math.min(24, bytes.length) : bytes.length);
    const splice = (dropped: number, added: Uint8Array) =>
      Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + dropped)]);
    const span = 1 + dice.below(dice.pick([2, 16, 400]));
    bytes = dice.either(
      () => splice(1, Uint8Array.of((bytes[at] ?? 0) ^ (1 << dice.below(8)))),
      () => splice(1, Uint8Array.of((bytes[at] ?? 0) ^ 1)),
      () => splice(4, Uint8Array.from(dice.list(4, 4, () => dice.pick([0, 0x7f, 0x80, 0xff])))),
      () => splice(dice.chance(0.2) ? bytes.length : span, Uint8Array.of()),
      () => splice(0, bytes.subarray(at, at + span)),
      () => splice(dice.below(2), Buffer.from(dice.pick(tokens))),
    );
  }
  return new Uint8Array(bytes);
}

const JSON_TOKENS = [...'{}[],:"\\\n\t-e0'.split(""), "/*", "/**/", "//", "\\u", "\\ud800", "\uFEFF", "9e999", "NaN"];

/** The bytes of a JSON file after damage as text: to its tokens, its bytes or its encoding. */
export function mutateJsonText(dice: Dice, text: string): Uint8Array<ArrayBuffer> {
  const tokens = text.split(/("[^"]*"|-?[\d.]+|[{}[\],:])/).filter((token) => token !== "");
  const at = dice.below(tokens.length);
  const edited = dice.either(
    () => tokens.with(at, dice.pick(tokens)),
    () => tokens.with(at, dice.pick(dice.pick([JSON_TOKENS, ODD_JSON]))),
    () => tokens.toSpliced(at, 0, dice.pick(["/* a */", "// a\n", ",", "\r\n", "[".repeat(100_000)])),
  );
  const isEdited = dice.chance(0.6);
  const bytes = Buffer.from(
    `${dice.chance(0.1) ? "\uFEFF" : ""}${isEdited ? edited.join("") : text}`,
    dice.chance(0.1) ? "utf16le" : "utf8",
  );
  return isEdited ? new Uint8Array(bytes) : mutateBytes(dice, bytes, JSON_TOKENS);
}

/** Changes a few of a state's numbers in place. */
export function mutateNumbers(dice: Dice, numbers: Float64Array): void {
  for (let left = dice.pick([1, 1, 2, 8]); left > 0; left--) {
    const at = dice.below(numbers.length);
    const near = [numbers[at]! + 1, numbers[at]! - 1, 0.5, dice.pick([...numbers]), NaN, Infinity];
    numbers[at] = dice.pick(dice.chance(0.4) ? EXTREMES : near);
  }
}

/** A text file with a few numbers changed, or lines dropped, repeated or moved. Most such files still parse. */
export function mutateLines(dice: Dice, original: Uint8Array): Uint8Array<ArrayBuffer> {
  const number = /-?\d[\d.]*/g;
  const text = new TextDecoder().decode(original);
  const [lines, numbers] = [text.split("\n"), text.match(number) ?? []];
  const otherNumber = () => String(dice.pick<number | string>(dice.chance(0.5) ? EXTREMES : numbers));
  for (let left = dice.pick([1, 1, 2, 6]); left > 0; left--) {
    const at = dice.below(lines.length);
    const renumber = () => (lines[at] = lines[at]!.replace(number, (own) => (dice.chance(0.5) ? otherNumber() : own)));
    dice.either<unknown>(
      renumber,
      renumber,
      renumber,
      () => lines.splice(at, 1),
      () => lines.splice(at, dice.below(2), dice.pick(lines)),
    );
  }
  return new TextEncoder().encode(lines.join("\n"));
}
