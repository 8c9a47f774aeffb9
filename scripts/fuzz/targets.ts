import { bvh, fbx } from "./targets/converted.ts";
import { fit } from "./targets/fit.ts";
import { swap } from "./targets/swap.ts";
import { graphJson, graphText } from "./targets/documents.ts";
import { gltf } from "./targets/gltf.ts";
import { linkEditor, linkGame } from "./targets/link.ts";
import { o3deGraph } from "./targets/o3de.ts";
import { packedClips } from "./targets/packed-clips.ts";
import { play } from "./targets/play.ts";
import { ragdolls } from "./targets/ragdolls.ts";
import { recording, testFile } from "./targets/recordings.ts";
import { savedState } from "./targets/saved-states.ts";
import { forgedSnapshot, snapshot } from "./targets/snapshots.ts";
import type { Target } from "./verdict.ts";

/** Those that `npm test` has a short run of. */
export const quickTargets: Readonly<Record<string, Target>> = {
  "graph-text": graphText,
  "graph-json": graphJson,
  recording,
  "test-file": testFile,
  snapshot,
  "forged-snapshot": forgedSnapshot,
  "saved-state": savedState,
  o3de: o3deGraph,
  gltf,
  "packed-clips": packedClips,
  "link-game": linkGame,
  "link-editor": linkEditor,
  play,
  ragdolls,
};

/** By the name that `--target` takes. */
export const targets: Readonly<Record<string, Target>> = { ...quickTargets, swap, fit, fbx, bvh };
