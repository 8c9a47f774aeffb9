// The entry point for tools without a page: importing O3DE's graphs, and fitting them to a character.
export { applyAssignment, settleOn } from "@animgraph/pipeline/o3de/assigning/apply.ts";
export { animationsAmong, clipRows } from "@animgraph/pipeline/o3de/assigning/clip-rows.ts";
export { jointRows } from "@animgraph/pipeline/o3de/assigning/joint-rows.ts";
export { fromDocument, toDocument } from "@animgraph/pipeline/document/convert.ts";
export { importO3deGraph } from "@animgraph/pipeline/o3de/import-graph.ts";
export type { Remark } from "@animgraph/pipeline/o3de/xml/remarks.ts";
