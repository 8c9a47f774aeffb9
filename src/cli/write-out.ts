import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { Failure } from "./failure.ts";
import { followLinks, isMissing } from "./follow-links.ts";
import { writeAtomically } from "./write-atomically.ts";

export interface OutOptions {
  readonly out?: string;
  readonly force?: boolean;
}

export const forceOption = (): Option => new Option("--force", "replace a file that is already there");

export function parseGraphOut(path: string): string {
  if (/\.json$/i.test(path)) return path;
  throw new InvalidArgumentError("Name a JSON file, as in hero.animgraph.json.");
}

/** Why a file with these contents must not be replaced, if it must not. */
type Objection = (former: Buffer) => string | undefined;

/** A command's earlier output is no exception, since it may have been edited. */
export function unlessForced(force: boolean | undefined): Objection {
  const refusal = "The file is already there, with other contents. Move it, or pass --force to replace it.";
  return () => (force ? undefined : refusal);
}

interface Rules {
  readonly objection: Objection;
  /** Files that the command reads, which it never replaces. */
  readonly inputs?: readonly (string | undefined)[];
  /** What to do when the file cannot be written. */
  readonly advice?: string;
}

export interface OutFile {
  readonly path: string;
  readonly contents: string | Uint8Array;
  /** In place of the command's. */
  readonly objection?: Objection;
}

/** Throws if the file must not be written. Otherwise it gives the function that writes it. */
async function prepare({ path, contents, ...own }: OutFile, rules: Rules): Promise<() => Promise<void>> {
  const { objection, inputs = [], advice = "Give --out another path." } = { ...rules, ...own };
  const bytes = Buffer.from(contents);

  function fail(error: unknown): never {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Failure(`${path}: error: ${code ? `The file cannot be written (${code}). ${advice}` : message}`);
  }

  /** Gives whether the file holds these bytes already. */
  async function check(file: string): Promise<boolean> {
    const stats = await stat(file, { bigint: true }).catch((error: unknown) => {
      if (!isMissing(error)) throw error;
    });
    if (!stats) return false;
    if (!stats.isFile()) throw new Error(`This is ${stats.isDirectory() ? "a folder" : "not a file"}. ${advice}`);
    for (const input of inputs.filter((each) => each !== undefined)) {
      const other = await stat(input, { bigint: true }).catch(() => undefined);
      if (other?.dev === stats.dev && other.ino === stats.ino)
        throw new Error(`This is the command's own input, ${input}. ${advice}`);
    }
    const former = await readFile(file);
    if (former.equals(bytes)) return true;
    const reason = objection(former);
    if (reason) throw new Error(reason);
    return false;
  }

  const file = await followLinks(resolve(path)).catch(fail);
  if (!file) fail(new Error(`A symbolic link on its path leads nowhere. ${advice}`));
  // Writing the same text again would wake the game's file watchers.
  if (await check(file).catch(fail)) return async () => {};
  return () =>
    writeAtomically(file, bytes, async () => {
      await check(file);
    }).catch(fail);
}

/** Writes files in their order, each whole or not at all. If any is refused, none is written. */
export async function writeAll(files: readonly OutFile[], rules: Rules): Promise<void> {
  const writes = [];
  for (const file of files) writes.push(await prepare(file, rules));
  for (const write of writes) await write();
}

/** Writes a file that the command line names, whole or not at all. A symbolic link stays, and its target is written. */
export function writeOut(path: string, contents: string, rules: Rules): Promise<void> {
  return writeAll([{ path, contents }], rules);
}
