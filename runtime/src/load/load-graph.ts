import type { LinkOptions } from "./compile-linked.ts";
import { controllerTypes } from "../format/controller-types.ts";
import { type Diagnostic, isError } from "../format/diagnostics.ts";
import { FOOT_LOCK, isObject } from "../format/document.ts";
import { limits } from "../format/limits.ts";
import {
  hasCurvesOrClipSets,
  hasFootLock,
  linkedFiles,
  needsExternalFiles,
  needsRareFeatures,
  nodesIn,
} from "../format/linked-files.ts";
import { catalogOf } from "../format/node-type.ts";
import type { GraphNames } from "../graph/state/names.ts";
import { hasPlainLegs } from "../rig/limbs/limb-finders.ts";
import type { Rig } from "../rig/rig.ts";
import { isBytes } from "./basics/bytes.ts";
import { characterFile } from "./character-file.ts";
import { Files, type Need } from "./files.ts";
import { LoadError } from "./basics/load-error.ts";
import { loadListeners } from "./load-listener.ts";
import type { GraphSource, LoadedGraph, LoadOptions } from "./options.ts";
import { beside, locate, type Place } from "./place.ts";
import { checkReviewed, common, compileReviewed } from "./parts/core.ts";

/** No address starts as a JSON object does, or has a line break. */
function isAddress(source: GraphSource): source is string | URL {
  return source instanceof URL || (typeof source === "string" && !/^\s*\{\s*["/}]|\n/.test(source));
}

/** @internal Finds where the graph is, and hands `files` what the game has already. */
export function start(source: GraphSource, options: LoadOptions, files: Files): Place {
  // A Response or a Blob has `arrayBuffer`. To name Response would make Node load all its HTTP code.
  if (!source || source instanceof Promise || "arrayBuffer" in Object(source)) {
    throw new TypeError("Pass a graph's URL or path, or else its bytes, its text or its parsed JSON.");
  }
  const place = locate(isAddress(source) ? source : (options.url ?? "(graph)"));
  for (const [path, file] of Object.entries(options.files ?? {})) {
    if (file instanceof URL) files.move(beside(place, path), locate(file));
    else files.give(beside(place, path), file);
  }
  if (!isAddress(source)) files.give(place, source);
  return place;
}

async function findCharacter(place: Place, document: unknown, options: LoadOptions, files: Files): Promise<Need> {
  const { character } = options;
  if (character !== undefined && !isBytes(character)) return { ...locate(character), role: "character" };
  const path = isObject(document) && typeof document.character === "string" ? document.character : "";
  if (path === "" && !character) {
    const message = "The graph names no character. Give it one, or pass the `character` option.";
    const missing: Diagnostic = { severity: "error", code: "missing-key", path: ["character"], message };
    const others = checkReviewed(document, (await catalogFor([document], options)).catalog);
    throw new LoadError(place.name, "graph", [missing, ...others]);
  }
  const need: Need = { ...files.find(place, path || "character.glb"), role: "character", namedBy: place.name };
  if (character) files.give(need, character);
  return need;
}

/** Asks for each linked file as soon as it is known of. Failures come in the order of the documents, not of arrival. */
async function readLinked(place: Place, document: unknown, files: Files, signal: AbortSignal): Promise<LinkOptions> {
  const graphs = new Map<string, Promise<unknown>>([["", Promise.resolve(document)]]);
  const rigs = new Map<string, Promise<Rig>>();
  async function follow(key: string, each: unknown, depth: number): Promise<void> {
    const namedBy = key === "" ? place.name : files.find(place, key).name;
    const linked = linkedFiles(each, key);
    const unseen = linked.graphs.filter((path) => !graphs.has(path));
    if (depth > limits.levels || graphs.size + unseen.length > limits.nodes) {
      const most = `${limits.levels} levels or ${limits.nodes.toLocaleString("en")} nodes`;
      const message = `With its references, the graph is past the limit of ${most}. Refer to fewer.`;
      throw new LoadError(place.name, "graph", [{ severity: "error", code: "limit-exceeded", path: [], message }]);
    }
    for (const path of linked.clipFiles) {
      rigs.set(path, files.rig({ ...files.find(place, path), role: "clips", namedBy }, signal));
    }
    for (const path of unseen)
      graphs.set(path, files.document({ ...files.find(place, path), role: "graph", namedBy }, signal));
    await inOrder([
      ...linked.clipFiles.map((path) => rigs.get(path)!),
      ...unseen.map(async (path) => follow(path, await graphs.get(path), depth + 1)),
    ]);
  }
  await follow("", document, 0);
  return { files: await settled(rigs), graphs: await settled(graphs) };
}

async function inOrder(work: readonly (Promise<unknown> | undefined)[]): Promise<void> {
  for (const each of work) each?.catch(() => {});
  for (const each of work) await each;
}

async function settled<Value>(promises: ReadonlyMap<string, Promise<Value>>): Promise<Record<string, Value>> {
  return Object.fromEntries(await Promise.all([...promises].map(async ([key, value]) => [key, await value] as const)));
}

/** Fetches each list of nodes only if a document has one of them. The game's own come last. */
async function catalogFor(documents: readonly unknown[], { nodes: own = [] }: LoadOptions) {
  const types = documents.flatMap(nodesIn).map(({ type }) => type as string);
  const atHand = catalogOf([...common, ...own]);
  const parts = await Promise.all([
    types.some((type) => !atHand.has(type) && !controllerTypes.includes(type) && type !== FOOT_LOCK) &&
      import("./parts/rare-nodes.ts"),
    (types.includes(FOOT_LOCK) || hasFootLock(documents[0])) && import("./parts/foot-lock.ts"),
    types.some((type) => controllerTypes.includes(type) && !/-warp|-matching/.test(type)) &&
      import("./parts/controllers.ts"),
    types.some((type) => /-warp/.test(type)) && import("./parts/warps.ts"),
    types.includes("motion-matching") && import("./parts/motion-matching.ts"),
    types.some((type) => /ragdoll-/.test(type)) && import("./parts/ragdoll.ts"),
    types.includes("ground-legs") && import("./parts/ground-legs.ts"),
  ]);
  const [rare = [], lock = [], ...controllers] = parts.map((part) => (part ? Object.values(part.nodes).flat() : []));
  const nodes = [...controllers.flat(), ...own];
  return { nodes, catalog: catalogOf([...common, ...rare, ...lock, ...nodes]) };
}

async function rareFeaturesFor(documents: readonly unknown[], rig: Promise<Rig>, { nodes: own = [] }: LoadOptions) {
  // A game's own node may take the type of a common one.
  const isCommon = (type: unknown) =>
    common.some((node) => node.type === type) && !own.some((node) => node.type === type);
  const lock = isObject(documents[0]) && documents[0].footLock;
  const isNeeded =
    documents.some((each) => needsRareFeatures(each, isCommon)) || (isObject(lock) && !hasPlainLegs(await rig, lock));
  return isNeeded ? import("./parts/rare-features.ts") : undefined;
}

async function readAll(place: Place, options: LoadOptions, files: Files, signal: AbortSignal): Promise<LoadedGraph> {
  const document = await files.document({ ...place, role: "graph" }, signal);
  const character = await findCharacter(place, document, options, files);
  const packed = isObject(document) && typeof document.packedClips === "string" ? document.packedClips : "";
  const rig = packed
    ? files.packedRig({ ...files.find(place, packed), role: "clips", namedBy: place.name }, character, signal)
    : files.rig(character, signal);
  const linked = readLinked(place, document, files, signal);
  const documents = linked.then(({ graphs = {} }) => [document, ...Object.values(graphs)]);
  const types = documents.then((all) => catalogFor(all, options));
  const extras = documents.then((all) =>
    all.some(hasCurvesOrClipSets) ? import("./parts/curves-and-clip-sets.ts") : undefined,
  );
  const rare = documents.then((all) => rareFeaturesFor(all, rig, options));
  // Retargeting and references are fetched only for a graph that has them.
  const resolver = needsExternalFiles(document) ? import("./parts/external-files.ts") : undefined;
  const hasRootMotion = isObject(document) && isObject(document.rootMotion) && Boolean(document.rootMotion.joint);
  const check = hasRootMotion || packed ? undefined : import("./parts/missing-root-motion.ts");
  await inOrder([rig, linked, types, extras, rare, resolver, check]);
  const { nodes, catalog } = await types;
  const given = { ...(await linked), nodes };
  const external = (await resolver)?.externalFiles(given.files ?? {}, given.graphs ?? {});
  const { graph, diagnostics } = compileReviewed(
    document,
    {
      rig: await rig,
      external,
      catalog,
      completeProgram: (await extras)?.completeProgram,
      rareFeatures: (await rare)?.rareFeatures,
    },
    [(await rare)?.findKindMismatches, (await check)?.findMissingRootMotion].filter((review) => review !== undefined),
  );
  if (diagnostics.some(isError)) {
    graph.dispose();
    throw new LoadError(place.name, "graph", diagnostics);
  }
  const bytes = await files.bytes(character, signal);
  for (const listener of loadListeners) await listener({ graph, place, character, linked: given, files });
  return {
    graph,
    character: characterFile(character.url.href, bytes),
    warnings: diagnostics,
    sources: { ...given, document, catalog },
  };
}

/** What each graph keeps alive for later loads to share. */
const keptBy = /* @__PURE__ */ new WeakMap<object, object>();

/** @internal However it ends, no request is left running that only it waits for. */
export async function loadFrom(place: Place, options: LoadOptions, files: Files): Promise<LoadedGraph> {
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  const requests = new AbortController();
  const shared = files.begin();
  try {
    return await new Promise((resolve, reject) => {
      // A game's own `fetch` or `read` may not heed the signal.
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: requests.signal });
      shared.onProgress = (progress) => {
        // What it throws must end this load, and not the others that wait for the same file.
        try {
          if (!requests.signal.aborted) onProgress?.(progress);
        } catch (error) {
          reject(error);
        }
      };
      readAll(place, options, files, requests.signal).then((loaded) => {
        keptBy.set(loaded.graph, shared.kept);
        resolve(loaded);
      }, reject);
    });
  } finally {
    requests.abort();
    shared.end();
  }
}

/**
 * Loads and compiles a graph, with its character, clip files, buffers and referenced graphs. They are fetched side by
 * side, and each once. Graphs that name the same file share the work on it. A file that is missing or has errors rejects with a `LoadError` that names it.
 * `Names` comes from `animgraph types`, and is taken on trust.
 *
 * @param source A URL, which may start from the page or worker; in Node also a path. Or the graph's own bytes, text or
 * parsed JSON.
 * @example
 * const { graph, character } = await loadGraph("hero.animgraph.json");
 * const hero = graph.createInstance(); // and give the engine character.bytes
 */
export async function loadGraph<Names extends GraphNames = GraphNames>(
  source: GraphSource,
  options: LoadOptions = {},
): Promise<LoadedGraph<Names>> {
  const files = new Files(options);
  return (await loadFrom(start(source, options, files), options, files)) as LoadedGraph<Names>;
}
