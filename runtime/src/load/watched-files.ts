import type { Rig } from "../rig/rig.ts";
import type { Bytes } from "./basics/bytes.ts";
import { Files, keyOf, type Need } from "./files.ts";
import type { LoadOptions } from "./options.ts";
import type { Place } from "./place.ts";
import type { Fetch } from "./read-web.ts";
import { MISSING, stampOf } from "./stamp.ts";

interface Watched {
  readonly need: Need;
  stamp: Promise<string | undefined>;
}

/** Files that are read again once they change. The rest stay parsed, and so their clips stay baked. */
export class WatchedFiles extends Files {
  private readonly watched = new Map<string, Watched>();
  private readonly given = new Set<string>();
  private readonly used = new Set<string>();
  /** By a model's name, the keys of its buffers. */
  private readonly buffers = new Map<string | undefined, Set<string>>();
  /** A look at a file outlives a load that fails, or the file would seem to have changed. */
  private readonly stamp: (need: Need) => Promise<string | undefined>;

  constructor(options: LoadOptions, request: Fetch, signal: AbortSignal) {
    super({ ...options, fetch: request });
    this.stamp = (need) => stampOf(need, request, signal);
  }

  /** What the game gave is stale once the file is saved. */
  override give(place: Place, file: Bytes | string | object): void {
    if (!this.given.has(keyOf(place))) super.give(place, file);
    this.given.add(keyOf(place));
  }

  /** The stamp is taken before the bytes, so a save between the two shows as a change. */
  override async bytes(need: Need, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
    const key = keyOf(need);
    if (need.role === "buffer") this.buffers.set(need.namedBy, new Set(this.buffers.get(need.namedBy)).add(key));
    if (!this.watched.has(key)) this.watched.set(key, { need, stamp: this.stamp(need) });
    if ((await this.watched.get(key)?.stamp) === MISSING && this.given.has(key) && this.contents.has(key)) {
      this.watched.delete(key);
    }
    return super.bytes(need, signal);
  }

  override document(need: Need, signal: AbortSignal): Promise<unknown> {
    this.used.add(keyOf(need));
    return super.document(need, signal);
  }

  override async rig(need: Need, signal: AbortSignal): Promise<Rig> {
    this.used.add(keyOf(need));
    // A file is watched once its bytes are asked for, which a shared rig would skip.
    await this.bytes(need, signal);
    return super.rig(need, signal);
  }

  override packedRig(need: Need, character: Need, signal: AbortSignal): Promise<Rig> {
    this.used.add(keyOf(need));
    return super.packedRig(need, character, signal);
  }

  /** Forgets the files that have changed, and tells whether there were any. */
  async forgetChanged(): Promise<boolean> {
    const changes = Array.from(this.watched, async ([key, file]) => {
      const stamp = await this.stamp(file.need);
      if (stamp === undefined || stamp === (await file.stamp)) return false;
      file.stamp = Promise.resolve(stamp);
      this.forget(key);
      for (const [model, { need }] of this.watched) if (this.buffers.get(need.name)?.has(key)) this.rigs.delete(model);
      return true;
    });
    this.used.clear();
    return (await Promise.all(changes)).includes(true);
  }

  /** After a load that succeeded, lets go of the graphs and models that it did not ask for. */
  forgetUnused(): void {
    for (const [key, { need }] of this.watched) {
      if (this.used.has(key) || this.given.has(key) || need.role === "buffer") continue;
      this.watched.delete(key);
      this.forget(key);
    }
  }

  private forget(key: string): void {
    for (const known of [this.contents, this.documents, this.rigs]) known.delete(key);
  }
}
