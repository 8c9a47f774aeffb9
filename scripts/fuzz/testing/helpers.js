// The unit tests' generators and file writers have no types. `helpers.d.ts` gives those that the fuzzers rely on.
export { bvhText } from "../../../pipeline/src/bvh/testing/bvh-text.ts";
export { fbxText } from "../../../pipeline/src/fbx/testing/fbx-text.ts";
export * as o3de from "../../../pipeline/src/o3de/testing/xml.ts";
export { ModelFile } from "../../../runtime/src/gltf/testing/model-file.ts";
export { liveBytes } from "../../../runtime/src/testing/allocation.ts";
export { machineRig, machineSettings, randomMachine } from "../../../runtime/src/testing/random-machines.ts";
export { gaitSettings, randomTree, turningRig } from "../../../runtime/src/testing/random-trees.ts";

/** On demand, since the engines take a second to start. */
export const physicsWorlds = async () => (await import("../../../runtime/src/ragdoll/testing/worlds.ts")).worlds;
