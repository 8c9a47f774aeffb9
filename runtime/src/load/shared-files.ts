// What loads share. A download is shared only if it is known to be the file as it is now, and a rig only if it was read
// from the same bytes. The caches keep nothing alive: the graphs do.
import { readGltfLean } from "../gltf/read-model.ts";
import { hashOf } from "../graph/instance/hash.ts";
import { identityOf } from "../rig/identity.ts";
import type { Rig } from "../rig/rig.ts";
import type { FileBytes } from "./basics/bytes.ts";
import { Download, now } from "./download.ts";
import type { Need } from "./files.ts";
import type { LoadOptions } from "./options.ts";
import { type Contents, hasTag, type OnBytes, readFile } from "./read-file.ts";
import { WeakCache } from "./weak-cache.ts";

type Resolve = (path: string) => Promise<FileBytes>;

interface Model {
  readonly rig: Promise<Rig>;
  /** The file itself, if it is kept anyway, and otherwise its digest. */
  readonly file: FileBytes | string;
  /** By path, the digests of the buffers that it was read from. */
  readonly buffers: Map<string, string>;
}

const downloads = /* @__PURE__ */ new WeakCache<Download>();
/** By length and address. */
const models = /* @__PURE__ */ new WeakCache<Model>();
const packedRigs = /* @__PURE__ */ new WeakCache<Rig>();
/** A packed rig keeps its file anyway. */
const packedFiles = /* @__PURE__ */ new WeakMap<Rig, FileBytes>();
/** The rigs of clip files, in place of their downloads, which may be mostly meshes and textures. */
const clipFiles = /* @__PURE__ */ new WeakCache<{ readonly model: Model } & Pick<Contents, "tag">>();

const digests = /* @__PURE__ */ new WeakMap<FileBytes, string>();

function digestOf(bytes: FileBytes): string {
  // Each start gives a hash of its own, since it cuts the file into other words.
  if (!digests.has(bytes)) digests.set(bytes, `${hashOf(bytes)} ${hashOf(bytes.subarray(1))}`);
  return digests.get(bytes)!;
}

/** A file that is kept is hashed only once there is another to compare it with, which a first load is spared. */
function isSameFile(known: FileBytes | string, bytes: FileBytes): boolean {
  return known === bytes || (typeof known === "string" ? known : digestOf(known)) === digestOf(bytes);
}

async function hasSameBuffers({ rig, buffers }: Model, resolve: Resolve): Promise<boolean> {
  // The load that read it may have been aborted.
  if (!(await rig.catch(() => undefined))) return false;
  const matches = Array.from(buffers, async ([path, digest]) => digestOf(await resolve(path)) === digest);
  return (await Promise.all(matches)).every(Boolean);
}

async function modelOf(key: string, bytes: FileBytes, resolve: Resolve, isKept: boolean): Promise<Model> {
  // While one model is tried, another load may start on the next.
  for (let tried, model; (model = models.get(key)) && model !== tried; tried = model)
    if (isSameFile(model.file, bytes) && (await hasSameBuffers(model, resolve))) return model;
  const buffers = new Map<string, string>();
  const resolveAndNote = async (path: string) => {
    const buffer = await resolve(path);
    buffers.set(path, digestOf(buffer));
    return buffer;
  };
  return models.set(key, {
    file: isKept ? bytes : digestOf(bytes),
    buffers,
    rig: readGltfLean(bytes, resolveAndNote, isKept),
  });
}

/** One load's part in the sharing. A file's `key` tells it from those at other addresses. */
export class SharedFiles {
  /** What later loads can use, for as long as this load's graph keeps it alive. */
  readonly kept = new Map<string, object>();
  onProgress: LoadOptions["onProgress"];
  private readonly began = now();
  private readonly options: LoadOptions;
  private readonly reader: number;
  private readonly tags = new Map<string, Contents["tag"]>();
  /** Also keeps the downloads alive for the loads that are under way beside this one. */
  private readonly waits = new Map<OnBytes, Download>();
  private loaded = 0;
  private total = 0;

  constructor(options: LoadOptions) {
    this.options = options;
    // Another `fetch` or `read` may give other bytes for the same address.
    this.reader = identityOf(options.read ?? options.fetch ?? fetch);
  }

  async bytes(need: Need, key: string, signal: AbortSignal): Promise<FileBytes> {
    signal.throwIfAborted();
    const { options } = this;
    const address = `${this.reader} ${need.role === "graph"} ${key}`; // a graph has a lower limit
    let download = downloads.get(address);
    let contents: Contents | undefined;
    // The file may have changed between the start of that download and the start of this load.
    if (download && download.began < this.began && !download.isLost && !options.read) {
      const older = await this.wait(download).catch(() => undefined);
      if (await hasTag(need, older?.tag, options, signal)) contents = older;
      else download = downloads.get(address);
    }
    if (!contents) {
      signal.throwIfAborted();
      if (!download || download.began < this.began || download.isLost)
        download = downloads.set(address, new Download((...rest) => readFile(need, options, ...rest)));
      contents = await this.wait(download);
    }
    this.tags.set(key, contents.tag);
    if (contents.tag) this.kept.set(key, download!);
    return contents.bytes;
  }

  /** The rig that another graph read from a clip file, if the file has not changed. */
  async clipFile(need: Need, key: string, signal: AbortSignal): Promise<Rig | undefined> {
    const known = clipFiles.get(`${this.reader} ${key}`);
    if (!known || !(await hasTag(need, known.tag, this.options, signal))) return undefined;
    this.kept.set(key, known);
    return known.model.rig;
  }

  async rig({ role }: Need, key: string, bytes: FileBytes, resolve: Resolve): Promise<Rig> {
    const tag = this.tags.get(key);
    const isClipFile = role === "clips";
    const model = await modelOf(`${bytes.length} ${key}`, bytes, resolve, Boolean(tag) && !isClipFile);
    const rig = await model.rig;
    this.kept.set(`model ${key}`, model);
    if (isClipFile && model.buffers.size === 0)
      this.kept.set(key, clipFiles.set(`${this.reader} ${key}`, { model, tag }));
    return rig;
  }

  packedRig(character: Rig, bytes: FileBytes, read: (bytes: FileBytes, character: Rig) => Rig): Rig {
    // Its header has a checksum, which tells most packs apart. A damaged copy has the same one.
    const key = `${identityOf(character)} ${bytes.subarray(0, 16).join()}`;
    const known = packedRigs.get(key);
    if (known && isSameFile(packedFiles.get(known)!, bytes)) return known;
    const rig = read(bytes, character);
    packedFiles.set(rig, bytes);
    return packedRigs.set(key, rig);
  }

  /** Stops the downloads that no other load waits for. */
  end(): void {
    for (const [onBytes, download] of this.waits) download.leave(onBytes);
  }

  private async wait(download: Download): Promise<Contents> {
    let [counted, expected] = [0, 0];
    const onBytes = (loaded: number, announced: number) => {
      // A compressed file is longer than its server announces.
      const total = Math.max(loaded, announced);
      this.loaded += loaded - counted;
      this.total += total - expected;
      [counted, expected] = [loaded, total];
      this.onProgress?.({ loaded: this.loaded, total: this.total });
    };
    this.waits.set(onBytes, download);
    try {
      const contents = await download.wait(onBytes);
      onBytes(contents.bytes.length, 0);
      return contents;
    } finally {
      this.total += counted - expected;
    }
  }
}
