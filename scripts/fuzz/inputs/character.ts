// One small character that every node can work on. It has the joints and clips of the property tests' two rigs.
import type { Animation, Rig } from "@animgraph/runtime";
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
  ["chest", "hips", [0, 0.3, 0]],
  ["tail", "left", [0, 0, -0.2]],
  ["tip", "tail", [0, 0, -0.2]],
];

export const jointNames = [...turningRig.joints.map(({ name }) => name), ...limbs.map(([name]) => name)];

/** The range event that the gaits have. */
export const GAITS_RANGE = "air";

/** The thighs swing in turn, so that feet are lifted and planted. */
function striding(clip: Animation): Animation {
  if (clip.duration === 0) return clip;
  const times = Float32Array.from([0, 0.25, 0.75, 1], (phase) => phase * clip.duration);
  const swing = (joint: string, sine: number) => ({
    target: jointNames.indexOf(joint),
    channel: "rotation" as const,
    interpolation: "linear" as const,
    times,
    values: Float32Array.from([0, sine, -sine, 0].flatMap((x) => [x, 0, 0, Math.sqrt(1 - x * x)])),
  });
  return { ...clip, tracks: [...clip.tracks, swing("leftThigh", 0.25), swing("rightThigh", -0.25)] };
}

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
    animations: [...turningRig.animations.map(striding), ...machineClips],
  };
}

export const rig = character(1);
/** Its limbs have no length. */
export const collapsedRig = character(0);
export const clipNames = rig.animations.map(({ name }) => name);
