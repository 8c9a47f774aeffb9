// What a few of a take's poses tell. Only pose work goes by it, so packing may change it.
import type { ClipPlayer } from "../../../graph/clips/clip-player.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Address } from "../../../pose/heap.ts";
import { channelStarts, jointStart, LANES } from "../../../pose/layout.ts";

export interface Glance {
  /** Whether a joint ends otherwise than it starts, so that looping the take is a jump. */
  readonly hasSeam: boolean;
  /** For each joint, whether it or one below it changes during the take. */
  readonly changes: readonly boolean[];
}

const PHASES = [0, 1, 0.37, 0.71];
/** The cosine of half a degree, which is half the turn that counts. */
const SAME_ROTATION = 0.99996;
const NOISE = 1e-5;

/** @param buffer A pose to work in. */
export function glanceAt({ poses, rig }: NodeBuilder, player: ClipPlayer, buffer: Address): Glance {
  const seen: Float32Array[] = [];
  poses.survey(player, PHASES, buffer, () =>
    seen.push(poses.heap.f32.slice(buffer >> 2, (buffer >> 2) + 2 * poses.slotsPerPose)),
  );
  const [start, end] = [seen[0]!, seen[1]!];
  const partsOf = (joint: number, first: number, length: number) =>
    Array.from({ length }, (_, part) => jointStart(joint) + first + part * LANES);
  const turnsBack = (joint: number) =>
    Math.abs(partsOf(joint, channelStarts.rotation, 4).reduce((sum, at) => sum + start[at]! * end[at]!, 0)) >=
    SAME_ROTATION;
  const changes = rig.joints.map((_, joint) =>
    partsOf(joint, channelStarts.translation, 7).some((at) =>
      seen.some((pose) => Math.abs(pose[at]! - start[at]!) > NOISE),
    ),
  );
  for (const [joint, { parent }] of [...rig.joints.entries()].reverse())
    if (parent >= 0) changes[parent] ||= changes[joint]!;
  return { hasSeam: ![...rig.joints.keys()].every(turnsBack), changes };
}
