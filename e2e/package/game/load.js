import { loadGraph, watchGraph } from "@animgraph/runtime/load";

export const load = import.meta.env.DEV ? watchGraph : loadGraph;
