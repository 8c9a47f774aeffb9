import { AnimGraphError, type Diagnostic, messageOf } from "../format/diagnostics.ts";
import type { Rig } from "../rig/rig.ts";
import { type Bytes, isBytes, ownCopy } from "./basics/bytes.ts";
import { type FileRole, LoadError, Unreadable } from "./basics/load-error.ts";
import type { LoadOptions } from "./options.ts";
import { beside, type Place } from "./place.ts";
import { readDocument } from "./read-document.ts";
import { SharedFiles } from "./shared-files.ts";

/** A file, and why it is wanted. */
export interface Need extends Place {
  readonly role: FileRole;
  /** The name of the graph that names it. */
  readonly namedBy?: string;
}

/** One file has one key, however its URL is escaped and its accents are composed. */
export function keyOf({ url }: Place): string {
  const decode = (escapes: string) => new URLSearchParams(`=${escapes}`).get("")!.replace(/[%#?]/g, encodeURIComponent);
  return url.href.replace(/(?:%[\da-f]{2})+/gi, decode).normalize();
}

/** What has failed is not remembered, so that it can be tried again. */
function once<Value>(known: Map<string, Promise<Value>>, key: string, make: () => Promise<Value>): Promise<Value> {
  if (!known.has(key)) {
    const made = make();
    known.set(key, made);
    made.catch(() => known.get(key) === made && known.delete(key));
  }
  return known.get(key)!;
}

function explain(error: unknown, { role, namedBy }: Need): readonly Diagnostic[] {
  if (error instanceof AnimGraphError) return error.diagnostics;
  const reason = messageOf(error);
  let message = error instanceof Unreadable ? reason : `It could not be read (${reason}). Check its address.`;
  if (namedBy) message += role === "character" ? ` It is the "character" of ${namedBy}.` : ` ${namedBy} names it.`;
  return [{ severity: "error", code: "missing-file", path: [], message }];
}

async function inFile<Result>(need: Need, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof LoadError ? error : new LoadError(need.name, need.role, explain(error, need), error);
  }
}

/** Reads and parses each file once. */
export class Files {
  protected readonly contents = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();
  protected readonly documents = new Map<string, Promise<unknown>>();
  protected readonly rigs = new Map<string, Promise<Rig>>();
  private readonly moved = new Map<string, Place>();
  private readonly options: LoadOptions;
  private shared!: SharedFiles;

  constructor(options: LoadOptions) {
    this.options = options;
  }

  /** Starts a load, whose files are no older than this moment. */
  begin(): SharedFiles {
    return (this.shared = new SharedFiles(this.options));
  }

  move(from: Place, to: Place): void {
    this.moved.set(keyOf(from), to);
  }

  /** Where a path that one file gives leads. */
  find(file: Place, path: string): Place {
    const place = beside(file, path);
    return this.moved.get(keyOf(place)) ?? place;
  }

  /** Takes a file that the game has already. */
  give(place: Place, file: Bytes | string | object): void {
    const text = () => (typeof file === "string" ? file : JSON.stringify(file));
    this.contents.set(keyOf(place), Promise.resolve(isBytes(file) ? ownCopy(file) : new TextEncoder().encode(text())));
  }

  bytes(need: Need, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
    return once(this.contents, keyOf(need), () => inFile(need, () => this.shared.bytes(need, keyOf(need), signal)));
  }

  document(need: Need, signal: AbortSignal): Promise<unknown> {
    return once(this.documents, keyOf(need), () =>
      inFile(need, async () => readDocument(await this.bytes(need, signal))),
    );
  }

  rig(need: Need, signal: AbortSignal): Promise<Rig> {
    return once(this.rigs, keyOf(need), async () => {
      const isUnread = need.role === "clips" && !this.contents.has(keyOf(need));
      const known = isUnread && (await this.shared.clipFile(need, keyOf(need), signal));
      if (known) return known;
      const bytes = await this.bytes(need, signal);
      // `readGltf` would wrap a buffer's failure in words of its own, and lose the status.
      let failure: unknown;
      const resolve = (path: string) =>
        this.bytes({ ...this.find(need, path), role: "buffer", namedBy: need.name }, signal).catch((error: unknown) => {
          throw (failure ??= error);
        });
      return inFile(need, () =>
        this.shared.rig(need, keyOf(need), bytes, resolve).catch((error: unknown) => Promise.reject(failure ?? error)),
      );
    });
  }

  /** The character, with a packed graph's clips as its animations. */
  async packedRig(need: Need, character: Need, signal: AbortSignal): Promise<Rig> {
    const [rig, bytes, { readPackedClips }] = await Promise.all([
      this.rig(character, signal),
      this.bytes(need, signal),
      import("./parts/packed-clips.ts"),
    ]);
    return inFile(need, () => this.shared.packedRig(rig, bytes, readPackedClips));
  }
}
