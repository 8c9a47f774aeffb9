/** A place in a document: keys and array indices from its top. */
export type DocumentPath = readonly (string | number)[];

/** Stable names for the kinds of problem. Messages may be reworded; codes stay. */
export type DiagnosticCode =
  | "not-json"
  | "not-a-graph"
  | "newer-version"
  | "limit-exceeded"
  | "duplicate-key"
  | "unknown-key"
  | "missing-key"
  | "invalid-value"
  | "invalid-name"
  | "unknown-type"
  | "needs-controllers"
  | "misplaced-node"
  | "unknown-node"
  | "unknown-port"
  | "wire-type"
  | "cycle"
  | "final-output"
  | "unwired-input"
  | "unknown-clip"
  | "unknown-joint"
  | "bad-chain"
  | "unknown-mask"
  | "unknown-skeleton"
  | "no-matching-joints"
  | "bad-fit"
  | "unknown-morph"
  | "unknown-event"
  | "unknown-curve"
  | "unlike-replacement"
  | "missing-file"
  | "no-clips"
  | "few-takes"
  | "same-position"
  | "event-outside-clip"
  | "sync-conflict"
  | "not-additive"
  | "unexpected-additive"
  | "swapped-inputs"
  | "no-root-motion"
  | "unknown-parameter"
  | "unknown-transition"
  | "no-entry"
  | "unreachable-state"
  | "never-fires"
  | "no-markers"
  | "no-mirror-pairs"
  | "thin-triangle"
  | "bad-model"
  | "node-failed";

export interface Diagnostic {
  /** Only errors make `compile` throw. */
  readonly severity: "error" | "warning";
  readonly code: DiagnosticCode;
  readonly path: DocumentPath;
  /** What is wrong, and how to fix it. Plain text. */
  readonly message: string;
  /** The valid name nearest to a misspelt one. For `no-root-motion`, the joint that travels. */
  readonly suggestion?: string;
}

/** Thrown for bad input: a document with errors, or a model that cannot be read. */
export class AnimGraphError extends Error {
  override readonly name = "AnimGraphError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.filter(isError).map(describeDiagnostic).join("\n"));
    this.diagnostics = diagnostics;
  }
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}

/** Ends the work at once, for a problem after which nothing else can be checked. */
export function refuse(code: DiagnosticCode, message: string, path: DocumentPath = []): never {
  throw new AnimGraphError([{ severity: "error", code, path, message }]);
}

/** Spells a path as JavaScript would reach it: `root.nodes["Blend Two"].inputs.pose1`. */
export function describePath(path: DocumentPath): string {
  return path
    .map((key, depth) => {
      if (typeof key === "number") return `[${key}]`;
      if (!/^[A-Za-z_$][\w$]*$/.test(key)) return `[${JSON.stringify(key)}]`;
      return depth === 0 ? key : `.${key}`;
    })
    .join("");
}

/** One line: the place, then the message. */
export function describeDiagnostic({ path, message }: Diagnostic): string {
  return path.length > 0 ? `${describePath(path)}: ${message}` : message;
}

/** Shows a user's value inside a message, escaped and of bounded length. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object" && value !== null) return "an object";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 120 ? `${value.slice(0, 120)}…` : value);
}

/** What was thrown, as text. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
