// Undoes the steps of `shapeClip` whose results depend on the body, so that they can be taken again for another.
import type { ClipSettings } from "../../format/document-fields.ts";
import { isConstant, unionOfTimes, valuesAt } from "../../pose/curve.ts";
import { chainAt, chainPositions, movedTracks } from "../../rig/clips/chain.ts";
import { findCompanions } from "../../rig/clips/companions.ts";
import type { Extraction } from "../../rig/clips/root-motion.ts";
import { PATH_STRIDE, type RootPath } from "../../rig/clips/root-path.ts";
import { plusAll, yawRotations } from "../../rig/columns.ts";
import { multiply, rotate, yawRotation } from "../../rig/math.ts";
import { lineage, linearTimes } from "../../rig/model-space.ts";
import type { Quaternion } from "../../rig/rig.ts";
import { mapKeys } from "../../rig/make-tracks.ts";
import type { TrackSet } from "../../rig/tracks.ts";

/** In metres or radians. A path that strays no further is what packing left of one that stands still. */
const STILL = 1e-4;
/** In seconds. Keys that are nearer are one key, rounded in two ways. */
const SAME_TIME = 1e-4;

/** The whole pose of an additive clip, given the pose that it is a difference from. */
export function addReference(differences: TrackSet, reference: TrackSet): TrackSet {
  return reference.with(
    differences.tracks.map((track) => {
      const base = reference.valueAt(track.channel, track.target, 0);
      return mapKeys(track, (value, isTangent) => {
        if (track.channel === "rotation") return multiply(base as Quaternion, value as readonly number[] as Quaternion);
        return value.map((part, at) =>
          track.channel === "scale" ? part * base[at]! : isTangent ? part : part + base[at]!,
        );
      });
    }),
  );
}

/** A path without the clip's `velocity` and `turnRate`. Undefined if nothing else moved it. */
export function withoutSteadyMotion(
  path: RootPath,
  { velocity = [0, 0, 0], turnRate = 0 }: Partial<ClipSettings>,
  duration: number,
): RootPath | undefined {
  const turn = turnRate * duration * (Math.PI / 180);
  const steady = [...velocity.map((speed) => speed * duration), turn];
  const own = path.slice();
  for (let key = PATH_STRIDE; key < path.length; key += PATH_STRIDE) {
    const change = (part: number) => path[key + part]! - path[key + part - PATH_STRIDE]!;
    const unturn = yawRotation(-turn * (path[key]! - change(0) / 2));
    for (const [axis, step] of [...rotate(unturn, [change(1), change(2), change(3)]), change(4)].entries())
      own[key + 1 + axis] = own[key + 1 + axis - PATH_STRIDE]! + step - steady[axis]! * change(0);
  }
  const moving = [1, 2, 3, 4].filter((part) =>
    own.some((value, at) => at % PATH_STRIDE === part && Math.abs(value - own[part]!) > STILL),
  );
  if (moving.length === 0) return undefined;
  return own.map((value, at) =>
    at % PATH_STRIDE === 0 || moving.includes(at % PATH_STRIDE) ? value : own[at % PATH_STRIDE]!,
  );
}

/** A clip's key times, and those of its path that fall between them. */
function timesWith(clip: TrackSet, pathTimes: Float32Array): Float32Array {
  const keys = unionOfTimes(clip.tracks.filter((track) => !isConstant(track)).map(linearTimes));
  const near = new Set([...keys].flatMap((time) => [0, 1].map((next) => Math.floor(time / SAME_TIME) + next)));
  return unionOfTimes([keys, pathTimes.filter((time) => !near.has(Math.round(time / SAME_TIME)))]);
}

/** Puts a clip's root motion back into its keys. */
export function addRootMotion(
  clip: TrackSet,
  path: RootPath,
  duration: number,
  { joint, correction }: Extraction,
): TrackSet {
  const column = (part: number) => Float32Array.from(path.filter((_, at) => at % PATH_STRIDE === part));
  const pathTimes = column(0).map((phase) => phase * duration);
  const times = timesWith(clip, pathTimes);
  const sampled = (values: Float32Array) => valuesAt({ interpolation: "linear", times: pathTimes, values }, times);
  const travelled = sampled(Float32Array.from(path.filter((_, at) => at % PATH_STRIDE > 0 && at % PATH_STRIDE < 4)));
  const from = chainPositions(chainAt(clip, joint, times, correction));
  const move = { from, to: plusAll(from, travelled), turns: yawRotations(sampled(column(4))) };
  const carry = (target: number) => movedTracks(chainAt(clip, target, times, correction), target, times, move);

  // What hangs beside the joint goes along, wherever extracting the root motion would bring it back.
  const above = lineage(clip.rig, joint);
  const beside = clip.rig.joints.flatMap(({ parent }, each) =>
    !above.includes(each) && parent !== joint && (parent < 0 || above.includes(parent)) ? carry(each) : [],
  );
  const led = clip.with(carry(joint));
  const companions = findCompanions(led.with(beside), duration, joint, correction);
  return led.with(beside.filter(({ target }) => companions.includes(target)));
}
