import { type Column, minusAll, plusAll, scaleAll, sumOf, vectorAt } from "../../columns.ts";
import { centreOf } from "../../measures.ts";
import { ratioOf } from "../transfer/alignment.ts";
import {
  atLeast,
  divideAll,
  exceeding,
  fadeAll,
  lengthsOf,
  linearAll,
  maxAll,
  vectorsOf,
} from "../transfer/columns.ts";
import { eased, loops } from "./envelope.ts";
import { distances } from "../transfer/limbs.ts";
import { boneOf, carried, type Frames } from "../transfer/pose.ts";
import type { Reach } from "./reach.ts";
import type { Transfer } from "../transfer/transfer.ts";

/** The gaps, in lengths of the source's arm, between which hands go from touching to being free of each other. */
const TOUCH = [0.25, 0.55] as const;
const EASE_SECONDS = 0.3;
/** Hands that meet are drawn in until neither arm is stretched by more than this share of its length. */
const MOST_STRETCH = 0.97;

function timesEach(vectors: Column, factors: Column): Column {
  return scaleAll(vectors, vectorsOf(factors.length, { x: factors, y: factors, z: factors }));
}

/** The moves that bring two hands together by `halves` each, and within their arms' reach. */
function meeting({ own }: Frames, arms: readonly Reach[], halves: Column): Column[] {
  const moves = [halves, linearAll(0, -1, halves)];
  const spans = arms.map(({ top, end }) => boneOf(own, top, end));
  const reaches = arms.map(({ length }, at) => atLeast(MOST_STRETCH * length, lengthsOf(spans[at]!)));
  for (let round = 0; round < 12; round++) {
    const [one, other] = reaches.map((most, at) => {
      const wanted = plusAll(spans[at]!, moves[at]!);
      return timesEach(wanted, linearAll(-1, 1, divideAll(most, maxAll(most, lengthsOf(wanted)))));
    });
    const inward = plusAll(one!, other!, 1, one);
    if (sumOf(lengthsOf(inward)) === 0) break;
    for (const move of moves) plusAll(move, inward, 0.5, move);
  }
  return moves;
}

function joinPair(transfer: Transfer, frames: Frames, arms: readonly [Reach, Reach]): void {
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
      centreOf(anatomy.children[end]!.map((knuckle) => vectorAt(boneOf(rest[side], end, knuckle), 0))),
    );
    return minusAll(carried(frames[side], other.end, to!), carried(frames[side], one.end, from!));
  };
  const sourceGaps = gapOn("source");
  const [ofPalms, ofWrists] = [sourceGaps, boneOf(frames.source, one.end, other.end)].map((gaps) =>
    fadeAll(lengthsOf(gaps), TOUCH[0] * armLength, TOUCH[1] * armLength),
  );
  const touches = maxAll(ofPalms!, ofWrists!);
  if (!(sumOf(touches) > 0)) return;
  const isLoop = arms.every((arm) => loops(frames, arm));
  const weights = eased(touches, frames.times, EASE_SECONDS, isLoop);
  // Where the hands are apart, no move is tried, so that none has to be drawn in.
  const halves = timesEach(plusAll(gapOn("own"), sourceGaps, -scale), linearAll(0, 0.5, exceeding(weights, 0)));
  for (const [at, move] of meeting(frames, arms, halves).entries())
    arms[at]!.move(frames.own, timesEach(move, weights));
}

/** Brings the character's hands together where the source's touch. */
export function joinHands(transfer: Transfer, frames: Frames, reaches: readonly Reach[]): void {
  const arms = reaches.filter(({ isLeg }) => !isLeg);
  for (const [at, one] of arms.entries())
    for (const other of arms.slice(at + 1)) joinPair(transfer, frames, [one, other]);
}
