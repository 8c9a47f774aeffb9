import { isConstant, unionOfTimes } from "../../pose/curve.ts";
import { headingsOf } from "../heading.ts";
import { compose, conjugate, fromParent, minus, multiply, plus, times, yawRotation } from "../math.ts";
import { linearTimes } from "../model-space.ts";
import type { Quaternion, Rig, Track, Transform, Vector3 } from "../rig.ts";
import { TrackSet } from "../tracks.ts";
import { clearances, contactJoints, grounded } from "./floor.ts";
import { borrowStance, type Grounding, RestPose, type Retargeting, rotationOffsets, sizeRatio } from "./rest-poses.ts";

/** Tracks with the rig that they were made for. */
export interface Motion {
  readonly rig: Rig;
  readonly tracks: readonly Track[];
  readonly duration: number;
}

/** Every joint gets a key whenever any has one, so keys that differ from joint to joint are thinned to this rate. */
const MOST_KEYS_A_SECOND = 240;
/** A clip that ends nearer than this to where it began, in heights of the hips and in radians, is in place. */
const LEAST_DISTANCE = 0.1;
const LEAST_TURN = 0.3;

function keyTimes({ tracks, duration }: Motion): Float32Array {
  const moving = tracks.filter((track) => track.channel !== "morph" && !isConstant(track));
  const all = unionOfTimes([[0, duration], ...moving.map(linearTimes)]).filter(
    (time) => time >= 0 && time <= Math.fround(duration),
  );
  if (all.length <= MOST_KEYS_A_SECOND * duration + 2) return all;
  const tick = (key: number) => Math.floor(all[key]! * MOST_KEYS_A_SECOND);
  return all.filter((_, key) => key === 0 || key === all.length - 1 || tick(key) !== tick(key - 1));
}

/** Carries poses in model space from one skeleton to another. */
class Transfer {
  readonly own: RestPose;
  readonly source: RestPose;
  /** Per joint, whether it takes its source's position. The others hang from the hips at their own bone lengths. */
  readonly travels: readonly boolean[];
  private readonly sources: readonly number[];
  private readonly offsets: readonly Quaternion[];
  private readonly ratio: number;
  private readonly hips: number;
  /** The joints that stand on the floor. There are none unless they hang from matched hips. */
  private readonly contacts: readonly number[];
  private readonly grounding: Grounding;

  constructor(character: Rig, rig: Rig, sources: readonly number[], retargeting: Retargeting) {
    const { hips } = retargeting;
    this.own = new RestPose(character, retargeting.upright);
    const source = new RestPose(rig, retargeting.sourceUpright);
    this.source = retargeting.sameAxes ? borrowStance(this.own, source, sources, retargeting) : source;
    this.sources = sources;
    this.hips = hips;
    this.offsets = rotationOffsets(this.own, this.source, sources, retargeting);
    this.ratio = sizeRatio(this.own, this.source, sources, retargeting);

    const isMatched = (joint: number) => (sources[joint] ?? -1) >= 0;
    const tops = isMatched(hips)
      ? [hips]
      : [...sources.keys()].filter((joint) => isMatched(joint) && ![...this.own.ancestors(joint)].some(isMatched));
    const inBody = this.own.under(tops);
    this.travels = character.joints.map(({ parent }, joint) => isMatched(joint) && inBody[parent] !== true);

    const feet = retargeting.feet.filter((foot) => isMatched(hips) && inBody[foot]);
    this.contacts = contactJoints(this.own, sources, feet);
    this.grounding = retargeting.grounding;
  }

  /** The character's poses in model space, with the hips raised until the feet are as high as the source's, in proportion. */
  poses(originals: readonly Transform[][]): Transform[][] {
    const level = originals.map((original) => this.pose(original, 0));
    if (this.contacts.length === 0) return level;
    const theirContacts = this.contacts.map((joint) => this.sources[joint]!);
    const wanted = grounded(clearances(this.source, originals, theirContacts), this.grounding);
    const found = clearances(this.own, level, this.contacts);
    return originals.map((original, key) => this.pose(original, this.ratio * wanted[key]! - found[key]!));
  }

  /** Joints without a match keep their rest transforms. */
  private pose(original: readonly Transform[], rise: number): Transform[] {
    return this.own.inModelSpace((joint, parent) => {
      const { bind } = this.own.rig.joints[joint]!;
      const from = this.sources[joint]!;
      if (from < 0) return bind;
      const r = multiply(conjugate(parent.r), multiply(original[from]!.r, this.offsets[joint]!));
      if (!this.travels[joint]) return { t: bind.t, r, s: bind.s };
      const moved = times(minus(original[from]!.t, this.source.joints[from]!.t), this.ratio);
      const position = plus(plus(this.own.joints[joint]!.t, moved), [0, joint === this.hips ? rise : 0, 0]);
      return { t: fromParent(parent, position), r, s: bind.s };
    });
  }
}

/** Where the source has no root, the character's follows the hips over the ground, if the clip goes anywhere. */
function carryRoot(own: RestPose, poses: readonly Transform[][], root: number, hips: number): void {
  const start = poses[0]![hips]!;
  const unrest = conjugate(own.joints[hips]!.r);
  const headings = headingsOf(poses.map((pose) => multiply(pose[hips]!.r, unrest)));
  const progress = poses.map((pose, key): { travel: Vector3; turn: number } => {
    const [x, , z] = minus(pose[hips]!.t, start.t);
    return { travel: [x, 0, z], turn: headings[key]! - headings[0]! };
  });
  const end = progress.at(-1)!;
  const goes = Math.hypot(...end.travel) > LEAST_DISTANCE * Math.abs(own.joints[hips]!.t[1]);
  const turns = Math.abs(end.turn) > LEAST_TURN;
  const below = own.under([root]);
  const carried = [...own.ancestors(hips)].filter((joint) => below[joint]);
  for (const [key, { travel, turn }] of progress.entries()) {
    const step: Transform = { t: goes ? travel : [0, 0, 0], r: yawRotation(turns ? turn : 0), s: [1, 1, 1] };
    for (const joint of carried) poses[key]![joint] = compose(step, own.joints[joint]!);
  }
}

/** A motion's joint tracks for a character with other proportions, joint axes and rest pose. */
export function retarget(
  character: Rig,
  motion: Motion,
  sources: readonly number[],
  retargeting: Retargeting,
  rootJoint: number | undefined,
): Track[] {
  const transfer = new Transfer(character, motion.rig, sources, retargeting);
  const { own } = transfer;
  const { hips } = retargeting;
  const clip = new TrackSet(motion.rig, motion.tracks);
  const keys = keyTimes(motion);
  const poses = transfer.poses(
    Array.from(keys, (time) => transfer.source.inModelSpace((joint) => clip.transformAt(joint, time))),
  );

  const isRootless =
    rootJoint !== undefined &&
    sources[rootJoint]! < 0 &&
    (sources[hips] ?? -1) >= 0 &&
    [...own.ancestors(hips)].includes(rootJoint);
  if (isRootless) carryRoot(own, poses, rootJoint, hips);

  return character.joints.flatMap(({ parent }, joint): Track[] => {
    const isRoot = isRootless && joint === rootJoint;
    if (sources[joint]! < 0 && !isRoot) return [];
    const track = (
      channel: Track["channel"],
      local: (above: Transform, placed: Transform) => readonly number[],
    ): Track => ({
      channel,
      target: joint,
      interpolation: "linear",
      times: keys,
      values: Float32Array.from(poses.flatMap((pose) => local(pose[parent] ?? own.stand, pose[joint]!))),
    });
    const rotation = track("rotation", (above, { r }) => multiply(conjugate(above.r), r));
    return transfer.travels[joint] || isRoot
      ? [rotation, track("translation", (above, { t }) => fromParent(above, t))]
      : [rotation];
  });
}
