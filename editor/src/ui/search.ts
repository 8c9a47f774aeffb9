/** Whether every word of a query occurs in the text, in any case and order. */
export function matches(text: string, query: string): boolean {
  const lowerText = text.normalize().toLowerCase();
  return query
    .normalize()
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lowerText.includes(word));
}
