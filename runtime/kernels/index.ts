// AssemblyScript, compiled by scripts/build-kernels.mjs. Every pointer is a byte address that the caller allocated.
export { add, blend, copy, subtract } from "./combine";
export { modelMatrices } from "./matrices";
export { sample } from "./sample";
