/** What a search looks at. */
export interface Searchable {
  readonly name: string;
  /** Other terms for it. */
  readonly keywords?: readonly string[] | undefined;
  /** Any other text, such as its help. A match here ranks last. */
  readonly details?: string | undefined;
}

const fold = (text: string) => text.normalize().toLowerCase();

/** So that "blendspace" finds Blend Space, and "idle loop" finds Idle_Loop. */
const joinWords = (text: string) => fold(text).replaceAll(/[\s_-]+/g, "");

/** Whether every word of a query occurs in the text, in any case and order. */
function matches(text: string, query: string): boolean {
  const folded = fold(text);
  return fold(query)
    .split(/\s+/)
    .every((word) => folded.includes(word));
}

/** Lower is better, and -1 is no match. An empty query matches everything alike. */
function rankOf({ name, keywords = [], details = "" }: Searchable, query: string): number {
  const [typed, joined] = [query.trim(), joinWords(query)];
  if (typed === "") return 0;
  // Nothing is left of a query such as "_", and every text would start with that.
  const wanted = joined || typed;
  const holds = (text: string) => matches(text, typed) || joinWords(text).includes(wanted);
  return [
    name === typed,
    joinWords(name) === wanted,
    joinWords(name).startsWith(wanted),
    keywords.some((keyword) => joinWords(keyword) === wanted),
    holds(name),
    keywords.some(holds),
    matches([name, ...keywords, details].join(" "), typed),
  ].indexOf(true);
}

/** The items that match: by their whole name first, then by its start, then by the rest. Ties keep their order. */
export function search<Item>(items: readonly Item[], query: string, describe: (item: Item) => Searchable): Item[] {
  return items
    .map((item) => ({ item, rank: rankOf(describe(item), query) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
