import { createHash } from "node:crypto";
import type { BigIntStats } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { dirname, resolve, win32 } from "node:path";
import { findOnDisk, limits, parseDocument } from "@animgraph/runtime/authoring";
import { followLinks, isMissing } from "../follow-links.ts";
import { writeAtomically } from "../write-atomically.ts";
import { isInside, type Project } from "./project-folder.ts";
import { Refusal } from "./refusal.ts";

const ASSET = /\.(glb|gltf|vrm|vrma|bin|glbin|glbuf|png|jpe?g|webp|avif|ktx2)$/i;
const JSON_FILE = /\.json$/i;
const GRAPH_OR_TEST = /\.animgraph(-test)?\.json$/i;

/** The SHA-256 of a file's contents, or null where there is no file. */
export type Version = string | null;

interface Place {
  readonly file: string;
  readonly mostBytes: number;
  /** Set for JSON that only its contents tell from the likes of package.json. */
  readonly mustBeGraph: boolean;
}

const versionOf = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");
const stampOf = ({ ino, size, mtimeNs, ctimeNs }: BigIntStats) => `${ino} ${size} ${mtimeNs} ${ctimeNs}`;

export function pastLimit(path: string, mostBytes: number): Refusal {
  return new Refusal(413, `${path} is past the limit of ${mostBytes / 2 ** 20} MB. Shrink it, or split it up.`);
}

function checkIsGraph(path: string, bytes: Uint8Array) {
  try {
    parseDocument(bytes);
  } catch {
    throw new Refusal(403, `${path} is not a graph. If it is a damaged one, end its name in .animgraph.json.`);
  }
}

/** The server's only way to the user's files. Paths start in the graph's folder, as the graph's own do. */
export class ProjectFiles {
  private readonly project: Project;
  private readonly versions = new Map<string, { stamp: string; version: string }>();
  private writing: Promise<unknown> = Promise.resolve();

  constructor(project: Project) {
    this.project = project;
  }

  async read(path: string): Promise<{ bytes: Uint8Array; version: string } | undefined> {
    const place = await this.locate(path);
    const stats = await this.inspect(path, place);
    if (!stats) return undefined;
    const bytes = await readFile(place.file);
    if (place.mustBeGraph) checkIsGraph(path, bytes);
    const version = versionOf(bytes);
    this.versions.set(place.file, { stamp: stampOf(stats), version });
    return { bytes, version };
  }

  async version(path: string): Promise<Version> {
    const place = await this.locate(path);
    const stats = await this.inspect(path, place);
    const known = this.versions.get(place.file);
    if (stats && known?.stamp === stampOf(stats)) return known.version;
    return (await this.read(path))?.version ?? null;
  }

  /** Differs after any change to a file, and costs no reading. */
  async stamp(path: string): Promise<string> {
    try {
      return stampOf(await stat((await this.locate(path)).file, { bigint: true }));
    } catch (error) {
      return (error as Error).message;
    }
  }

  /** Writes only over the version that the page knows of. */
  async write(path: string, over: Version, receive: (mostBytes: number) => Promise<Uint8Array>): Promise<string> {
    const place = await this.locate(path);
    const bytes = await receive(place.mostBytes);
    if (place.mustBeGraph) checkIsGraph(path, bytes);
    const confirm = async () => {
      const hasMoved = (await this.locate(path)).file !== place.file;
      // Read afresh: a disk with coarse times can give two versions the same stamp.
      if (hasMoved || ((await this.read(path))?.version ?? null) !== over)
        throw new Refusal(412, `${path} has changed on disk.`);
    };
    const written = this.writing.then(() => writeAtomically(place.file, bytes, confirm));
    this.writing = written.catch(() => undefined);
    await written;
    return versionOf(bytes);
  }

  private async locate(path: string): Promise<Place> {
    const { root, graph } = this.project;
    const confine = async (each: string) => {
      const target = isInside(root, each) ? await followLinks(each) : undefined;
      if (target && isInside(root, target)) return target;
      const fix = "Move the file in, or start `animgraph edit` with a wider --root.";
      throw new Refusal(403, `${path} does not lead to a place in the project folder, ${root}. ${fix}`);
    };
    if (win32.isAbsolute(path) || path.includes("\0")) {
      throw new Refusal(403, `${path} is not a path from the graph's folder. Make it a relative one.`);
    }
    const named = resolve(dirname(graph), path.replaceAll("\\", "/"));
    await confine(named);
    const spelt = await findOnDisk(named).catch((error: Error) => {
      throw new Error(`${path}: ${error.message}`);
    });
    const file = await confine(spelt);
    if (ASSET.test(named) && ASSET.test(file)) return { file, mostBytes: limits.modelBytes, mustBeGraph: false };
    if (JSON_FILE.test(named) && JSON_FILE.test(file)) {
      return { file, mostBytes: limits.graphBytes, mustBeGraph: named !== graph && !GRAPH_OR_TEST.test(file) };
    }
    throw new Refusal(403, `${path} is not a graph, or a glTF model, buffer or texture. The editor opens no others.`);
  }

  private async inspect(path: string, { file, mostBytes }: Place): Promise<BigIntStats | undefined> {
    const stats = await stat(file, { bigint: true }).catch((error: unknown) => {
      if (!isMissing(error)) throw error;
    });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Refusal(403, `${path} is not a file. Check the path.`);
    if (stats.size > mostBytes) throw pastLimit(path, mostBytes);
    return stats;
  }
}
