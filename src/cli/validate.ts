import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Diagnostic } from "@animgraph/runtime";
import { findOnDisk } from "@animgraph/runtime/authoring";
import { checkFit } from "@animgraph/runtime/fit";
import { readGltfWithBounds } from "@animgraph/runtime/gltf";
import type { LoadedGraph } from "@animgraph/runtime/load";
import type { Command } from "commander";
import { loadNodes, type NodesOption, nodesOption } from "./custom-nodes/load-nodes.ts";
import { listDiagnostics } from "./failure.ts";
import { loadProject } from "./project.ts";

/** The character is read again with its mesh, which a game's loading skips, so that the editor and this agree. */
async function misfitsOf({ character, sources }: LoadedGraph): Promise<readonly Diagnostic[]> {
  const resolve = async (path: string) => readFile(await findOnDisk(join(dirname(fileURLToPath(character.url)), path)));
  return checkFit(sources.document, await readGltfWithBounds(character.bytes, { resolve }), sources.files);
}

export function addValidate(program: Command): void {
  program
    .command("validate")
    .description("Check a graph, and print every problem in it")
    .argument("<graph>", "a *.animgraph.json file")
    .option("--character <file>", "a .glb or .gltf to use in place of the graph's own character")
    .addOption(nodesOption())
    .action(async (path: string, { character, nodes }: NodesOption & { character?: string }) => {
      const loaded = await loadProject(path, character, await loadNodes(nodes));
      const misfits = loaded ? await misfitsOf(loaded) : [];
      if (misfits.length > 0) console.error(listDiagnostics(path, misfits));
      const unchecked = loaded ? "" : " It names no character, so clips and joints were not checked: pass --character.";
      console.log(`${path} is valid.${unchecked}`);
    });
}
