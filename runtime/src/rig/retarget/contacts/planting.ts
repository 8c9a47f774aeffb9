import { type Column, columnOf, minusAll, partOf, plusAll, scaleAll } from "../../columns.ts";
import { remembered } from "../../remembered.ts";
import {
  atLeast,
  divideAll,
  dotAll,
  exceeding,
  fadeAll,
  lengthsOf,
  linearAll,
  maxAll,
  mixAll,
  unitAll,
  vectorsOf,
} from "../transfer/columns.ts";
import { eased, envelope, loops } from "./envelope.ts";
import { centresOf, type Contact, Floor, type Support } from "./floor.ts";
import { boneOf, type Frames, shift } from "../transfer/pose.ts";
import { leastOffsets, loopingOffsets, RELEASED_SECONDS, type Steps } from "./slips.ts";
import type { Reach } from "./reach.ts";
import type { Grounding, Retargeting } from "../transfer/rest-poses.ts";
import type { Transfer } from "../transfer/transfer.ts";

/** The clearances of a foot, in heights of the hips, between which the hips stop keeping their place over it. */
const AIRBORNE = [0.12, 0.4] as const;
/** A low foot is planted unless it is this far above the floor and the lowest foot, and passes this fast. In heights of the hips. */
const SWING_HEIGHT = 0.005;
const SWING_SPEED = 0.5;
/** A contact this far above its foot's lowest bears no weight. In heights of the hips. */
const FLAT = 0.01;
/**
 * How far IK may turn a leg's bones, in radians. Upright, more would change the gait, which shows more than a slip does.
 * `CROUCH` is the hips' heights, as shares of their standing height, between which the one limit becomes the other.
 */
const MOST_TURN = { upright: 0.15, crouched: 1.2 };
const CROUCH = [0.6, 0.88] as const;
/** How fast a hand makes way for the floor, in lengths of its arm a second. */
const YIELD_SPEED = 1.5;

/** From each key to the next: the source's lowest contact, by its mean height, its last clearance and its velocity. */
type Bearers = Readonly<Record<"heights" | "clearances" | "velocities", Column>>;

/** A correction of a limb's end, with how firmly that is planted. */
interface Move {
  readonly reach: Reach;
  readonly contacts: readonly Contact[];
  readonly touch: Column;
  readonly by: Readonly<Record<"x" | "y" | "z", Column>>;
}

/** Lowers a source whose file lacks the height of its hips, until its feet meet the floor. */
function ground(floor: Floor, frames: Frames, body: readonly number[], grounding: Grounding): void {
  if (grounding === "as-source" || floor.soles.length === 0) return;
  const heights = floor.clearance(frames, "source", floor.soles);
  const lowest = heights.reduce((least, height) => Math.min(least, height));
  const y = heights.map((height) => (grounding === "always" ? -height : -lowest));
  shift(frames.source, body, vectorsOf(y.length, { y }));
}

/** A point's mean height from each key to the next. */
function midHeights(centres: Column): Column {
  const heights = partOf(centres, 3, 1);
  return linearAll(0, 0.5, plusAll(heights.subarray(1), heights.subarray(0, -1)));
}

/** The weighted sums of some vectors' parts along the floor, divided by the weights' total if that is above 1. */
function levelMeans(keys: number, terms: readonly { vectors: Column; weights: Column }[]) {
  const [x, z, totals] = [new Float64Array(keys), new Float64Array(keys), new Float64Array(keys)];
  for (const { vectors, weights } of terms) {
    plusAll(x, scaleAll(partOf(vectors, 3, 0), weights), 1, x);
    plusAll(z, scaleAll(partOf(vectors, 3, 2), weights), 1, z);
    plusAll(totals, weights, 1, totals);
  }
  return { x: divideAll(x, atLeast(1, totals)), z: divideAll(z, atLeast(1, totals)) };
}

/** Brings a clip's poses to the floor, and holds the feet and hands that the source plants on it. */
class Planting {
  private readonly transfer: Transfer;
  private readonly floor: Floor;
  private readonly frames: Frames;
  private readonly keys: number;
  /** From each key to the next. */
  private readonly seconds: Column;
  private readonly support: Support;
  /** From 1 where the body is on its feet or hands to 0 where it kneels, sits or lies. */
  private readonly uprightness: Column;
  private readonly hips: number;
  private readonly body: readonly number[];

  constructor(transfer: Transfer, floor: Floor, frames: Frames, hips: number, isLoop: boolean) {
    const { times } = frames;
    [this.transfer, this.floor, this.frames, this.keys, this.hips] = [transfer, floor, frames, times.length, hips];
    this.seconds = atLeast(1e-4, minusAll(columnOf(times.subarray(1)), columnOf(times.subarray(0, -1))));
    this.support = floor.support(frames, isLoop);
    const { knees, trunk } = this.support;
    this.uprightness = linearAll(1, -1, maxAll(knees, trunk));
    this.body = transfer.anatomy.branch(hips);
  }

  /** Moves the whole body, which bends no limb, to where the feet are best placed on average. */
  placeBody(): void {
    const { floor, frames, keys, uprightness } = this;
    const pulls = floor.soles.map((sole) => ({
      vectors: minusAll(this.errorsOf(frames, sole), this.errorsOf(this.transfer.standing, sole)),
      weights: floor.touch(frames, [sole], AIRBORNE),
    }));
    const { x, z } = levelMeans(keys, pulls);
    const by = { x: scaleAll(x, uprightness), y: floor.rise(frames, this.support), z: scaleAll(z, uprightness) };
    shift(frames.own, this.body, vectorsOf(keys, by));
  }

  /** Corrects what is left, limb by limb. */
  placeLimbs(reaches: readonly Reach[]): void {
    const { floor, frames, keys } = this;
    const bearers = floor.soles.length > 0 ? this.lowestOf(floor.soles) : undefined;
    const moves = reaches.flatMap((reach) => {
      const contacts = floor.extremities.get(reach.end);
      return contacts ? this.moveOf(reach, contacts, reach.isLeg ? bearers : undefined) : [];
    });
    const lift = scaleAll(sparingLift(frames, moves), this.uprightness);
    shift(frames.own, this.body, vectorsOf(keys, { y: lift }));
    const crouches = fadeAll(floor.heightShare(frames, this.hips), CROUCH[0], CROUCH[1]);
    const mostTurns = linearAll(MOST_TURN.upright, MOST_TURN.crouched - MOST_TURN.upright, crouches);
    for (const { reach, contacts, touch, by } of moves) {
      const y = maxAll(minusAll(by.y, scaleAll(touch, lift)), floor.depth(frames, contacts));
      reach.move(frames.own, vectorsOf(keys, { ...by, y }), reach.isLeg ? mostTurns : undefined);
    }
    const sunk = atLeast(0, floor.depth(frames, floor.soles));
    const y = scaleAll(sunk, exceeding(sunk, 1e-4 * floor.size));
    shift(frames.own, this.body, vectorsOf(keys, { y }));
  }

  private moveOf(reach: Reach, contacts: readonly Contact[], bearers: Bearers | undefined): Move {
    const { floor, frames, keys } = this;
    const touches = floor.touch(frames, contacts);
    const { planted, x, z } = this.slipsOf(contacts, touches, bearers);
    const isLoop = loops(frames, reach);
    const steps: Steps = { seconds: this.seconds, planted };
    const offsets = (slips: Column) =>
      planted.includes(1) ? (isLoop ? loopingOffsets : leastOffsets)(steps, slips) : new Float64Array(keys);
    const padded = new Float64Array(keys + 1);
    padded.set(planted, 1);
    const atKeys = maxAll(padded.subarray(1), padded.subarray(0, -1));
    const touch = scaleAll(touches, eased(atKeys, frames.times, 2 * RELEASED_SECONDS, isLoop));
    const yields = reach.isLeg
      ? new Float64Array(keys)
      : envelope(floor.depth(frames, contacts), frames.times, YIELD_SPEED * reach.length, isLoop);
    const y = mixAll(yields, floor.gap(frames, contacts), touch);
    return { reach, contacts, touch, by: { x: offsets(x), y, z: offsets(z) } };
  }

  private lowestOf(contacts: readonly Contact[]): Bearers {
    const { seconds } = this;
    const { length } = seconds;
    const lowest = {
      clearances: new Float64Array(length),
      heights: new Float64Array(length).fill(Infinity),
      velocities: new Float64Array(3 * length),
    };
    for (const contact of contacts) {
      const centres = centresOf(this.frames, "source", contact);
      keepLower(lowest, this.floor.clearance(this.frames, "source", [contact]), centres, midHeights(centres), seconds);
    }
    return lowest;
  }

  /** From where a contact is to where the source's is, in proportion. */
  private errorsOf(frames: Frames, contact: Contact): Column {
    const source = scaleAll(centresOf(frames, "source", contact), columnOf([this.transfer.ratio]));
    return minusAll(source, centresOf(frames, "own", contact));
  }

  /**
   * From each key to the next: 1 if a foot is planted, and how it then slips, beyond what the source's does.
   * `bearers` are the lowest of all feet, which move as the floor does.
   */
  private slipsOf(contacts: readonly Contact[], touches: Column, bearers: Bearers | undefined) {
    const { floor, frames } = this;
    const steps = this.seconds.length;
    // A foot rolls from its heel to its toes, and only the lower stays in place.
    const pivots = this.lowestOf(contacts);
    const lifted = exceeding(linearAll(1, -1, touches), 0);
    const free = maxAll(lifted.subarray(1), lifted.subarray(0, -1));
    const planted = linearAll(1, -1, bearers ? maxAll(free, this.swingsOf(pivots, bearers)) : free);
    // A flat foot's contacts share its slip. Otherwise the least noise would choose between its heel and its toes.
    const slips = contacts.map((contact) => {
      const [heights, errors] = [midHeights(centresOf(frames, "source", contact)), this.errorsOf(frames, contact)];
      const weights = atLeast(0, linearAll(1, -1 / (FLAT * floor.size), minusAll(heights, pivots.heights)));
      return { vectors: minusAll(errors.subarray(3), errors.subarray(0, -3)), weights };
    });
    const { x, z } = levelMeans(steps, slips);
    return { planted, x: scaleAll(x, planted), z: scaleAll(z, planted) };
  }

  /** From each key to the next, 1 if a foot only passes by, however low it is. */
  private swingsOf(pivots: Bearers, bearers: Bearers): Column {
    const { size } = this.floor;
    // The lowest foot may be one that drags, so a foot is also planted if it moves as the lowest mostly does.
    const usual = [0, 1, 2].map((axis) => partOf(bearers.velocities, 3, axis).sort()[this.seconds.length >> 1] ?? 0);
    const isFasterThan = (velocities: Column) =>
      exceeding(lengthsOf(minusAll(pivots.velocities, velocities)), SWING_SPEED * size);
    return [
      exceeding(minusAll(pivots.heights, bearers.heights), SWING_HEIGHT * size),
      exceeding(pivots.clearances, SWING_HEIGHT * size),
      isFasterThan(bearers.velocities),
      isFasterThan(columnOf(usual)),
    ].reduce((all, each) => scaleAll(all, each));
  }
}

/** Makes a contact the bearer wherever it is lower than the one so far. */
function keepLower(lowest: Bearers, clearances: Column, centres: Column, heights: Column, seconds: Column): void {
  for (let key = 0; key < heights.length; key++) {
    if (!(heights[key]! < lowest.heights[key]!)) continue;
    lowest.clearances[key] = clearances[key + 1]!;
    lowest.heights[key] = heights[key]!;
    for (let at = 3 * key; at < 3 * key + 3; at++)
      lowest.velocities[at] = (centres[at + 3]! - centres[at]!) / seconds[key]!;
  }
}

/** The rise of the hips that least bends the planted legs. A straight knee turns far for a small change of length. */
function sparingLift({ times: { length: keys }, own }: Frames, moves: readonly Move[]): Column {
  const [wanted, total] = [new Float64Array(keys), new Float64Array(keys).fill(0.3)];
  for (const { reach, touch, by } of moves) {
    if (!reach.isLeg) continue;
    const [along, bends] = [unitAll(boneOf(own, reach.top, reach.end)), lengthsOf(reach.bendsOf(own))];
    const rises = partOf(along, 3, 1);
    const weights = scaleAll(divideAll(touch, linearAll(0.1, 1, scaleAll(bends, bends))), rises);
    plusAll(wanted, scaleAll(weights, dotAll(along, vectorsOf(keys, by))), 1, wanted);
    plusAll(total, scaleAll(weights, rises), 1, total);
  }
  return divideAll(wanted, total);
}

const floors = /* @__PURE__ */ remembered<Floor>();

/** Makes the character meet the floor where the source does. The hips must be matched. */
export function plant(transfer: Transfer, retargeting: Retargeting, frames: Frames, reaches: readonly Reach[]): void {
  const floor = floors(transfer, [], () => new Floor(transfer, retargeting));
  if (!(floor.size > 1e-9)) return;
  ground(floor, frames, transfer.anatomy.branch(retargeting.hips), retargeting.grounding);
  const isLoop = reaches.every((reach) => loops(frames, reach));
  const planting = new Planting(transfer, floor, frames, retargeting.hips, isLoop);
  planting.placeBody();
  planting.placeLimbs(reaches);
}
