// Each limit that the docs state for a file, with the shapes of input that are hardest on it. The figures are written out
// here, and not imported, so that a change to one is noticed.
import type { Files } from "./files.ts";
import * as graphs from "./large-graphs.ts";
import * as models from "./large-models.ts";
import { packOf } from "./large-packs.ts";
import * as sources from "./large-sources.ts";

export interface Trial {
  /** The largest size that has to work. */
  readonly most: number;
  /** What the refusal of a larger one must say. */
  readonly named: RegExp;
  readonly make: (size: number) => Files | Promise<Files>;
}

const MEGABYTE = 2 ** 20;
const graphBytes = { most: 20 * MEGABYTE, named: /limit of 20 MB/ };
const listItems = { most: 1000, named: /1,000 items/ };
const nodes = { most: 10_000, named: /10,000 nodes/ };
const levels = { most: 32, named: /32 levels/ };
const modelBytes = { most: 512 * MEGABYTE, named: /limit of 512 MB/ };
const joints = { most: 4096, named: /limit of 4,096/ };
const decodedBytes = { most: 1024 * MEGABYTE, named: /limit of 1,024 MB/ };

export const trials: Readonly<Record<string, Trial>> = {
  "20 MB of events": { ...graphBytes, make: graphs.events },
  "20 MB of parameters": { ...graphBytes, make: graphs.parameters },
  "20 MB of transitions": { ...graphBytes, make: graphs.transitions },
  "20 MB of references": { ...graphBytes, most: 19, make: graphs.megabyteReferences },
  "1,000 items: markers": { ...listItems, make: graphs.markers },
  "1,000 items: blend space": { ...listItems, make: graphs.blendSpace },
  "1,000 items: sections": { ...listItems, make: graphs.sections },
  "1,000 items: legs": { ...listItems, make: models.legs },
  "1,000 items: takes": { ...listItems, make: (count) => models.takes(count, 2) },
  "1,000 items: tags": { ...listItems, make: (count) => models.takes(1, count, count) },
  "10,000 nodes: chained poses": { ...nodes, make: graphs.poseChain },
  "10,000 nodes: chained values": { ...nodes, make: graphs.valueChain },
  "10,000 nodes: states": { ...nodes, make: graphs.states },
  "10,000 nodes: references": { ...nodes, make: graphs.references },
  "256 curves": { most: 256, named: /limit of 256/, make: graphs.curves },
  "100 clip sets": { most: 100, named: /limit of 100 clip sets/, make: (sets) => graphs.clipSets(sets, 300) },
  "30,000 clip sets times nodes": {
    most: 3000,
    named: /limit of 9 clip sets/,
    make: (size) => graphs.clipSets(10, size),
  },
  "128 ragdoll bodies": { most: 128, named: /128 bodies/, make: models.ragdollChain },
  "4 hours of takes": { most: 4 * 3600, named: /limit of 4 hours/, make: (seconds) => models.takes(1, seconds) },
  "400 tags times hours": {
    most: 3600,
    named: /limit of 1 hours for 400/,
    make: (seconds) => models.takes(1, seconds, 400),
  },
  "32 levels: containers": { ...levels, make: graphs.nesting },
  "32 levels: references": { ...levels, make: graphs.nestedReferences },
  "512 MB .glb": { ...modelBytes, make: models.paddedGlb },
  // No string in V8 is longer.
  "512 MB .gltf": { ...modelBytes, most: modelBytes.most - 24, make: models.paddedGltf },
  "4,096 joints": { ...joints, make: models.jointChain },
  "65,536 morph targets": { most: 65_536, named: /limit of 65,536/, make: models.morphs },
  "1 GB of keys": { ...decodedBytes, make: models.keys },
  // Each track counts for its key and 256 bytes more.
  "1 GB of morph tracks": {
    ...decodedBytes,
    most: Math.floor(decodedBytes.most / (1024 * (4 + 256))),
    make: models.morphTracks,
  },
  "512 MB of packed clips": { ...modelBytes, make: (bytes) => packOf(1, bytes) },
  // A frame of 64 joints counts for 3,000 bytes, and each clip for one frame more than it has.
  "1 GB of packed clips": { ...decodedBytes, most: Math.floor(decodedBytes.most / (3000 * 1025)), make: packOf },
  "BVH: 4,096 joints": { ...joints, make: (count) => sources.bvhChain(count, 2) },
  // A joint counts for 1 kB, and a frame for its time and 64 quaternions.
  "BVH: 512 MB once converted": {
    ...modelBytes,
    most: Math.floor((modelBytes.most - 64 * 1024) / (4 + 64 * 16)),
    make: (frames) => sources.bvhChain(64, frames),
  },
  // At 30 frames a second, two joints move and a morph counts for a tenth of one.
  "FBX: 2,000,000 added keys": {
    most: Math.floor(2_000_000 / (30 * 2.1)),
    named: /limit of 2,000,000/,
    make: sources.fbxSeconds,
  },
  "FBX: 50,000 repeated objects": { most: 500, named: /limit of 50,000/, make: sources.fbxInstances },
};
