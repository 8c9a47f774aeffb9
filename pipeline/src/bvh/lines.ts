export interface Line {
  /** Counted from 1. */
  readonly number: number;
  readonly text: string;
}

const LONGEST_QUOTE = 40;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** Keeps sums of lengths within what a 32-bit float holds. */
const LARGEST_NUMBER = 1e15;

/** The lines that are not blank, trimmed. */
export function linesOf(text: string): Line[] {
  return text.split(/\r\n?|\n/).flatMap((line, at) => (line.trim() ? { number: at + 1, text: line.trim() } : []));
}

export function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export function quote(text: string): string {
  return `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;
}

export function refuseLine(line: Line, fault: string, fix = "Correct it, or export the file again."): never {
  throw new Error(`Line ${line.number} ${fault}. ${fix}`);
}

export function readNumber(word: string, line: Line): number {
  if (!NUMBER.test(word)) {
    const fix = word.includes(",") ? "Write decimals with a point, and put spaces between numbers." : undefined;
    refuseLine(line, `has ${quote(word)} in place of a number`, fix);
  }
  if (Math.abs(Number(word)) > LARGEST_NUMBER) refuseLine(line, `has ${quote(word)}, which is too large`);
  return Number(word);
}
