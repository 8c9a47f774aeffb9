import { checkFit } from "@animgraph/runtime/fit";
import type { Command } from "commander";
import { loadNodes, type NodesOption, nodesOption } from "./custom-nodes/load-nodes.ts";
import { listDiagnostics } from "./failure.ts";
import { loadProject } from "./project.ts";

export function addValidate(program: Command): void {
  program
    .command("validate")
    .description("Check a graph, and print every problem in it")
    .argument("<graph>", "a *.animgraph.json file")
    .option("--character <file>", "a .glb or .gltf to use in place of the graph's own character")
    .addOption(nodesOption())
    .action(async (path: string, { character, nodes }: NodesOption & { character?: string }) => {
      const loaded = await loadProject(path, character, await loadNodes(nodes));
      const misfits = loaded ? checkFit(loaded.sources.document, loaded.graph.rig, loaded.sources.files) : [];
      if (misfits.length > 0) console.error(listDiagnostics(path, misfits));
      const unchecked = loaded ? "" : " It names no character, so clips and joints were not checked: pass --character.";
      console.log(`${path} is valid.${unchecked}`);
    });
}
