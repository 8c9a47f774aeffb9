import { conjugate, fromParent, minus, multiply, plusRotated } from "../math.ts";
import type { Quaternion, Track } from "../rig.ts";
import { boneOf, lengthOf, type Pose } from "./pose.ts";
import type { Transfer } from "./transfer.ts";

/** Per pose, a joint's rotation on the joint that carries it. It has a loop of its own because every joint needs it. */
function rotationKeys(poses: readonly Pose[], joint: number, carrier: number, above: Quaternion, rest: Quaternion) {
  const values = new Float32Array(4 * poses.length);
  const intoParent = conjugate(above);
  for (let key = 0; key < poses.length; key++) {
    const { turns } = poses[key]!;
    const turn = carrier < 0 ? turns[joint]! : multiply(conjugate(turns[carrier]!), turns[joint]!);
    const local = multiply(intoParent, multiply(turn, rest));
    for (let part = 0; part < 4; part++) values[4 * key + part] = local[part]!;
  }
  return values;
}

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
    const track = (channel: Track["channel"], values: Float32Array): Track => ({
      channel,
      target: joint,
      interpolation: "linear",
      times,
      values,
    });
    const rotation = track("rotation", rotationKeys(poses, joint, carrier, above.r, rest.r));
    const atRest = (pose: Pose) =>
      carrier < 0
        ? pose.positions[joint]!
        : plusRotated(own.joints[carrier]!.t, conjugate(pose.turns[carrier]!), boneOf(pose, carrier, joint));
    const strays = (pose: Pose) => lengthOf(minus(atRest(pose), rest.t)) > 1e-6 * anatomy.height;
    const isJoined = carrier >= 0 && carrier === anatomy.parents[joint] && !sliding.has(joint);
    if (isJoined || !poses.some(strays)) return [rotation];
    const translations = new Float32Array(3 * poses.length);
    poses.forEach((pose, key) => translations.set(fromParent(above, atRest(pose)), 3 * key));
    return [rotation, track("translation", translations)];
  });
}
