const MOST_NAMED = 3;

/** Some paths as part of a sentence. */
export function describeFiles(paths: readonly string[]): string {
  const others = paths.length - MOST_NAMED;
  return new Intl.ListFormat("en-GB").format(others > 0 ? [...paths.slice(0, MOST_NAMED), `${others} more`] : paths);
}
