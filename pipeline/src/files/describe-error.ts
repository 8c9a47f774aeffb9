import { AnimGraphError, describeDiagnostic } from "@animgraph/runtime";
import { messageOf } from "@animgraph/runtime/authoring";

const MOST_LINES = 8;

/** The user stopped a load, which needs no message. */
export class Cancelled extends Error {}

/** What was thrown, as the lines of a notice. */
export function describeError(error: unknown): string[] {
  if (error instanceof AnimGraphError) return error.diagnostics.slice(0, MOST_LINES).map(describeDiagnostic);
  return messageOf(error).split("\n").slice(0, MOST_LINES);
}
