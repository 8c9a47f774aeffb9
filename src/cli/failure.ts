import { type Diagnostic, describeDiagnostic } from "@animgraph/runtime";

/** Ends the command with a message for standard error, and no stack trace. */
export class Failure extends Error {}

export function listDiagnostics(file: string, diagnostics: readonly Diagnostic[]): string {
  return diagnostics.map((each) => `${file}: ${each.severity}: ${describeDiagnostic(each)} [${each.code}]`).join("\n");
}

/** Names come from files, and must not be able to steer the terminal. */
export const printable = (line: string): string => line.replaceAll(/\p{Cc}/gu, " ");
