/** Counts by heading and name. */
export class Tally {
  private readonly headings = new Map<string, Map<string, number>>();

  count(heading: string, name: string, amount = 1): void {
    const counts = this.headings.get(heading) ?? new Map<string, number>();
    this.headings.set(heading, counts.set(name, (counts.get(name) ?? 0) + amount));
  }

  toString(): string {
    const paragraphs = [...this.headings].map(([heading, counts]) => {
      const sorted = [...counts].sort(([, a], [, b]) => b - a);
      const total = sorted.reduce((sum, [, count]) => sum + count, 0);
      return `${heading}: ${total}\n  ${sorted.map(([name, count]) => `${name} ${count}`).join(", ")}`;
    });
    return paragraphs.join("\n");
  }
}
