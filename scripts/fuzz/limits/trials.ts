// Each limit that docs/format.md states, with the shapes of input that are hardest on it. The figures are written out
// here, and not imported, so that a change to one is noticed.
import type { Files } from "./files.ts";
import * as graphs from "./large-graphs.ts";
import * as models from "./large-models.ts";

export interface Trial {
  /** The largest size that has to work. */
  readonly most: number;
  /** What the refusal of a larger one must say. */
  readonly named: RegExp;
  readonly make: (size: number) => Files;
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
  "10,000 nodes: chained poses": { ...nodes, make: graphs.poseChain },
  "10,000 nodes: chained values": { ...nodes, make: graphs.valueChain },
  "10,000 nodes: states": { ...nodes, make: graphs.states },
  "10,000 nodes: references": { ...nodes, make: graphs.references },
  "256 curves": { most: 256, named: /limit of 256/, make: graphs.curves },
  "100 clip sets": { most: 100, named: /limit of 100 clip sets/, make: graphs.clipSets },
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
};
