import type { Instance } from "../../graph/instance/instance.ts";
import { isShown } from "../../graph/playback/pose-link.ts";
import { LOCAL_POSE_STRIDE } from "../../rig/pose-space.ts";
import { jointShares } from "../poses/joint-shares.ts";
import { poseOfNode } from "../poses/node-pose.ts";
import { playedClips } from "../poses/played-clips.ts";
import type { Build, Fault } from "./build.ts";

export interface Blame {
  readonly clip: string | undefined;
  readonly node: string | undefined;
}

/** A clip that gains more of a joint than this in one frame was cut to. */
const CUT = 0.25;

function localPoseOf(instance: Instance, path: string): Float32Array | undefined {
  const { program, rig } = instance.graph;
  const buffer = poseOfNode(instance, path);
  if (buffer === undefined) return undefined;
  const pose = new Float32Array(LOCAL_POSE_STRIDE * rig.joints.length);
  program.space.readJoints(buffer, pose);
  return pose;
}

/** After a cut, the node that was cut to is at fault. Otherwise it is the first whose own pose has the pop. */
export function blamePop({ joint, unit, amount }: Fault, before: Instance, after: Instance, build: Build): Blame {
  const { rig } = after.graph;
  const [former = [], shares = []] = [before, after].map((each) => jointShares(each, rig.joints[joint]!.name));
  const gained = shares.find(({ clip, isAdded, weight }) => {
    const same = former.find((each) => each.clip === clip && each.isAdded === isAdded);
    return weight - (same?.weight ?? 0) > CUT;
  });
  if (gained) return { clip: undefined, node: gained.node };

  for (const [node, { pose, behaviour }] of after.program.registry.probes) {
    if (!pose || !behaviour.pose || !isShown(after.shown(), pose)) continue;
    const [from, to] = [localPoseOf(before, node), localPoseOf(after, node)];
    if (!from || !to || build.change(unit, joint, from, to) < amount / 2) continue;
    const own = playedClips(after).filter((played) => played.node === node);
    return { clip: own.sort((a, b) => b.weight - a.weight)[0]?.clip, node };
  }
  return { clip: undefined, node: undefined };
}
