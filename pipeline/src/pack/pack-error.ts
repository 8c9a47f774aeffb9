import { AnimGraphError, type Diagnostic, describeDiagnostic } from "@animgraph/runtime";

/** A file keeps a graph from being packed. Each line of the message starts with the file's path. */
export class PackError extends AnimGraphError {
  /** From the graph's folder. */
  readonly file: string;

  constructor(file: string, diagnostics: readonly Diagnostic[]) {
    super(diagnostics);
    this.file = file;
    this.message = diagnostics.map((each) => `${file}: ${describeDiagnostic(each)}`).join("\n");
  }
}

/** Blames a file for whatever the work throws, unless another has been blamed already. */
export async function inFile<Result>(
  file: string,
  code: Diagnostic["code"],
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof PackError) throw error;
    if (!(error instanceof AnimGraphError))
      throw new PackError(file, [{ severity: "error", code, path: [], message: (error as Error).message }]);
    throw new PackError(
      file,
      error.diagnostics.filter(({ severity }) => severity === "error"),
    );
  }
}
