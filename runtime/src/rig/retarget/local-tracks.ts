import { conjugate, fromParent, minus, multiply, NO_ROTATION, plusRotated } from "../math.ts";
import type { Track } from "../rig.ts";
import { boneOf, lengthOf, type Pose } from "./pose.ts";
import type { Transfer } from "./transfer.ts";

/** The local tracks that put some joints where poses have them. The others keep their rest transforms. */
export function localTracks(
  { own, anatomy, sliding }: Transfer,
  poses: readonly Pose[],
  times: Float32Array,
  posed: ReadonlySet<number>,
): Track[] {
  const carriers: number[] = [];
  return own.rig.joints.flatMap(({ parent }, joint): Track[] => {
    const carrier = carriers[parent] ?? -1;
    carriers[joint] = posed.has(joint) ? joint : carrier;
    if (!posed.has(joint)) return [];
    const [rest, above] = [own.joints[joint]!, own.joints[parent] ?? own.stand];
    const track = (channel: Track["channel"], size: number, local: (pose: Pose) => readonly number[]): Track => {
      const values = new Float32Array(size * poses.length);
      for (let key = 0; key < poses.length; key++) {
        const value = local(poses[key]!);
        for (let part = 0; part < size; part++) values[size * key + part] = value[part]!;
      }
      return { channel, target: joint, interpolation: "linear", times, values };
    };
    const undo = (pose: Pose) => (carrier < 0 ? NO_ROTATION : conjugate(pose.turns[carrier]!));
    const intoParent = conjugate(above.r);
    const rotation = track("rotation", 4, (pose) =>
      multiply(multiply(intoParent, undo(pose)), multiply(pose.turns[joint]!, rest.r)),
    );
    const atRest = (pose: Pose) =>
      carrier < 0
        ? pose.positions[joint]!
        : plusRotated(own.joints[carrier]!.t, undo(pose), boneOf(pose, carrier, joint));
    const strays = (pose: Pose) => lengthOf(minus(atRest(pose), rest.t)) > 1e-6 * anatomy.height;
    const isJoined = carrier >= 0 && carrier === anatomy.parents[joint] && !sliding.has(joint);
    return !isJoined && poses.some(strays)
      ? [rotation, track("translation", 3, (pose) => fromParent(above, atRest(pose)))]
      : [rotation];
  });
}
