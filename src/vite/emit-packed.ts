import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, posix } from "node:path";
import { hashedName } from "@animgraph/pipeline/pack/hashed-name.ts";
import { packGame } from "@animgraph/pipeline/pack/pack-game.ts";
import type { Rollup } from "vite";
import { readBeside } from "../cli/read-beside.ts";
import type { OpenGraph } from "./open-graph.ts";

/** By Vite's environment, then by graph, then by file name. */
const emitted = new WeakMap<object, Map<string, Map<string, Uint8Array>>>();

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
  const files = new Map<string, Uint8Array>();
  function emit(each: string, source: Uint8Array): string {
    const fileName = posix.join(context.environment.config.build.assetsDir, each);
    files.set(fileName, source);
    return context.emitFile({ type: "asset", fileName, source });
  }
  const { environment } = context;
  emitted.set(environment, (emitted.get(environment) ?? new Map()).set(file, files));
  for (const [each, source] of game.files) emit(each, source);
  return `import.meta.ROLLUP_FILE_URL_${emit(hashedName(name, ".animgraph.json", game.graph), game.graph)}`;
}

function emittedIn({ environment }: Rollup.PluginContext): Map<string, Uint8Array> {
  return new Map([...(emitted.get(environment)?.values() ?? [])].flatMap((each) => [...each]));
}

/** Vite gives a server the address that a page would fetch. The server reads its own copy, beside its script. */
export function urlOnServer(
  this: Rollup.PluginContext,
  { fileName, relativePath }: { readonly fileName: string; readonly relativePath: string },
): string | undefined {
  if (this.environment.config.consumer !== "server" || !emittedIn(this).has(fileName)) return undefined;
  return `new URL(${JSON.stringify(relativePath.split("/").map(encodeURIComponent).join("/"))}, import.meta.url).href`;
}

/** Vite removes all assets from a server's build, since a page would not load them from there. The server needs these. */
export async function keepPacked(
  this: Rollup.PluginContext,
  { dir = "" }: { readonly dir?: string | undefined },
): Promise<void> {
  if (this.environment.config.build.emitAssets) return;
  for (const [fileName, source] of emittedIn(this)) {
    await mkdir(dirname(join(dir, fileName)), { recursive: true });
    await writeFile(join(dir, fileName), source);
  }
}
