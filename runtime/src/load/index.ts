// Loads a graph with all of its files, in a page, a worker or Node.
export { compileLinked, type LinkOptions } from "./compile-linked.ts";
export { type FileRole, LoadError } from "./basics/load-error.ts";
export { loadGraph } from "./load-graph.ts";
export type { CharacterFile, GraphSource, LoadedGraph, LoadOptions, LoadProgress, WatchOptions } from "./options.ts";
export { watchGraph } from "./watch-graph.ts";
export { readPackedClips } from "../packed/read-pack.ts";
