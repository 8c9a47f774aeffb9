import { dirname, resolve } from "node:path";
import { allClipIds, durationOf, type FileRigs, fileOf, storedClip } from "@animgraph/pipeline/clips/clip-data.ts";
import { findFootwork } from "@animgraph/pipeline/clips/feet/contacts.ts";
import { type Foot, feetOf } from "@animgraph/pipeline/clips/feet/feet.ts";
import { traceFeet } from "@animgraph/pipeline/clips/feet/foot-paths.ts";
import { inPlaceVelocity } from "@animgraph/pipeline/clips/feet/in-place-velocity.ts";
import { speedOf } from "@animgraph/pipeline/clips/sample-clip.ts";
import { fromDocument } from "@animgraph/pipeline/document/convert.ts";
import { setClipKey } from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import { applyEdits } from "@animgraph/pipeline/document/model.ts";
import { namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import type { Rig } from "@animgraph/runtime";
import type { Command } from "commander";
import { Failure, printable } from "./failure.ts";
import { changedTo, type GraphFile, readGraphFile } from "./graph-file.ts";
import { readModels } from "./models/read-models.ts";
import { unlessForced, writeAll } from "./write-out.ts";

interface Library {
  readonly rig: Rig;
  readonly settings: JsonObject;
  readonly files: FileRigs;
  readonly feet: readonly Foot[];
}

async function readLibrary({ path, document }: GraphFile): Promise<Library> {
  const character = namedCharacter(document);
  if (character === undefined) throw new Failure(`${path}: error: The graph names no character. Set its "character".`);
  if (document.packedClips !== undefined) throw new Failure(`${path}: error: This graph is packed. Name the original.`);
  const read = async (file: string) => (await readModels([resolve(dirname(path), file)]))[0]!.character.rig;
  const { settings } = fromDocument(document);
  const rig = await read(character);
  const named = new Set(allClipIds(settings, rig).map((id) => fileOf(storedClip(settings, id))));
  const files: [string, Rig][] = [];
  for (const file of named) if (file !== "") files.push([file, await read(file)]);
  return { rig, settings, files: Object.fromEntries(files), feet: feetOf(rig) };
}

function velocityFromFeet({ rig, settings, feet, files }: Library, id: string): number[] | undefined {
  const paths = feet.length > 0 ? traceFeet(rig, settings, id, feet, files) : undefined;
  return inPlaceVelocity(paths && findFootwork(paths));
}

function rowOf(library: Library, id: string): string[] {
  const duration = durationOf(library.settings, id, library.rig, library.files);
  if (duration === undefined) return [printable(id), "missing"];
  const inPlace = velocityFromFeet(library, id);
  const figures = [duration, speedOf({ ...library, id }, duration), ...(inPlace ? [Math.hypot(...inPlace)] : [])];
  return [printable(id), ...figures.map((figure) => figure.toFixed(2))];
}

function list(library: Library): void {
  const heads = ["Clip", "Seconds", "Travels, m/s", "Steps in place, m/s"];
  const rows = [heads, ...allClipIds(library.settings, library.rig).map((id) => rowOf(library, id))];
  const widths = heads.map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0));
  const pad = (cell: string, column: number) => (column > 0 ? cell.padStart(widths[column]!) : cell.padEnd(widths[0]!));
  console.log(rows.map((row) => row.map(pad).join("  ")).join("\n"));
}

async function measure(graph: GraphFile, library: Library, typed: readonly string[]): Promise<void> {
  const { path, document } = graph;
  const { rig, settings, files, feet } = library;
  const ids = [...new Set(typed.map((id) => id.normalize()))];
  const unknown = ids.find((id) => durationOf(settings, id, rig, files) === undefined);
  if (unknown !== undefined)
    throw new Failure(printable(`${path}: error: There is no clip "${unknown}". Leave out --measure to list them.`));
  if (feet.length === 0)
    throw new Failure(`${path}: error: No feet were found on the character. Choose them in the editor's clip view.`);

  const measured = ids.map((id) => ({ id, velocity: velocityFromFeet(library, id) }));
  const edits = measured.flatMap(({ id, velocity }) => (velocity ? setClipKey(id, "velocity", velocity) : []));
  const updated = { ...document, ...applyEdits(fromDocument(document), edits).settings };
  if (edits.length > 0) await writeAll([changedTo(graph, updated)], { objection: unlessForced(false), inputs: [] });
  const lines = measured.map(({ id, velocity }) =>
    velocity
      ? `${id} now travels at ${Math.hypot(...velocity).toFixed(2)} m/s.`
      : `${id} is unchanged: its planted feet already stand still.`,
  );
  console.log([...lines, ...(edits.length > 0 ? [`Wrote ${path}.`] : [])].map(printable).join("\n"));
}

export function addClips(program: Command): void {
  program
    .command("clips")
    .description("List a graph's clips with their lengths and speeds, or make those that walk in place travel")
    .argument("<graph>", "a *.animgraph.json file")
    .option("--measure <clips...>", "give these clips the velocity that keeps their planted feet still")
    .action(async (path: string, options: { measure?: string[] }) => {
      const graph = await readGraphFile(path);
      const library = await readLibrary(graph);
      if (options.measure) await measure(graph, library, options.measure);
      else list(library);
    });
}
