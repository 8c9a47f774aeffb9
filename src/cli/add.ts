import { dirname, resolve } from "node:path";
import { hasClips } from "@animgraph/pipeline/character/add-clips.ts";
import { planAdoption } from "@animgraph/pipeline/character/adopt-models.ts";
import { fromDocument } from "@animgraph/pipeline/document/convert.ts";
import { namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import type { Command } from "commander";
import { Failure } from "./failure.ts";
import { changedTo, readGraphFile } from "./graph-file.ts";
import { placeModels } from "./models/place-models.ts";
import { readModels } from "./models/read-models.ts";
import { tellResult } from "./models/tell-result.ts";
import { forceOption, unlessForced, writeAll } from "./write-out.ts";

async function add(path: string, clipPaths: readonly string[], { force }: { force?: boolean }): Promise<void> {
  const graph = await readGraphFile(path);
  const { document } = graph;
  const characterPath = namedCharacter(document);
  if (characterPath === undefined)
    throw new Failure(`${path}: error: The graph names no character to fit the clips to. Set its "character".`);
  const read = await readModels([resolve(dirname(path), characterPath), ...clipPaths]);
  const { models, converted } = placeModels(path, read);
  const [{ character }, files] = [models[0]!, models.slice(1)];
  const clips = files.filter(({ rig }) => hasClips(rig));
  if (clips.length === 0) {
    const reason = files.length === 0 ? "This is the character, whose clips need no adding" : "There are no clips here";
    throw new Failure(`${clipPaths.join(", ")}: error: ${reason}. Name another file that has animations.`);
  }

  const before = fromDocument(document);
  const { model, report } = planAdoption(
    { clips, unused: files.filter((file) => !clips.includes(file)) },
    { model: before, characterPath, character, files: {} },
  );
  const updated = { ...document, ...model.settings };
  const rules = { objection: unlessForced(force), inputs: read.map(({ source }) => source) };
  await writeAll([...converted, changedTo(graph, updated)], rules);
  const rigs = Object.fromEntries(clips.map(({ path: file, rig }) => [file, rig]));
  tellResult(path, updated, character.rig, rigs, report);
}

export function addAdd(program: Command): void {
  program
    .command("add")
    .description("Fit the clips of more files to a graph's character, and add them to the graph")
    .argument("<graph>", "a *.animgraph.json file")
    .argument("<clips...>", ".glb, .gltf, .fbx or .bvh files, or folders of them")
    .addOption(forceOption())
    .action(add);
}
