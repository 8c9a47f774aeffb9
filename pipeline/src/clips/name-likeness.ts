import { nameWords, sideOfWord } from "@animgraph/runtime/fit";

/** Words that exporters and packs add to every name. */
const FILLER = /^(loop|cycle|anim|animation|motion|armature|rig|mixamo|com|fbx|glb)$/;
const DIRECTION = /^(left|right|forward|back|up|down)$/;
const SYNONYMS = new Map([
  ["fwd", "forward"],
  ["forwards", "forward"],
  ["bwd", "back"],
  ["backward", "back"],
  ["backwards", "back"],
]);
const SHORTEST_PART = 3;

/** `running` is `run`, and `dancing` meets `dance` at `danc`. */
function stemOf(word: string): string {
  const stem = word.replace(/(?<=.{3})(?:(?<=([bdgmnpt]))\1)?ing$|(?<=.{3})e$/, "");
  return sideOfWord(word) ?? SYNONYMS.get(word) ?? stem;
}

/** A name as it is compared. */
export function significantWords(name: string): string[] {
  return nameWords(name)
    .filter((word) => !FILLER.test(word))
    .map((word) => stemOf(word.replace(/^0+(?=\d)/, "")));
}

/** O3DE writes its ids in lower case, which runs the words of `ChickenIdle` together. */
function holds(word: string, part: string): boolean {
  return (
    word === part ||
    (part.length >= SHORTEST_PART &&
      word.length - part.length >= SHORTEST_PART &&
      (word.startsWith(part) || word.endsWith(part)))
  );
}

/** From 0 to 1: the share of two names' letters that lie in words they have in common. */
export function likeness(ours: readonly string[], theirs: readonly string[]): number {
  const [one, other] = [ours.join(""), theirs.join("")];
  if (one === other) return one === "" ? 0 : 1;
  const [ourWays, theirWays] = [ours, theirs].map((words) => words.filter((word) => DIRECTION.test(word)).join());
  if (ourWays && theirWays && ourWays !== theirWays) return 0;
  const shared = [...new Set(theirs)].filter((part) => ours.some((word) => holds(word, part)));
  // A direction or a number alone says nothing of what is done.
  if (shared.every((word) => DIRECTION.test(word) || /^\d/.test(word))) return 0;
  return (2 * shared.join("").length) / (one.length + other.length + 1);
}
