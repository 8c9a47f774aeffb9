// Every file that the CLI writes goes through here.
import { createHash, randomBytes, randomInt } from "node:crypto";
import { closeSync, openSync, rmSync } from "node:fs";
import { access, constants, mkdir, open, readdir, rename, rm, stat, unlink } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

const PERMISSIONS = 0o7777;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const MOST_ATTEMPTS = 10;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** How the names of a file's temporary copies start. Some disks take several spellings for one name. */
function temporaryPrefix(path: string): string {
  const name = basename(path).normalize().toLowerCase();
  return `.animgraph-${createHash("sha256").update(name).digest("hex").slice(0, 12)}-`;
}

/** Removes a file if a signal stops the process, until the returned function is called. */
function removeOnSignal(path: string): () => void {
  function release() {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
  function stop(signal: NodeJS.Signals) {
    rmSync(path, { force: true });
    release();
    process.kill(process.pid, signal);
  }
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return release;
}

async function fill(temporary: string, bytes: Uint8Array, path: string) {
  const former = await stat(path).catch(() => undefined);
  // A rename would replace a read-only file too.
  if (former) await access(path, constants.W_OK);
  const file = await open(temporary, "r+");
  try {
    // Only root may give a file away.
    if (former) await file.chown(former.uid, former.gid).catch(() => undefined);
    if (former) await file.chmod(former.mode & PERMISSIONS);
    await file.writeFile(bytes);
    await file.sync();
  } finally {
    await file.close();
  }
}

/**
 * Removes the temporary files of all other writers of `path`. Each of those has then either renamed its file already,
 * which `confirm` will see, or can no longer do so. Unlike a lock, this leaves nothing to wait for after a crash.
 */
async function cancelOtherWriters(path: string, own: string) {
  const [folder, prefix] = [dirname(path), temporaryPrefix(path)];
  for (const name of await readdir(folder)) {
    if (!name.startsWith(prefix) || name === basename(own)) continue;
    await unlink(join(folder, name)).catch((error: unknown) => {
      // EPERM: Windows is removing it already, or it is another user's in a folder where they cannot replace our file.
      if (codeOf(error) !== "ENOENT" && codeOf(error) !== "EPERM") throw error;
    });
  }
}

/** Gives false if another writer cancelled this one. */
async function tryWrite(path: string, bytes: Uint8Array, confirm: () => Promise<void>): Promise<boolean> {
  const temporary = join(dirname(path), `${temporaryPrefix(path)}${randomBytes(6).toString("hex")}.tmp`);
  const release = removeOnSignal(temporary);
  try {
    // Synchronous, or the file could appear just after a signal's handler has looked for it.
    closeSync(openSync(temporary, "wx"));
    await fill(temporary, bytes, path);
    await cancelOtherWriters(path, temporary);
    await confirm();
    await rename(temporary, path);
    return true;
  } catch (error) {
    await rm(temporary, { force: true });
    if (codeOf(error) === "ENOENT") return false;
    throw error;
  } finally {
    release();
  }
}

/**
 * Whatever fails, the file is either as it was or whole and new. `path` must not be a symbolic link. `confirm` throws
 * to call the write off, and no other AnimGraph process can replace the file between its last call and the write.
 */
export async function writeAtomically(path: string, bytes: Uint8Array, confirm: () => Promise<void>): Promise<void> {
  for (let attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
    await confirm();
    await mkdir(dirname(path), { recursive: true });
    if (await tryWrite(path, bytes, confirm)) return;
    // Two writers can cancel each other. A random pause lets one go first.
    await setTimeout(randomInt(5 * 2 ** attempt));
  }
  throw new Error("Other programs keep writing this file. Stop them, then try again.");
}
