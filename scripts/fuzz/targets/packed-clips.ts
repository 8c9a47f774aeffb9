import type { GraphDocument } from "@animgraph/runtime";
import { packClips } from "@animgraph/runtime/authoring";
import { readPackedClips } from "@animgraph/runtime/load";
import { hashOf } from "../../../runtime/src/graph/instance/hash.ts";
import { playBriefly } from "../inputs/game.ts";
import { mutateBytes } from "../inputs/mutate.ts";
import { compileProject, randomProject } from "../inputs/random-graph.ts";
import { demand, isSame, refusal, type Target } from "../verdict.ts";

const HEADER_BYTES = 24;

/** A random graph packs and plays. Damage is refused, and damage under a checksum that fits it never makes a NaN. */
export const packedClips: Target = (dice) => {
  const { document, rig, graphs } = randomProject(dice, dice.pick([0, 0.1]), 4);
  const packed = packClips(document, rig, { clipsFile: "hero.clips", graphs, error: dice.pick([0.01, 1, 100]) });
  const forge = () => {
    const bytes = packed.bytes.slice();
    for (let left = dice.pick([1, 1, 3, 20]); left > 0; left--)
      bytes[HEADER_BYTES + dice.below(bytes.length - HEADER_BYTES)] = dice.pick([0, 255, dice.below(256)]);
    new DataView(bytes.buffer).setInt32(12, hashOf(bytes.subarray(16)), true);
    return bytes;
  };
  const isForged = dice.chance(0.6);
  const bytes = isForged ? forge() : dice.chance(0.5) ? packed.bytes : mutateBytes(dice, packed.bytes);
  const isSound = isSame(bytes, packed.bytes);
  let graph;
  try {
    const shipped = JSON.parse(JSON.stringify({ ...packed, bytes: undefined })) as {
      document: GraphDocument;
      graphs: typeof graphs;
    };
    graph = compileProject({ ...shipped, rig: readPackedClips(bytes, rig) });
  } catch (error) {
    demand(!isSound, `A graph that was just packed was refused: ${(error as Error).message}`);
    return refusal(error);
  }
  demand(isSound || isForged, "Damaged clips were accepted.");
  playBriefly(dice, graph);
  return "accepted";
};
