/** Enough for the settings that are tried or undone, while a long session of edits does not pile up results. */
const MOST_RESULTS = 32;

/** Keeps results under a key that can be written as JSON, for as long as their owner lives. */
export function remembered<Result>(): (owner: object, key: unknown, make: () => Result) => Result {
  const byOwner = new WeakMap<object, Map<string, Result>>();
  return (owner, key, make) => {
    const [results, text] = [byOwner.get(owner) ?? new Map<string, Result>(), JSON.stringify(key)];
    if (!results.has(text)) {
      if (results.size >= MOST_RESULTS) results.delete(results.keys().next().value!);
      byOwner.set(owner, results.set(text, make()));
    }
    return results.get(text)!;
  };
}
