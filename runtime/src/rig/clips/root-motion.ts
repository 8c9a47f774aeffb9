import { unionOfTimes } from "../../pose/curve.ts";
import type { Correction } from "../correction.ts";
import { headingsOf, stepBetween } from "../heading.ts";
import { byAxis, conjugate, fromParent, multiply, yawRotation } from "../math.ts";
import { chainAt, chainPosition, chainRotation, pathTimes } from "../model-space.ts";
import type { Quaternion, Track } from "../rig.ts";
import { TrackSet } from "../tracks.ts";
import { PATH_STRIDE, type RootPath } from "./root-path.ts";

/** Which joint moves the character, and which parts of its movement count as root motion. */
export interface Extraction {
  readonly joint: number;
  readonly x: boolean;
  readonly y: boolean;
  readonly z: boolean;
  readonly yaw: boolean;
  readonly correction: Correction;
}

/** Heading and pose are interpolated apart. They add up to the clip between keys that tumble by no more than this. */
const LARGEST_TUMBLE = Math.PI / 36;

function withTumblesDivided(times: Float32Array, rotationAt: (time: number) => Quaternion): Float32Array {
  const rotations = Array.from(times, rotationAt);
  const added = rotations.slice(1).flatMap((rotation, key) => {
    const parts = Math.ceil(stepBetween(rotations[key]!, rotation).tumble / LARGEST_TUMBLE);
    const [from, to] = [times[key]!, times[key + 1]!];
    return Array.from({ length: parts - 1 }, (_, part) => from + ((to - from) * (part + 1)) / parts);
  });
  return unionOfTimes([times, added]);
}

/**
 * Splits a clip into its root motion and the pose that remains. It works in model space, because the joint often hangs
 * under a turned or scaled armature. There is no path when the joint does not move.
 */
export function extractRootMotion(
  clip: TrackSet,
  duration: number,
  { joint, correction, ...axes }: Extraction,
): { path: RootPath | undefined; remainder: TrackSet } {
  const bindChain = chainAt(new TrackSet(clip.rig, []), joint, 0, correction);
  const bindPosition = chainPosition(bindChain);
  const unbind = conjugate(chainRotation(bindChain));
  const counts = [axes.x, axes.y, axes.z];

  const keys = pathTimes(clip, joint, duration);
  const times = axes.yaw
    ? withTumblesDivided(keys, (time) => chainRotation(chainAt(clip, joint, time, correction)))
    : keys;
  const chains = Array.from(times, (time) => chainAt(clip, joint, time, correction));
  const headings = axes.yaw ? headingsOf(chains.map((chain) => multiply(chainRotation(chain), unbind))) : [];
  const path = new Float64Array(times.length * PATH_STRIDE);
  const translations = new Float32Array(times.length * 3);
  const rotations = new Float32Array(times.length * 4);
  for (const [key, time] of times.entries()) {
    const chain = chains[key]!;
    const position = chainPosition(chain);
    const rotation = chainRotation(chain);
    const yaw = headings[key] ?? 0;
    const travelled = byAxis((axis) => (counts[axis] ? position[axis] - bindPosition[axis] : 0));
    path.set([time / duration, ...travelled, yaw], key * PATH_STRIDE);

    const parents = chain.slice(1);
    const staying = byAxis((axis) => position[axis] - travelled[axis]);
    translations.set(
      parents.reduceRight((point, parent) => fromParent(parent, point), staying),
      key * 3,
    );
    rotations.set(multiply(conjugate(chainRotation(parents)), multiply(yawRotation(-yaw), rotation)), key * 4);
  }

  const straight = { target: joint, interpolation: "linear", times } as const;
  const tracks: Track[] = [{ ...straight, channel: "translation", values: translations }];
  if (axes.yaw) tracks.push({ ...straight, channel: "rotation", values: rotations });
  const travels = path.some((value, at) => at % PATH_STRIDE > 0 && value !== path[at % PATH_STRIDE]);
  return { path: travels ? path : undefined, remainder: clip.with(tracks) };
}
