import { AnimGraphError, type Diagnostic, describeDiagnostic, isError } from "../../format/diagnostics.ts";

/** What a file is to the graph that needs it. */
export type FileRole = "graph" | "character" | "clips" | "buffer";

/** A file could not be fetched, or has errors. Each line of the message starts with the file's name. */
export class LoadError extends AnimGraphError {
  /** The file's URL, or its path if the graph was named by one. */
  readonly file: string;
  readonly role: FileRole;
  /** The HTTP status, if a server refused the file. */
  readonly status: number | undefined;

  /** @internal */
  constructor(file: string, role: FileRole, diagnostics: readonly Diagnostic[], cause?: unknown) {
    super(diagnostics);
    this.message = diagnostics
      .filter(isError)
      .map((each) => `${file}: ${describeDiagnostic(each)}`)
      .join("\n");
    this.file = file;
    this.role = role;
    this.status = cause instanceof Unreadable ? cause.status : undefined;
    if (cause !== undefined) this.cause = cause;
  }
}

/** @internal Why a file's bytes did not come. The message does not name the file. */
export class Unreadable extends Error {
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}
