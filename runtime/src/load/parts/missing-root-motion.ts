export * from "./core.ts";
export { findMissingRootMotion } from "../../graph/review/missing-root-motion.ts";
