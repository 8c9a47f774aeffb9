import { unionOfTimes } from "../../pose/curve.ts";
import {
  type Column,
  columnOf,
  conjugateAll,
  minusAll,
  multiplyAll,
  partOf,
  plusAll,
  setPart,
  yawRotations,
} from "../columns.ts";
import type { Correction } from "../correction.ts";
import { headingsOf, stepsOf, tiltsOf } from "../heading.ts";
import { pathTimes } from "../model-space.ts";
import { TrackSet } from "../tracks.ts";
import { chainAt, chainPositions, chainRotations, movedTracks } from "./chain.ts";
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

function dividingTimes(times: Float32Array, tumbles: Column): number[] {
  const added: number[] = [];
  for (let key = 0; key < tumbles.length; key++) {
    const parts = Math.ceil(tumbles[key]! / LARGEST_TUMBLE);
    for (let part = 1; part < parts; part++) added.push(times[key]! + ((times[key + 1]! - times[key]!) * part) / parts);
  }
  return added;
}

/** In radians. */
const SAME_HEADING = 1e-3;

/** Whether a joint stays on one spot of the floor, and ends with the heading that it began with. */
function isParked(positions: Column, headings: Column): boolean {
  return (
    Math.abs(headings.at(-1)! - headings[0]!) < SAME_HEADING &&
    positions.every((part, at) => at % 3 === 1 || part === positions[at % 3])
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
  const start = new Float32Array(1);
  const bindChain = chainAt(new TrackSet(clip.rig, []), joint, start, correction);
  const unbind = conjugateAll(chainRotations(bindChain));
  const turnsAt = (tracks: TrackSet, times: Float32Array) =>
    multiplyAll(chainRotations(chainAt(tracks, joint, times, correction)), unbind);

  const movers = [joint, ...findCompanions(clip, duration, joint, correction)];
  const keys = unionOfTimes(movers.map((each) => pathTimes(clip, each, duration)));
  const times = axes.yaw ? unionOfTimes([keys, dividingTimes(keys, tiltsOf(stepsOf(turnsAt(clip, keys))))]) : keys;
  const headings = axes.yaw ? headingsOf(turnsAt(clip, times)) : columnOf([0]);
  const positions = chainPositions(chainAt(clip, joint, times, correction));
  let kept = headings[0] && isParked(positions, headings) ? headings[0] : 0;
  if (kept !== 0 && opening) kept = headingsOf(turnsAt(opening(), start))[0]!;
  const yaws = plusAll(headings, columnOf([kept]), -1, new Float64Array(times.length));
  const travelled = minusAll(positions, chainPositions(bindChain));
  for (const [axis, counts] of [axes.x, axes.y, axes.z].entries())
    if (!counts) setPart(travelled, 3, axis, columnOf([0]));
  const path = new Float64Array(times.length * PATH_STRIDE);
  const phases = columnOf(times).map((time) => time / duration);
  const parts = [phases, ...[0, 1, 2].map((axis) => partOf(travelled, 3, axis)), yaws];
  for (const [part, values] of parts.entries()) setPart(path, PATH_STRIDE, part, values);

  const undone = { from: positions, to: minusAll(positions, travelled), turns: conjugateAll(yawRotations(yaws)) };
  const tracks = movers.flatMap((target) =>
    movedTracks(chainAt(clip, target, times, correction), target, times, undone).slice(0, axes.yaw ? 2 : 1),
  );
  const travels = path.some((value, at) => at % PATH_STRIDE > 0 && value !== path[at % PATH_STRIDE]);
  return { path: travels ? path : undefined, remainder: clip.with(tracks) };
}
