import { minus, plus, times } from "../math.ts";
import type { Vector3 } from "../rig.ts";
import { ratioOf } from "./alignment.ts";
import { eased, loops } from "./envelope.ts";
import { distances } from "./limbs.ts";
import { boneOf, carried, fade, type Frame, lengthOf, mean, type Pose } from "./pose.ts";
import type { Reach } from "./reach.ts";
import type { Transfer } from "./transfer.ts";

/** The gaps, in lengths of the source's arm, between which hands go from touching to being free of each other. */
const TOUCH = [0.25, 0.55] as const;
const EASE_SECONDS = 0.3;
/** Hands that meet are drawn in until neither arm is stretched by more than this share of its length. */
const MOST_STRETCH = 0.97;

/** The move that brings a hand within its arm's reach, once it has been moved `by`. */
function shortfall(pose: Pose, { top, end, length }: Reach, by: Vector3): Vector3 {
  const span = boneOf(pose, top, end);
  const wanted = plus(span, by);
  const most = Math.max(MOST_STRETCH * length, lengthOf(span));
  return times(wanted, most / Math.max(most, lengthOf(wanted)) - 1);
}

function joinPair(transfer: Transfer, frames: readonly Frame[], arms: readonly [Reach, Reach]): void {
  const { anatomy, rest } = transfer;
  const [one, other] = arms;
  const bones = arms.flatMap(({ top, middle, end }) => [
    distances(transfer, top, middle),
    distances(transfer, middle, end),
  ]);
  const armLength = bones.reduce((sum, [, theirs]) => sum + theirs, 0) / 2;
  const palms = arms.flatMap(({ end }) => anatomy.children[end]!.map((knuckle) => distances(transfer, end, knuckle)));
  const scale = ratioOf(palms) ?? ratioOf(bones) ?? 1;
  const gapOn = (side: "own" | "source") => {
    const [from, to] = arms.map(({ end }) =>
      mean(anatomy.children[end]!.map((knuckle) => boneOf(rest[side], end, knuckle))),
    );
    return (pose: Pose) => minus(carried(pose, other.end, to!), carried(pose, one.end, from!));
  };
  const [ownGap, sourceGap] = [gapOn("own"), gapOn("source")];
  const touches = frames.map(({ source }) => {
    const gap = Math.min(lengthOf(sourceGap(source)), lengthOf(boneOf(source, one.end, other.end)));
    return fade(gap / armLength, ...TOUCH);
  });
  const weights = eased(
    touches,
    frames,
    EASE_SECONDS,
    arms.every((arm) => loops(frames, arm)),
  );
  for (const [key, { own, source }] of frames.entries()) {
    const weight = weights[key]!;
    if (!(weight > 0)) continue;
    const half = times(minus(ownGap(own), times(sourceGap(source), scale)), 0.5);
    let moves = [half, times(half, -1)];
    for (let round = 0; round < 12; round++) {
      const inward = mean(arms.map((arm, at) => shortfall(own, arm, moves[at]!)));
      moves = moves.map((move) => plus(move, inward));
    }
    for (const [at, arm] of arms.entries()) arm.move(own, times(moves[at]!, weight));
  }
}

/** Brings the character's hands together where the source's touch. */
export function joinHands(transfer: Transfer, frames: readonly Frame[], reaches: readonly Reach[]): void {
  const arms = reaches.filter(({ isLeg }) => !isLeg);
  for (const [at, one] of arms.entries())
    for (const other of arms.slice(at + 1)) joinPair(transfer, frames, [one, other]);
}
