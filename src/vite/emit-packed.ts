import { basename, posix } from "node:path";
import { hashedName } from "@animgraph/pipeline/pack/hashed-name.ts";
import { packGame } from "@animgraph/pipeline/pack/pack-game.ts";
import type { Rollup } from "vite";
import { readBeside } from "../cli/read-beside.ts";
import type { OpenGraph } from "./open-graph.ts";

/** Adds a packed graph and its files to the build. Gives an expression for its URL, which holds under any `base`. */
export async function emitPacked(
  context: Rollup.PluginContext,
  file: string,
  { nodes }: OpenGraph,
  error: number,
): Promise<string> {
  const name = basename(file);
  const game = await packGame(name, readBeside(file), { error, nodes: nodes.map(({ definition }) => definition) });
  // The graph names its files as its neighbours, so `assetFileNames` must not rename or move them.
  const emit = (each: string, source: Uint8Array) =>
    context.emitFile({ type: "asset", fileName: posix.join(context.environment.config.build.assetsDir, each), source });
  for (const [each, source] of game.files) emit(each, source);
  return `import.meta.ROLLUP_FILE_URL_${emit(hashedName(name, ".animgraph.json", game.graph), game.graph)}`;
}
