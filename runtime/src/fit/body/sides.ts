/** A side of the body, as the character sees it. */
export type Side = "left" | "right";

/** A name's words and what lies between them, split at separators, digits and changes of case. */
const PIECES = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^A-Za-z]+/g;

const SIDE_WORDS = [
  ["left", "right"],
  ["l", "r"],
  ["lf", "rt"],
] as const;

function inCaseOf(sample: string, word: string): string {
  if (sample === sample.toLowerCase()) return word;
  return sample === sample.toUpperCase() ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1);
}

/** A name's words and numbers, in lower case: `left`, `arm` and `2` for `LeftArm_2`. */
export function nameWords(name: string): string[] {
  return (name.match(PIECES) ?? []).flatMap((piece) => piece.toLowerCase().match(/\d+|[\p{L}\p{M}]+/gu) ?? []);
}

/** The side that a word in lower case names, if any. */
export function sideOfWord(word: string): Side | undefined {
  if (SIDE_WORDS.some(([left]) => word === left)) return "left";
  return SIDE_WORDS.some(([, right]) => word === right) ? "right" : undefined;
}

/** Each way to read a name as one of a side, with the name that the other side would have. The likeliest is first. */
export function readSides(name: string): { side: Side; opposite: string }[] {
  const pieces: string[] = name.match(PIECES) ?? [];
  const byWord = SIDE_WORDS.flatMap(([left, right]) =>
    pieces.flatMap((piece, index) => {
      const word = piece.toLowerCase();
      if (word !== left && word !== right) return [];
      const opposite = pieces.with(index, inCaseOf(piece, word === left ? right : left)).join("");
      return [{ side: word === left ? ("left" as const) : ("right" as const), opposite }];
    }),
  );
  // Nothing marks the word's end in `leftfoot`, or in motion capture's `lfemur`.
  const joined = (/left|right/i.exec(name) ?? /^[lr]/i.exec(name))?.[0];
  if (joined === undefined) return byWord;
  const side = /^l/i.test(joined) ? "left" : "right";
  const other = (side === "left" ? "right" : "left").slice(0, joined.length === 1 ? 1 : undefined);
  return [...byWord, { side, opposite: name.replace(joined, inCaseOf(joined, other)) }];
}

/** Two joints, or two events, that swap when a pose is mirrored. */
export type MirrorPair = readonly [string, string];

/** The names that differ only by side, as left and right. Each is in one pair at most, those `known` included. */
export function pairBySide(names: Iterable<string>, known: readonly MirrorPair[] = []): MirrorPair[] {
  const free = new Set(names);
  for (const name of known.flat()) free.delete(name);
  const pairs: MirrorPair[] = [];
  for (const name of free) {
    const found = readSides(name).find(({ side, opposite }) => side === "left" && free.has(opposite));
    if (!found) continue;
    pairs.push([name, found.opposite]);
    free.delete(name);
    free.delete(found.opposite);
  }
  return pairs;
}
