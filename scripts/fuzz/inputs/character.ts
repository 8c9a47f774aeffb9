// One small character that every node can work on. It has the joints and clips of the property tests' two rigs.
import type { Rig } from "@animgraph/runtime";
import { machineRig, turningRig } from "../testing/helpers.js";

type Place = readonly [number, number, number];

const limbs: [name: string, parent: string, t: Place][] = [
  ["dial", "root", [0, 0, 0]],
  ["hips", "root", [0, 1, 0]],
  ...[1, -1].flatMap((side): typeof limbs => {
    const named = (part: string) => `${side > 0 ? "left" : "right"}${part}`;
    return [
      [named("Thigh"), "hips", [0.1 * side, 0, 0]],
      [named("Shin"), named("Thigh"), [0, -0.45, 0.02]],
      [named("Foot"), named("Shin"), [0, -0.45, -0.02]],
      [named("Toe"), named("Foot"), [0, -0.08, 0.15]],
    ];
  }),
  ["tail", "left", [0, 0, -0.2]],
  ["tip", "tail", [0, 0, -0.2]],
];

export const jointNames = [...turningRig.joints.map(({ name }) => name), ...limbs.map(([name]) => name)];

function character(limbLength: number): Rig {
  const added = limbs.map(([name, parent, [x, y, z]]) => ({
    name,
    node: jointNames.indexOf(name),
    parent: jointNames.indexOf(parent),
    bind: { t: [x * limbLength, y * limbLength, z * limbLength], r: [0, 0, 0, 1], s: [1, 1, 1] } as const,
  }));
  const machineClips = machineRig.animations.map((clip) => ({
    ...clip,
    name: clip.name === "still" ? "frozen" : clip.name,
    tracks: clip.tracks.map((track) => ({
      ...track,
      target: jointNames.indexOf(machineRig.joints[track.target]!.name),
    })),
  }));
  return {
    ...turningRig,
    joints: [...turningRig.joints, ...added],
    animations: [...turningRig.animations, ...machineClips],
  };
}

export const rig = character(1);
/** Its limbs have no length. */
export const collapsedRig = character(0);
export const clipNames = rig.animations.map(({ name }) => name);
