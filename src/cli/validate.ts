import type { Command } from "commander";
import { loadGraph } from "./project.ts";

export function addValidate(program: Command): void {
  program
    .command("validate")
    .description("Check a graph, and print every problem in it")
    .argument("<graph>", "a *.animgraph.json file")
    .option("--character <file>", "a .glb or .gltf to use in place of the graph's own character")
    .action(async (path: string, { character }: { character?: string }) => {
      const graph = await loadGraph(path, character);
      const unchecked = graph ? "" : " It names no character, so clips and joints were not checked: pass --character.";
      console.log(`${path} is valid.${unchecked}`);
    });
}
