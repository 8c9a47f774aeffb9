import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { HeapView } from "../../../pose/heap-view.ts";
import { bindPosition } from "../../../rig/bind-chain.ts";
import { minus } from "../../../rig/math.ts";
import { lineage } from "../../../rig/model-space.ts";
import { jointOffset, storePath } from "../kit/kernels.ts";
import type { LegJoints } from "../kit/leg-joints.ts";
import { type KeptLayout, keptLayout, leg, stance } from "./layout.ts";

/** The kernel memory that one node works in. All characters take turns in it. */
export interface Records {
  readonly stance: HeapView;
  readonly legs: readonly HeapView[];
  readonly kept: HeapView;
  readonly layout: KeptLayout;
}

/** In the bind pose, in metres. */
export interface LegSizes {
  readonly ankleHeight: number;
  readonly toeHeight: number;
  readonly length: number;
}

function writeLinks({ poses }: NodeBuilder, record: HeapView, at: number, links: readonly number[]): void {
  poses.heap.i32.set(links, (record.address >> 2) + at);
}

/** Records with all that the kernels need to find the ground under each foot. */
export function footingRecords(node: NodeBuilder, sizes: readonly LegSizes[]): Records {
  const layout = keptLayout(sizes.length);
  const kept = node.poses.privateBlock(layout.words);
  const legs = sizes.map(({ ankleHeight, toeHeight, length }, index) => {
    const record = node.poses.privateBlock(leg.words);
    const words = [layout.memory(index), layout.goal(index), ...[0, 1, 2].map((which) => layout.ray(index, which))];
    const addresses = words.map((word) => kept.address + 4 * word);
    writeLinks(node, record, leg.keptLinks, addresses);
    record.f32.set([ankleHeight, toeHeight, length || 1], leg.bindSizes);
    return record;
  });
  const record = node.poses.privateBlock(stance.words);
  const firstTwo = legs.slice(0, 2).map(({ address }) => address);
  writeLinks(node, record, stance.legLinks, firstTwo);
  writeLinks(node, record, stance.keptLinks, [kept.address, 4 * layout.words]);
  return { stance: record, legs, kept, layout };
}

/** Footplant IK's records, whose kernels also read and bend the legs. The left leg comes first. */
export function makeRecords(node: NodeBuilder, hip: number, legs: readonly LegJoints[]): Records {
  const { rig, correction } = node;
  const placeOf = (joint: number) => bindPosition(rig, joint, correction);
  const boneLength = (from: number, to: number) => Math.hypot(...minus(placeOf(to), placeOf(from)));
  /** From below one joint, or from the top, down to another. */
  const pathOf = (above: number, last: number) =>
    storePath(node, lineage(rig, last).reverse().slice(lineage(rig, above).length)).address;

  const sizes = legs.map(({ thigh, knee, foot, toe }) => ({
    ankleHeight: placeOf(foot)[1],
    toeHeight: placeOf(toe)[1],
    length: boneLength(thigh, knee) + boneLength(knee, foot),
  }));
  const records = footingRecords(node, sizes);
  for (const [side, { thigh, knee, foot, toe, fold }] of legs.entries()) {
    writeLinks(node, records.legs[side]!, leg.jointLinks, [
      pathOf(hip, rig.joints[thigh]!.parent),
      jointOffset(thigh),
      pathOf(thigh, rig.joints[knee]!.parent),
      jointOffset(knee),
      pathOf(knee, rig.joints[foot]!.parent),
      jointOffset(foot),
      pathOf(foot, toe),
    ]);
    records.legs[side]!.f32.set(fold, leg.fold);
  }
  writeLinks(node, records.stance, stance.hipLinks, [pathOf(-1, rig.joints[hip]!.parent), jointOffset(hip)]);
  records.stance.f32.set(correction.rotation, stance.upright);
  records.stance.f32[stance.metres] = correction.scale;
  return records;
}
