import { isObject } from "../../format/document.ts";
import { resolvePath } from "../../format/linked-files.ts";
import { openContainer } from "../../gltf/container.ts";
import type { NodeDefinition } from "../../graph/node/definition.ts";
import type { Graph } from "../../graph/instance/instance.ts";
import { type HotReload, hotReloadOf } from "../../load/hot-reload.ts";
import type { Need } from "../../load/files.ts";
import type { Load } from "../../load/load-listener.ts";
import { type FileBytes, keyOf } from "./file-transfer.ts";
import { compileGraphFiles, type GraphFiles, knownRigs } from "./graph-files.ts";
import { NameGuard } from "./name-guard.ts";

/** A graph that the game has loaded, or an edit of it. */
export interface Version {
  readonly id: number;
  readonly fileName: string;
  readonly graph: Graph;
  readonly hotReload: HotReload;
  readonly guard: NameGuard;
  readonly nodes: readonly NodeDefinition[] | undefined;
  /** The first call fetches the models' textures, which the runtime has no use for. */
  gather(): Promise<Required<GraphFiles>>;
}

const versions = /* @__PURE__ */ new WeakMap<Graph, Version>();
const guards = /* @__PURE__ */ new WeakMap<HotReload, NameGuard>();
let lastId = 0;

export const versionOf = (graph: Graph): Version | undefined => versions.get(graph);

function add(parts: Omit<Version, "id">): Version {
  const version = { ...parts, id: ++lastId };
  versions.set(version.graph, version);
  return version;
}

function decode(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // Some exporters leave a "%" unescaped.
    return uri;
  }
}

function resourcesOf(model: FileBytes): string[] {
  const { buffers, images }: { buffers?: unknown; images?: unknown } = openContainer(model).json;
  const uris = [buffers, images].flat().map((entry) => isObject(entry) && entry.uri);
  return uris.flatMap((uri) => (typeof uri === "string" && !uri.startsWith("data:") ? decode(uri) : []));
}

/** Keeps the files of a load as they are now, since hot reload may replace them. */
export async function addLoaded({ graph, place, character: model, linked, files: reader }: Load): Promise<Version> {
  const { signal } = new AbortController();
  const named = isObject(linked.graphs?.[""]) && linked.graphs[""].character;
  const character = typeof named === "string" && named !== "" ? named : "character.glb";
  const document = await reader.bytes({ ...place, role: "graph" }, signal);
  const files = new Map<string, FileBytes>();
  const models = new Map<string, Need>();
  for (const path of Object.keys(linked.graphs ?? {}))
    if (path !== "") files.set(path, await reader.bytes({ ...reader.find(place, path), role: "graph" }, signal));
  for (const path of Object.keys(linked.files ?? {})) models.set(path, { ...reader.find(place, path), role: "clips" });
  models.set(character, model);
  for (const [path, need] of models) {
    files.set(path, await reader.bytes(need, signal));
    knownRigs.set(files.get(path)!, await reader.rig(need, signal));
  }

  const fileName = /^(?:data|blob):|\(graph\)$/.test(place.url.href)
    ? "game.animgraph.json"
    : decode(place.url.pathname.split("/").at(-1)!);
  async function gather(): Promise<Required<GraphFiles>> {
    for (const [path, need] of models) {
      for (const uri of resourcesOf(files.get(path)!)) {
        // The editor shows a model without a texture that is missing.
        const bytes = await reader.bytes({ ...reader.find(need, uri), role: "buffer" }, signal).catch(() => undefined);
        if (bytes) files.set(resolvePath(path, uri), bytes);
      }
    }
    return { fileName, document, character, files, origin: keyOf(document) };
  }
  let gathered: Promise<Required<GraphFiles>> | undefined;
  const hotReload = hotReloadOf(reader);
  const guard = guards.get(hotReload) ?? new NameGuard(hotReload);
  guards.set(hotReload, guard);
  return add({ graph, fileName, hotReload, guard, nodes: linked.nodes, gather: () => (gathered ??= gather()) });
}

/**
 * Swaps an edit into every character that plays the graph. If it has errors or lacks a name that the game uses,
 * this throws and nothing changes.
 */
export async function playEdit(
  before: Version,
  edit: Pick<GraphFiles, "document" | "files">,
  formerPaths: ReadonlyMap<string, string>,
): Promise<Version> {
  const former = await before.gather();
  const edited = { ...former, document: edit.document, files: new Map([...former.files, ...edit.files]) };
  const graph = await compileGraphFiles(edited, before.graph.rig, before.nodes);
  const version = add({ ...before, graph, gather: () => Promise.resolve(edited) });
  version.guard.playEdit(graph, formerPaths);
  return version;
}
