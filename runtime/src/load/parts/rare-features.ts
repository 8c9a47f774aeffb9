export * from "./core.ts";
export { rareFeatures } from "../../graph/rare-features.ts";
export { findKindMismatches } from "../../graph/review/pose-kinds.ts";
