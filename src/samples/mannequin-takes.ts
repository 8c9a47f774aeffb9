import { NodeIO } from "@gltf-transform/core";
import { addAnimation } from "./gltf/animations.ts";
import { addSkeleton, createDocument } from "./gltf/skeleton.ts";
import { DANCE_CARDS } from "./takes/dance-cards.ts";
import { performTake } from "./takes/take.ts";

/** Takes for motion matching: the mannequin's skeleton with no mesh, and a clip for each dance card. */
export function buildTakes(): Promise<Uint8Array> {
  const { document } = createDocument();
  const { joints } = addSkeleton(document);
  for (const [name, card] of Object.entries(DANCE_CARDS)) addAnimation(document, performTake(name, card), joints);
  return new NodeIO().writeBinary(document);
}
