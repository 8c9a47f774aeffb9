import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { Option } from "commander";
import { Failure } from "./failure.ts";
import { followLinks, isMissing } from "./follow-links.ts";
import { writeAtomically } from "./write-atomically.ts";

export interface OutOptions {
  readonly out?: string;
  readonly force?: boolean;
}

export const forceOption = (): Option => new Option("--force", "let --out replace a file that is already there");

interface Rules {
  /** Why a file with these contents must not be replaced, if it must not. */
  readonly objection: (former: Buffer) => string | undefined;
  /** Files that the command reads, which it never replaces. */
  readonly inputs?: readonly (string | undefined)[];
  /** What to do when the file cannot be written. */
  readonly advice?: string;
}

/** Writes a file that the command line names, whole or not at all. A symbolic link stays, and its target is written. */
export async function writeOut(path: string, text: string, rules: Rules): Promise<void> {
  const { objection, inputs = [], advice = "Give --out another path." } = rules;
  const bytes = Buffer.from(text);

  async function readFormer(file: string): Promise<Buffer | undefined> {
    const stats = await stat(file, { bigint: true }).catch((error: unknown) => {
      if (!isMissing(error)) throw error;
    });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error(`This is ${stats.isDirectory() ? "a folder" : "not a file"}. ${advice}`);
    for (const input of inputs.filter((each) => each !== undefined)) {
      const other = await stat(input, { bigint: true }).catch(() => undefined);
      if (other?.dev === stats.dev && other.ino === stats.ino)
        throw new Error(`This is the command's own input, ${input}. ${advice}`);
    }
    return readFile(file);
  }

  try {
    const file = await followLinks(resolve(path));
    if (!file) throw new Error(`A symbolic link on its path leads nowhere. ${advice}`);
    // Writing the same text again would wake the game's file watchers.
    if ((await readFormer(file))?.equals(bytes)) return;
    await writeAtomically(file, bytes, async () => {
      const former = await readFormer(file);
      const reason = former && !former.equals(bytes) && objection(former);
      if (reason) throw new Error(reason);
    });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Failure(`${path}: error: ${code ? `The file cannot be written (${code}). ${advice}` : message}`);
  }
}
