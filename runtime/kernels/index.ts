// AssemblyScript, compiled by scripts/build-kernels.mjs. Every pointer is a byte address that the caller allocated.
export { add, blend, blendThree, copy, subtract } from "./combine";
export { modelMatrices } from "./matrices";
export { modelRotations } from "./model-rotations";
export { sample } from "./sample";
export { skinBounds, skinMatrices } from "./skins";
