import { getKey } from "@animgraph/pipeline/document/json.ts";
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Place } from "../../state/project/place.ts";
import { type ProjectRecord, STORAGE_VERSION } from "./record.ts";

/** What is read may be damaged or newer, so it has no type. Files and places lie apart to keep each write small. */
interface Schema extends DBSchema {
  projects: { key: string; value: unknown };
  files: { key: [id: string, path: string]; value: unknown };
  places: { key: string; value: unknown };
}

const STORES = ["projects", "files", "places"] as const;
type Writing = IDBPTransaction<Schema, typeof STORES, "readwrite">;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function connect() {
  const forget = () => {
    void connection?.then((database) => database.close(), ignore);
    connection = undefined;
  };
  // Asking for no version opens whichever there is, a newer release's too.
  connection ??= openDB<Schema>("animgraph", undefined, {
    upgrade: (database) => STORES.forEach((name) => database.createObjectStore(name)),
    blocking: forget,
    terminated: forget,
  });
  return connection.catch((error: unknown) => {
    forget();
    throw error;
  });
}

function ignore() {}

/** Arrays sort after strings, so this spans every path. */
const filesOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

/** Writes all or nothing, and returns once it is written. */
async function write<T>(steps: (transaction: Writing) => Promise<T>): Promise<T> {
  const transaction = (await connect()).transaction(STORES, "readwrite", { durability: "strict" });
  const stepping = steps(transaction).catch((error: unknown) => {
    // A request that fails aborts the transaction by itself, but one that throws does not.
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  });
  const [result] = await Promise.all([stepping, transaction.done]);
  return result;
}

export interface Stored {
  readonly record: unknown;
  readonly files: ProjectFiles;
  readonly place: unknown;
}

export async function readStored(id: string): Promise<Stored> {
  const transaction = (await connect()).transaction(STORES);
  const [record, place, keys, values] = await Promise.all([
    transaction.objectStore("projects").get(id),
    transaction.objectStore("places").get(id),
    transaction.objectStore("files").getAllKeys(filesOf(id)),
    transaction.objectStore("files").getAll(filesOf(id)),
    transaction.done,
  ]);
  const files = new Map<string, Bytes>();
  for (const [index, [, path]] of keys.entries()) {
    const value = values[index];
    if (value instanceof ArrayBuffer) files.set(path, new Uint8Array(value));
  }
  return { record, files, place };
}

/** Every record by its id. One that the browser cannot read is undefined, and does not hide the others. */
export async function readRecords(): Promise<Map<string, unknown>> {
  const database = await connect();
  const ids = await database.getAllKeys("projects");
  const read = async (id: string) => [id, await database.get("projects", id).catch(ignore)] as const;
  return new Map(await Promise.all(ids.map(read)));
}

/** A newer editor may have converted the record and kept its revision. */
function isRevision(record: unknown, revision: number): boolean {
  return getKey(record, "version") === STORAGE_VERSION && getKey(record, "revision") === revision;
}

export interface Change {
  readonly record: ProjectRecord;
  readonly files: ProjectFiles;
  /** The files as the revision before had them. Those that are the same are not written again. */
  readonly formerFiles: ProjectFiles | undefined;
  readonly place: Place;
}

/** Stores a project's next revision. If another tab has done so first, writes nothing and returns false. */
export function writeProject(id: string, { record, files, formerFiles, place }: Change): Promise<boolean> {
  return write(async (transaction) => {
    const present = await transaction.objectStore("projects").get(id);
    if (present !== undefined && !isRevision(present, record.revision - 1)) return false;
    const kept = present === undefined ? undefined : formerFiles;
    const fileStore = transaction.objectStore("files");
    for (const path of kept?.keys() ?? []) if (!files.has(path)) await fileStore.delete([id, path]);
    for (const [path, bytes] of files) {
      if (kept?.get(path) === bytes) continue;
      await fileStore.put(bytes.length === bytes.buffer.byteLength ? bytes.buffer : bytes.slice().buffer, [id, path]);
    }
    await transaction.objectStore("projects").put(record, id);
    await transaction.objectStore("places").put(place, id);
    return true;
  });
}

export function writePlace(id: string, place: Place): Promise<void> {
  return write(async (transaction) => {
    if (await transaction.objectStore("projects").count(id)) await transaction.objectStore("places").put(place, id);
  });
}

/** With a revision, deletes the project only if no tab has written a later one. */
export function deleteStored(id: string, revision?: number): Promise<void> {
  return write(async (transaction) => {
    const projects = transaction.objectStore("projects");
    if (revision !== undefined && !isRevision(await projects.get(id), revision)) return;
    await projects.delete(id);
    await transaction.objectStore("files").delete(filesOf(id));
    await transaction.objectStore("places").delete(id);
  });
}
