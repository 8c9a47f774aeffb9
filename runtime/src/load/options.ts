import type { Diagnostic } from "../format/diagnostics.ts";
import type { Catalog } from "../format/node-type.ts";
import type { NodeDefinition } from "../graph/node/definition.ts";
import type { Graph } from "../graph/instance/instance.ts";
import type { GraphNames } from "../graph/state/names.ts";
import type { LinkOptions } from "./compile-linked.ts";

/** Where a graph is, or else the graph itself: its bytes, its text or its parsed JSON. */
export type GraphSource = string | URL | Uint8Array | ArrayBuffer | object;

export interface LoadOptions {
  /** Where a graph that is passed as bytes, text or JSON came from. Its paths start there, or else from the page. */
  readonly url?: string | URL;
  /** A model to use in place of the graph's `character`: its bytes, or an address like that of the graph. */
  readonly character?: string | URL | Uint8Array | ArrayBuffer;
  /**
   * Files that are not to be fetched from their place, under their paths from the graph's folder. Each is its bytes,
   * a graph's text or parsed JSON, or the `URL` object of where it is instead.
   */
  readonly files?: Readonly<Record<string, URL | Uint8Array | ArrayBuffer | string | object>>;
  /** Your own kinds of node, made with `defineNode`. */
  readonly nodes?: readonly NodeDefinition[];
  /** Used in place of the global `fetch`: to add credentials, say. Pass `init` on. */
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** Reads each file in place of the network and the disk: from an archive or an asset cache, say. */
  readonly read?: (url: URL, signal: AbortSignal) => Uint8Array | ArrayBuffer | Promise<Uint8Array | ArrayBuffer>;
  /** Cancels the requests. The promise then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called as the files' bytes arrive. */
  readonly onProgress?: (progress: LoadProgress) => void;
  /** For `watchGraph`. `loadGraph` ignores it, so one call can serve development and production. */
  readonly watch?: WatchOptions;
}

export interface LoadProgress {
  /** The bytes that have arrived. */
  readonly loaded: number;
  /** The bytes of the files that have begun to arrive. It grows as more do, and in the end it equals `loaded`. */
  readonly total: number;
}

export interface WatchOptions {
  /** Called once the characters play a saved graph. By default that is logged, with the graph's warnings. */
  readonly onReload?: (loaded: LoadedGraph) => void;
  /** Called once for each save that cannot be played, usually with a `LoadError`. By default it is logged. */
  readonly onError?: (error: Error) => void;
  /** Seconds between looks at the files: 0.25 by default. */
  readonly interval?: number;
}

/** The character's file, for the engine to load without a second download. */
export interface CharacterFile {
  /** A whole URL, from which a .gltf's textures and buffers are found. */
  readonly url: string;
  /** `bytes.buffer` holds the file and nothing else. It is this load's own copy, to change or transfer. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export interface LoadedGraph<Names extends GraphNames = GraphNames> {
  readonly graph: Graph<Names>;
  readonly character: CharacterFile;
  /** What plays, but may not be what was meant. `describeDiagnostic` makes a line of each. */
  readonly warnings: readonly Diagnostic[];
  /** @internal What it was compiled from, for `fitGraph`. */
  readonly sources: LinkOptions & { readonly document: unknown; readonly catalog: Catalog<NodeDefinition> };
}
