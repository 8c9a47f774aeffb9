// What all the characters of one graph share. React asks for it in every render, so it is loaded once and kept.
import type { Material, Mesh, Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Graph } from "../graph/instance/instance.ts";
import type { GraphNames } from "../graph/state/names.ts";
import { LoadError } from "../load/basics/load-error.ts";
import { loadGraph } from "../load/load-graph.ts";
import type { CharacterFile, LoadOptions } from "../load/options.ts";
import { watchGraph } from "../load/watch-graph.ts";
import type { LoadedModel } from "../three/gltf-nodes.ts";
import { bytesOf } from "./model-bytes.ts";

/** Every bundler that builds React replaces this. */
declare const process: { readonly env: { readonly NODE_ENV?: string } };

/** A graph's address, or what `loadGraph` or `fitGraph` gave. */
export type GraphInput<Names extends GraphNames = GraphNames> =
  string | URL | { readonly graph: Graph<Names>; readonly character?: CharacterFile };

/** What decides how a graph and its model are loaded. */
export interface AssetOptions {
  /** The character as `useGLTF` or `useLoader` gave it. Its file is then not fetched again. */
  readonly gltf?: LoadedModel;
  /** Passed to `loadGraph` by the first call for this address. */
  readonly load?: Omit<LoadOptions, "character" | "signal" | "url">;
}

export interface Assets {
  readonly graph: Graph;
  readonly gltf: LoadedModel;
}

interface Entry {
  readonly assets: Promise<Assets>;
  readonly watch: AbortController;
}

type Entries = Map<LoadedModel | undefined, Entry>;

const byAddress = /* @__PURE__ */ new Map<string, Entries>();
const byGraph = /* @__PURE__ */ new WeakMap<Graph, Entries>();

const isAddress = (input: GraphInput) => typeof input === "string" || input instanceof URL;

function entriesOf(input: GraphInput): Entries {
  if (!isAddress(input) && !(input as Partial<typeof input> | undefined)?.graph) {
    throw new TypeError("Pass a graph's URL, or the whole result of `await loadGraph(…)` or `await fitGraph(…)`.");
  }
  const entries: Entries = (isAddress(input) ? byAddress.get(String(input)) : byGraph.get(input.graph)) ?? new Map();
  if (isAddress(input)) byAddress.set(String(input), entries);
  else byGraph.set(input.graph, entries);
  return entries;
}

async function parseModel({ url, bytes }: CharacterFile): Promise<LoadedModel> {
  const loader = new GLTFLoader();
  // The decoder is fetched only for a file that needs it.
  loader.register((parser) => ({
    name: "animgraph meshopt",
    async beforeRoot() {
      const { extensionsUsed = [] } = parser.json as { extensionsUsed?: string[] };
      if (!extensionsUsed.some((name) => name.endsWith("_meshopt_compression"))) return;
      Object.assign(parser.options, { meshoptDecoder: (await import("meshoptimizer/decoder")).MeshoptDecoder });
    },
  }));
  try {
    return await loader.parseAsync(bytes.buffer, new URL(".", url).href);
  } catch (error) {
    const message =
      `three.js could not load it (${error instanceof Error ? error.message : String(error)}). ` +
      "If it needs Draco or KTX2, load it with useGLTF, and pass the result as the `gltf` option.";
    throw new LoadError(url, "character", [{ severity: "error", code: "bad-model", path: [], message }]);
  }
}

async function loadAssets(input: GraphInput, { gltf, load }: AssetOptions, signal: AbortSignal): Promise<Assets> {
  if (gltf && !(gltf as Partial<LoadedModel>).parser) {
    throw new TypeError("The `gltf` option takes all that useGLTF returned, and not only its scene or nodes.");
  }
  const read = process.env.NODE_ENV === "development" ? watchGraph : loadGraph;
  const { graph, character } = isAddress(input)
    ? await read(input, { ...load, signal, ...(gltf && { character: await bytesOf(gltf) }) })
    : input;
  if (gltf) return { graph, gltf };
  if (!character) throw new TypeError("This graph comes without its character. Pass the model as the `gltf` option.");
  return { graph, gltf: await parseModel(character) };
}

/** The same promise at each call. A failure is kept too, or React would ask again without end. */
export function assetsOf(input: GraphInput, options: AssetOptions): Promise<Assets> {
  const entries = entriesOf(input);
  if (!entries.has(options.gltf)) {
    const watch = new AbortController();
    const assets = loadAssets(input, options, watch.signal);
    // A preload has nobody to tell. The component that needs it throws.
    assets.catch(() => {});
    entries.set(options.gltf, { assets, watch });
  }
  return entries.get(options.gltf)!.assets;
}

/** A character that still shows the model makes three.js upload it again. */
function freeOnGpu({ gltf }: Assets): void {
  gltf.scene.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material].flat() as Material[]) {
      for (const value of Object.values(each) as (Partial<Texture> | null)[]) if (value?.isTexture) value.dispose?.();
      each.dispose();
    }
  });
}

export function forgetAssets(input: GraphInput): void {
  const entries = entriesOf(input);
  for (const [given, { assets, watch }] of entries) {
    // A load that is under way ends first, since a component may be waiting for it.
    const end = (loaded?: Assets) => {
      watch.abort();
      if (loaded && !given) freeOnGpu(loaded);
    };
    assets.then(end, () => end());
  }
  entries.clear();
}
