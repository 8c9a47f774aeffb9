/** What the user is told of some work: a notice in the editor, or lines in a terminal. */
export interface Report {
  readonly severity: "info" | "warning" | "error";
  readonly title: string;
  readonly lines: readonly string[];
}

export const counted = (count: number, noun: string, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;
