import {
  type Column,
  columnOf,
  conjugateAll,
  fromParentAll,
  minusAll,
  multiplyAll,
  plusRotatedAll,
  transformColumns,
} from "../columns.ts";
import { linearTrack } from "../make-tracks.ts";
import { conjugate } from "../math.ts";
import type { Track } from "../rig.ts";
import { exceeding, lengthsOf } from "./transfer/columns.ts";
import { boneOf, type Frames } from "./transfer/pose.ts";
import type { Transfer } from "./transfer/transfer.ts";

/** The local tracks that put some joints where the frames have them. The others keep their rest transforms. */
export function localTracks(
  { own, anatomy, sliding }: Transfer,
  { times, own: poses }: Frames,
  posed: ReadonlySet<number>,
): Track[] {
  const carriers: number[] = [];
  const local = new Float64Array(4 * times.length);
  return own.rig.joints.flatMap(({ parent }, joint): Track[] => {
    const carrier = carriers[parent] ?? -1;
    carriers[joint] = posed.has(joint) ? joint : carrier;
    if (!posed.has(joint)) return [];
    const [rest, above] = [own.joints[joint]!, own.joints[parent] ?? own.stand];
    const track = (channel: Track["channel"], values: Column) => linearTrack(channel, joint, times, values);
    const unturns = carrier < 0 ? undefined : conjugateAll(poses.turns[carrier]!);
    multiplyAll(
      unturns ? multiplyAll(unturns, poses.turns[joint]!, local) : poses.turns[joint]!,
      columnOf(rest.r),
      local,
    );
    const rotation = track("rotation", multiplyAll(columnOf(conjugate(above.r)), local, local));
    if (unturns && carrier === anatomy.parents[joint] && !sliding.has(joint)) return [rotation];
    const atRest = unturns
      ? plusRotatedAll(columnOf(own.joints[carrier]!.t), unturns, boneOf(poses, carrier, joint))
      : poses.positions[joint]!;
    const strays = exceeding(lengthsOf(minusAll(atRest, columnOf(rest.t))), 1e-6 * anatomy.height).includes(1);
    return strays ? [rotation, track("translation", fromParentAll(transformColumns(above), atRest))] : [rotation];
  });
}
