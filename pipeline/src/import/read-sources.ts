import { checkSize } from "../files/check-size.ts";
import { Cancelled, describeError } from "../files/describe-error.ts";
import { type Bytes, isModelFileName } from "../files/model-file.ts";
import { baseName, fileKey } from "../files/paths.ts";
import type { Report } from "../files/report.ts";
import { MOST_ZIP_BYTES } from "../files/zip.ts";
import { CONVERTED_EXTENSIONS, needsConverting } from "./converters.ts";
import type { ReadModel } from "./read-model.ts";
import { isClutter, isZipFileName, readBytes, type Source } from "./sources.ts";
import type { Job } from "./tasks.ts";

export const MODEL_KINDS =
  "A character is a .glb, .vrm, .fbx or .bvh file, or a .gltf file with its buffers and textures.";
/** The kinds of file that hold a character or clips. */
const MODEL_FORMATS = [".glb", ".gltf", ".vrm", ".vrma", ...CONVERTED_EXTENSIONS];
/** What a file chooser offers for a model. */
export const MODEL_EXTENSIONS = [...MODEL_FORMATS, ...".zip .bin .png .jpg .jpeg .webp .avif .ktx2".split(" ")];

interface Remark {
  readonly path: string;
  readonly lines: readonly string[];
}

export function isModelSource({ path }: Source): boolean {
  return isModelFileName(path) || needsConverting(path);
}

export function totalSize(sources: readonly Source[]): number {
  return sources.reduce((sum, { blob }) => sum + blob.size, 0);
}

/** Reads the sources of one drop. A bad file is noted, and the rest go on. */
export class SourceReader {
  readonly #job: Job;
  readonly #failures: Remark[] = [];
  readonly #warnings: Remark[] = [];
  readonly #twins: Remark[] = [];

  constructor(job: Job) {
    this.#job = job;
  }

  get hasFailures(): boolean {
    return this.#failures.length > 0;
  }

  async #attempt<Result>(path: string, read: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await read();
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      this.#failures.push({ path, lines: describeError(error) });
      return undefined;
    }
  }

  /** The sources with each zip replaced by its files. A zip inside a zip stays shut. */
  async unpack(sources: readonly Source[]): Promise<Source[]> {
    const wanted = sources.filter(({ path }) => !path.includes("/") || !isClutter(path));
    const zips = wanted.filter(({ path }) => isZipFileName(path));
    let unpacked: Source[] = [];
    for (const [done, source] of zips.entries()) {
      this.#job.report({ label: `Unpacking ${baseName(source.path)}`, done, total: zips.length });
      const room = MOST_ZIP_BYTES - totalSize(unpacked);
      unpacked = unpacked.concat((await this.#attempt(source.path, () => this.#job.unzip({ source, room }))) ?? []);
    }
    return [...wanted.filter(({ path }) => !isZipFileName(path)), ...unpacked.filter(({ path }) => !isClutter(path))];
  }

  readFile(source: Source, done: number, total: number): Promise<Bytes> {
    this.#job.report({ label: `Reading ${baseName(source.path)}`, done, total });
    return readBytes(source);
  }

  /** Reads models, in their order. Packs often hold each twice, so a good glTF saves converting its namesake. */
  async readModels(models: readonly Source[], sources: readonly Source[]): Promise<ReadModel[]> {
    if (models.length > 1) checkSize("This set of models", totalSize(models), MOST_ZIP_BYTES);
    const stem = (path: string) => fileKey(path).replace(/\.[^.]*$/, "");
    const gltfFirst = models.toSorted((a, b) => Number(needsConverting(a.path)) - Number(needsConverting(b.path)));
    const read = new Map<Source, ReadModel>();
    const gltfNames = new Map<string, string>();
    for (const [done, source] of gltfFirst.entries()) {
      const { path } = source;
      const twin = needsConverting(path) && gltfNames.get(stem(path));
      if (twin) {
        this.#twins.push({ path, lines: [`${twin} is used in its place. To convert it, drop it alone.`] });
        continue;
      }
      const label = `${needsConverting(path) ? "Converting" : "Reading"} ${baseName(path)}`;
      this.#job.report({ label, done, total: models.length });
      const model = await this.#attempt(path, () => this.#job.readModel({ source, sources }));
      if (!model) continue;
      read.set(source, model);
      if (!needsConverting(path)) gltfNames.set(stem(path), baseName(path));
      if (model.warnings.length > 0) this.#warnings.push({ path, lines: model.warnings });
    }
    return models.flatMap((source) => read.get(source) ?? []);
  }

  /** Tells the user of the files that failed, were skipped or lost something. */
  announce(): void {
    this.#notify(this.#twins, "warning", (names) => `Skipped ${names}`);
    this.#notify(this.#warnings, "warning", (names) => `Part of ${names} could not be converted`);
    this.#notify(this.#failures, "error", (names) => `Could not open ${names}`);
  }

  /** Only a few notices show at once, so many files share one. */
  #notify(files: readonly Remark[], severity: Report["severity"], title: (names: string) => string): void {
    const [first] = files;
    if (!first) return;
    if (files.length === 1) return this.#job.notify({ severity, title: title(first.path), lines: first.lines });
    const lines = files.map((file) => `${file.path}: ${file.lines.join(" ")}`);
    this.#job.notify({ severity, title: title(`${files.length} files`), lines });
  }
}
