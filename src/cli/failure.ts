import { AnimGraphError, type Diagnostic, describeDiagnostic } from "@animgraph/runtime";

/** Ends the command with a message for standard error, and no stack trace. */
export class Failure extends Error {}

export function listDiagnostics(file: string, diagnostics: readonly Diagnostic[]): string {
  return diagnostics.map((each) => `${file}: ${each.severity}: ${describeDiagnostic(each)} [${each.code}]`).join("\n");
}

/** Runs the reading of a file, and names that file in whatever is wrong with it. */
export async function inFile<Result>(file: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof AnimGraphError ? new Failure(listDiagnostics(file, error.diagnostics)) : error;
  }
}
