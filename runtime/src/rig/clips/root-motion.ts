import { unionOfTimes } from "../../pose/curve.ts";
import type { Correction } from "../correction.ts";
import { headingsOf, stepBetween } from "../heading.ts";
import { byAxis, conjugate, fromParent, minus, multiply, plus, rotate, yawRotation } from "../math.ts";
import { chainAt, chainPosition, chainRotation, pathTimes } from "../model-space.ts";
import type { Quaternion, Track, Vector3 } from "../rig.ts";
import { TrackSet } from "../tracks.ts";
import { findCompanions } from "./companions.ts";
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

/** In radians. */
const SAME_HEADING = 1e-3;

/** The turn of the root-motion joint from its bind rotation at the start of a clip, about the vertical. */
function headingAtStart(clip: TrackSet, { joint, correction }: Extraction): number {
  const [bind, start] = [new TrackSet(clip.rig, []), clip].map((each) =>
    chainRotation(chainAt(each, joint, 0, correction)),
  );
  return headingsOf([multiply(start!, conjugate(bind!))])[0]!;
}

/** Whether a joint stays on one spot of the floor, and ends with the heading that it began with. */
function isParked(positions: readonly Vector3[], headings: readonly number[]): boolean {
  const [x, , z] = positions[0]!;
  return (
    Math.abs(headings.at(-1)! - headings[0]!) < SAME_HEADING && positions.every((at) => at[0] === x && at[2] === z)
  );
}

/**
 * Splits a clip into its root motion and the pose that remains. It works in model space, because the joint often hangs
 * under a turned or scaled armature. There is no path when the joint does not move.
 *
 * A clip in place keeps in its pose the heading that its animation opens with: a strafe is often a run with its root
 * turned aside.
 *
 * @param opening The start of the animation, if that was trimmed off.
 */
export function extractRootMotion(
  clip: TrackSet,
  duration: number,
  extraction: Extraction,
  opening?: () => TrackSet,
): { path: RootPath | undefined; remainder: TrackSet } {
  const { joint, correction, ...axes } = extraction;
  const bindChain = chainAt(new TrackSet(clip.rig, []), joint, 0, correction);
  const bindPosition = chainPosition(bindChain);
  const unbind = conjugate(chainRotation(bindChain));
  const counts = [axes.x, axes.y, axes.z];

  const companions = findCompanions(clip, duration, joint, correction);
  const keys = unionOfTimes([joint, ...companions].map((each) => pathTimes(clip, each, duration)));
  const times = axes.yaw
    ? withTumblesDivided(keys, (time) => chainRotation(chainAt(clip, joint, time, correction)))
    : keys;
  const chains = Array.from(times, (time) => chainAt(clip, joint, time, correction));
  const headings = axes.yaw ? headingsOf(chains.map((chain) => multiply(chainRotation(chain), unbind))) : [];
  const positions = chains.map(chainPosition);
  let kept = headings[0] && isParked(positions, headings) ? headings[0] : 0;
  if (kept !== 0 && opening) kept = headingAtStart(opening(), extraction);
  const yaws = positions.map((_, key) => (headings[key] ?? 0) - kept);
  const travelled = positions.map((at) => byAxis((axis) => (counts[axis] ? at[axis] - bindPosition[axis] : 0)));
  const path = new Float64Array(times.length * PATH_STRIDE);
  for (const [key, time] of times.entries())
    path.set([time / duration, ...travelled[key]!, yaws[key]!], key * PATH_STRIDE);

  const tracks = [joint, ...companions].flatMap((target): Track[] => {
    const [translations, rotations] = [new Float32Array(times.length * 3), new Float32Array(times.length * 4)];
    for (const [key, time] of times.entries()) {
      const chain = target === joint ? chains[key]! : chainAt(clip, target, time, correction);
      const [parents, pivot, unturn] = [chain.slice(1), positions[key]!, yawRotation(-yaws[key]!)];
      const staying = plus(minus(pivot, travelled[key]!), rotate(unturn, minus(chainPosition(chain), pivot)));
      translations.set(
        parents.reduceRight((point, parent) => fromParent(parent, point), staying),
        key * 3,
      );
      rotations.set(multiply(conjugate(chainRotation(parents)), multiply(unturn, chainRotation(chain))), key * 4);
    }
    const straight = { target, interpolation: "linear", times } as const;
    const moved: Track = { ...straight, channel: "translation", values: translations };
    return axes.yaw ? [moved, { ...straight, channel: "rotation", values: rotations }] : [moved];
  });
  const travels = path.some((value, at) => at % PATH_STRIDE > 0 && value !== path[at % PATH_STRIDE]);
  return { path: travels ? path : undefined, remainder: clip.with(tracks) };
}
