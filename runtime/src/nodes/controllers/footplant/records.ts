import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { HeapView } from "../../../pose/heap-view.ts";
import { correctionTransform } from "../../../rig/correction.ts";
import { minus } from "../../../rig/math.ts";
import { chainPosition, lineage } from "../../../rig/model-space.ts";
import { jointOffset, storePath } from "../kit/kernels.ts";
import type { LegJoints } from "../kit/leg-joints.ts";
import { kept, leg, RAYS_PER_LEG, ray, stance } from "./layout.ts";

/** The kernel memory that one Footplant IK node works in. All characters take turns in it. */
export interface Records {
  readonly stance: HeapView;
  readonly legs: readonly HeapView[];
  readonly kept: HeapView;
}

/** Makes the records, and fills in all that never changes. The left leg comes first. */
export function makeRecords(node: NodeBuilder, hip: number, legs: readonly LegJoints[]): Records {
  const { rig, poses, correction } = node;
  const bindPosition = (joint: number) =>
    chainPosition([...lineage(rig, joint).map((each) => rig.joints[each]!.bind), correctionTransform(correction)]);
  const boneLength = (from: number, to: number) => Math.hypot(...minus(bindPosition(to), bindPosition(from)));
  /** From below one joint, or from the top, down to another. */
  const pathOf = (above: number, last: number) =>
    storePath(node, lineage(rig, last).reverse().slice(lineage(rig, above).length)).address;
  const writeWords = (record: HeapView, at: number, words: number[]) =>
    poses.heap.i32.set(words, (record.address >> 2) + at);

  const memory = poses.privateBlock(kept.words);
  const inMemory = (word: number) => memory.address + 4 * word;
  const legRecords = legs.map(({ thigh, knee, foot, toe, fold }, side) => {
    const record = poses.privateBlock(leg.words);
    const rays = Array.from(
      { length: RAYS_PER_LEG },
      (_, each) => kept.rays + (side * RAYS_PER_LEG + each) * ray.words,
    );
    writeWords(record, leg.links, [
      ...[kept.memory(side), kept.goal(side), ...rays].map(inMemory),
      pathOf(hip, rig.joints[thigh]!.parent),
      jointOffset(thigh),
      pathOf(thigh, rig.joints[knee]!.parent),
      jointOffset(knee),
      pathOf(knee, rig.joints[foot]!.parent),
      jointOffset(foot),
      pathOf(foot, toe),
    ]);
    const length = boneLength(thigh, knee) + boneLength(knee, foot) || 1;
    record.f32.set([bindPosition(foot)[1], bindPosition(toe)[1], length], leg.bindSizes);
    record.f32.set(fold, leg.fold);
    return record;
  });

  const record = poses.privateBlock(stance.words);
  const toHip = pathOf(-1, rig.joints[hip]!.parent);
  const addresses = legRecords.map(({ address }) => address);
  writeWords(record, stance.links, [...addresses, toHip, jointOffset(hip), memory.address, 4 * kept.words]);
  record.f32.set(correction.rotation, stance.upright);
  record.f32[stance.metres] = correction.scale;
  return { stance: record, legs: legRecords, kept: memory };
}
