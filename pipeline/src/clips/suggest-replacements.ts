// Guesses a clip set's cells from names. Packs mark a weapon's or a stance's clips with a word: Rifle_Idle, Rifle_Walk.
import { likeness, significantWords } from "./name-likeness.ts";

const DIRECTION = /^(left|right|back|up|down)$/;
const MOST_SIMILAR = 5;

/** `2H` and `two-handed` are one word, and the same one. */
function wordsOf(name: string): string[] {
  const spelled = name
    .replace(/(?<![a-z\d])1h(?![a-z])|one[ _-]?hand(ed)?/gi, " onehanded ")
    .replace(/(?<![a-z\d])2h(?![a-z])|two[ _-]?hand(ed)?/gi, " twohanded ");
  return [...new Set(significantWords(spelled))];
}

const lacking = (words: readonly string[], others: readonly string[]) => words.filter((word) => !others.includes(word));

/** The words that most of some clips have in their names, such as the weapon that the graph was made for. */
function commonWords(clips: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const word of clips.flatMap(wordsOf)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].flatMap(([word, count]) => (count > Math.max(1, clips.length / 2) ? word : []));
}

export interface ClipSetColumn {
  readonly name: string;
  /** The cells that are filled. */
  readonly replacements: ReadonlyMap<string, string>;
}

/**
 * For each of `clips` that a set leaves alone, the one candidate that names the same action with the set's mark. The
 * marks are the words of the set's name, and those that its replacements add. A clip with two such candidates gets none.
 */
export function suggestReplacements(
  { name, replacements }: ClipSetColumn,
  clips: readonly string[],
  candidates: readonly string[],
): Map<string, string> {
  const pairs = [...replacements].map(([clip, replacement]) => [wordsOf(clip), wordsOf(replacement)] as const);
  // A pair that shares no word, such as Jump and Roll, says nothing of how names are marked.
  const alike = pairs.filter(([from, to]) => lacking(to, from).length < to.length);
  const marks = [...wordsOf(name), ...alike.flatMap(([from, to]) => lacking(to, from))];
  const formerMarks = [...commonWords(clips), ...alike.flatMap(([from, to]) => lacking(from, to))];
  const marked = candidates
    .map((id) => ({ id, words: wordsOf(id) }))
    .filter(({ words }) => words.some((word) => marks.includes(word)));

  /** Above 0 if the candidate fits, and higher the better. */
  function fit(own: readonly string[], theirs: readonly string[]): number {
    const [added, dropped] = [lacking(theirs, own), lacking(own, theirs)];
    const [extra, missing] = [lacking(added, marks), lacking(dropped, formerMarks)];
    const shared = lacking(own, dropped);
    const isSameAction =
      lacking(shared, [...marks, ...formerMarks]).length > 0 &&
      (missing.length === 0 || (extra.length === 0 && missing.length < shared.length)) &&
      ![...extra, ...missing].some((word) => DIRECTION.test(word));
    const markCount = added.length - extra.length;
    return isSameAction && markCount > 0 ? markCount + 1 / (1 + extra.length + missing.length) : 0;
  }

  const open = clips.filter((clip) => !replacements.has(clip));
  return new Map(
    open.flatMap((clip) => {
      const own = wordsOf(clip);
      const scored = marked.map(({ id, words }) => ({ id, score: fit(own, words) })).filter(({ score }) => score > 0);
      const [best, second] = scored.sort((a, b) => b.score - a.score);
      return best && best.score !== second?.score ? [[clip, best.id] as const] : [];
    }),
  );
}

/** The few candidates whose names are most like a clip's, the likest first. */
export function similarClips(clip: string, candidates: readonly string[]): string[] {
  const own = wordsOf(clip);
  return candidates
    .map((id) => ({ id, score: id === clip ? 0 : likeness(own, wordsOf(id)) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_SIMILAR)
    .map(({ id }) => id);
}
