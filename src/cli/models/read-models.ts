// Reads the models that a command line names, as the editor reads a drop.
import { openAsBlob } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { checkFileCount } from "@animgraph/pipeline/files/check-size.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { resourcePaths } from "@animgraph/pipeline/files/model-file.ts";
import { needsConverting } from "@animgraph/pipeline/import/converters.ts";
import { type ReadModel, readModel } from "@animgraph/pipeline/import/read-model.ts";
import { isModelSource, MODEL_KINDS, SourceReader } from "@animgraph/pipeline/import/read-sources.ts";
import { isClutter, readBytes, type Source } from "@animgraph/pipeline/import/sources.ts";
import { tasks } from "@animgraph/pipeline/import/tasks.ts";
import { findOnDisk } from "@animgraph/runtime/authoring";
import { Failure, printable } from "../failure.ts";

export interface DiskModel extends ReadModel {
  /** The file that was read, from the current folder. It differs from `path` for a model that was converted. */
  readonly source: string;
}

const IMAGE = /\.(png|jpe?g|webp|tga|bmp|tiff?|dds)$/i;
const TEXTURE_FOLDER = /^(tex|image|material)|\.fbm$/i;

const fromHere = (path: string) => relative(".", resolve(path.replaceAll("\\", "/"))).replaceAll("\\", "/");
const open = async (path: string): Promise<Source> => ({ path: fromHere(path), blob: await openAsBlob(path) });

/** The file itself, or each model in a folder and below it. */
async function modelsAt(named: string): Promise<Source[]> {
  try {
    const path = await findOnDisk(named.replaceAll("\\", "/"));
    const stats = await stat(path);
    if (stats.isFile() && isModelSource({ path })) return [await open(path)];
    if (!stats.isDirectory()) throw new Error(`This is no model. ${MODEL_KINDS}`);
    const names = (await readdir(path, { recursive: true })).map((name) => name.replaceAll("\\", "/"));
    const models = names.filter((name) => !isClutter(name) && isModelSource({ path: name })).sort();
    if (models.length === 0) throw new Error(`This folder holds no model. ${MODEL_KINDS}`);
    checkFileCount(models.length);
    return await Promise.all(models.map((name) => open(join(path, name))));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Failure(`${named}: error: ${code ? `The file cannot be read (${code}). Check its path.` : message}`);
  }
}

async function namesIn(folder: string, pattern: RegExp): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

/** An FBX file names its textures by their places on its author's machine, so they are looked for around it. */
async function imagesNear(folder: string): Promise<string[]> {
  const near = await Promise.all([folder, join(folder, "..")].map((each) => namesIn(each, TEXTURE_FOLDER)));
  return (await Promise.all([folder, ...near.flat()].map((each) => namesIn(each, IMAGE)))).flat();
}

/** A glTF file stays where it is, so it gets only the buffers that a game would find. */
async function resourcesOf(source: Source): Promise<Source[]> {
  const folder = dirname(source.path);
  const paths = !needsConverting(source.path)
    ? [...resourcePaths(await readBytes(source)).values()].map((path) => join(folder, path))
    : await imagesNear(folder);
  const openIfThere = async (path: string) => {
    const found = await findOnDisk(path);
    return (await stat(found)).isFile() ? open(found) : [];
  };
  return (await Promise.all(paths.map((path) => openIfThere(path).catch(() => [])))).flat();
}

async function readAlone(source: Source, failures: string[]): Promise<DiskModel> {
  try {
    const model = await readModel(source, [source, ...(await resourcesOf(source))]);
    for (const warning of model.warnings) console.error(printable(`${source.path}: warning: ${warning}`));
    return { ...model, source: source.path, warnings: [] };
  } catch (error) {
    failures.push(printable(`${source.path}: error: ${describeError(error).join(" ")}`));
    throw error;
  }
}

/** Reads each file once, in the order given. It prints warnings, and fails if any file cannot be read. */
export async function readModels(paths: readonly string[]): Promise<DiskModel[]> {
  const found: Source[] = [];
  for (const path of paths) found.push(...(await modelsAt(path)));
  const sources = [...new Map(found.map((source) => [source.path, source])).values()];
  const failures: string[] = [];
  const reader = new SourceReader({
    ...tasks,
    readModel: ({ source }) => readAlone(source, failures),
    report() {},
    notify: ({ severity, title, lines }) => console.error(printable(`${severity}: ${title}: ${lines.join(" ")}`)),
  });
  const models = (await reader.readModels(sources, [])) as DiskModel[];
  if (failures.length > 0) throw new Failure(failures.join("\n"));
  reader.announce();
  return models;
}
