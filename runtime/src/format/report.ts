import type { ReviewedMachine } from "./checked.ts";
import { type Diagnostic, type DiagnosticCode, type DocumentPath, quote } from "./diagnostics.ts";
import { adviseName } from "./nearest-name.ts";

/** Searching for a near name costs a pass over all valid ones, so a file full of mistakes gets only this many. */
const MOST_SUGGESTIONS = 100;

/** Collects every problem of a document, so that all are reported at once. */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  /** The places of errors, and all that lead to them. */
  private readonly faulty = new Set<string>();
  private suggestionsLeft = MOST_SUGGESTIONS;
  /** Gives only warnings. It is handed in, so that a game which shows none need not bundle it. */
  readonly reviewMachine: ((machine: ReviewedMachine, report: Report) => void) | undefined;

  constructor(reviewMachine?: Report["reviewMachine"]) {
    this.reviewMachine = reviewMachine;
  }

  error(code: DiagnosticCode, path: DocumentPath, message: string): void {
    this.add({ severity: "error", code, path, message });
  }

  hasErrorIn(path: DocumentPath): boolean {
    return this.faulty.size > 0 && this.faulty.has(JSON.stringify(path));
  }

  warn(code: DiagnosticCode, path: DocumentPath, message: string): void {
    this.diagnostics.push({ severity: "warning", code, path, message });
  }

  /** Reports a name that is not among the valid ones. `lack` reads as "The character has no joint". */
  unknown(
    code: DiagnosticCode,
    path: DocumentPath,
    lack: string,
    name: string,
    valid: Iterable<string>,
    more = "",
  ): void {
    const { advice, ...suggestion } =
      this.suggestionsLeft-- > 0 ? adviseName(name, valid) : { advice: "Check its spelling." };
    this.add({ severity: "error", code, path, message: `${lack} ${quote(name)}. ${advice}${more}`, ...suggestion });
  }

  private add(error: Diagnostic): void {
    this.diagnostics.push(error);
    for (let depth = error.path.length; depth > 0 && !this.hasErrorIn(error.path.slice(0, depth)); depth--) {
      this.faulty.add(JSON.stringify(error.path.slice(0, depth)));
    }
  }
}
