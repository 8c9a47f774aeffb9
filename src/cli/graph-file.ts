// A graph file that a command changes in place.
import { readFile } from "node:fs/promises";
import { AnimGraphError, type GraphDocument } from "@animgraph/runtime";
import { parseDocument } from "@animgraph/runtime/authoring";
import { Failure, listDiagnostics } from "./failure.ts";
import { replaceSettings } from "./replace-settings.ts";
import type { OutFile } from "./write-out.ts";

export interface GraphFile {
  readonly path: string;
  readonly bytes: Buffer;
  readonly document: GraphDocument;
}

export async function readGraphFile(path: string): Promise<GraphFile> {
  try {
    const bytes = await readFile(path);
    return { path, bytes, document: parseDocument(bytes) };
  } catch (error) {
    if (error instanceof AnimGraphError) throw new Failure(listDiagnostics(path, error.diagnostics));
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new Failure(`${path}: error: The file cannot be read (${code}). Check its path.`) : error;
  }
}

/** What to write for the file to hold `updated`. */
export function changedTo({ path, bytes, document }: GraphFile, updated: GraphDocument): OutFile {
  return {
    path,
    contents: replaceSettings(bytes, document, updated),
    objection: (now) => (now.equals(bytes) ? undefined : "The file changed meanwhile. Run the command again."),
  };
}
