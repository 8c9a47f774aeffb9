import { byAxis, dot, minus, plus, times, unit } from "../math.ts";
import { remembered } from "../remembered.ts";
import type { Vector3 } from "../rig.ts";
import { eased, envelope, loops } from "./envelope.ts";
import { centreOf, type Contact, Floor, type Support } from "./floor.ts";
import { boneOf, fade, type Frame, lengthOf, shift, ZERO } from "./pose.ts";
import type { Reach } from "./reach.ts";
import type { Grounding, Retargeting } from "./rest-poses.ts";
import type { Transfer } from "./transfer.ts";

/** How long a foot's correction lasts, in seconds, while it is planted and once it has lifted. */
const HELD_SECONDS = 30;
const RELEASED_SECONDS = 0.08;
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

/** The time from one key to the next, and how far a foot must be moved in it to stay planted, if it is. */
interface Step {
  readonly seconds: number;
  readonly slip: Vector3 | undefined;
}

interface Bearer {
  readonly contact: Contact;
  readonly height: number;
  readonly velocity: Vector3;
}

function secondsBetween(before: Frame, after: Frame): number {
  return Math.max(1e-4, after.time - before.time);
}

/** What lies before the first key and after the last. */
const NO_STEP: Step = { seconds: 0, slip: undefined };

function stiffnessOf({ seconds, slip }: Step): number {
  return seconds > 0 ? (slip ? HELD_SECONDS : RELEASED_SECONDS) ** 2 / seconds : 0;
}

/** The smallest offsets, one for each key, that make up every slip: least squares, by the tridiagonal algorithm. */
function leastOffsets(steps: readonly Step[]): Vector3[] {
  const offsets: Vector3[] = [];
  const shares = new Float64Array(steps.length + 1);
  for (let key = 0; key <= steps.length; key++) {
    const before = key > 0 ? steps[key - 1]! : NO_STEP;
    const after = key < steps.length ? steps[key]! : NO_STEP;
    const behind = stiffnessOf(before);
    const ahead = stiffnessOf(after);
    const pivot = (before.seconds + after.seconds) / 2 + ahead + (key > 0 ? behind * (1 - shares[key - 1]!) : 0);
    const arriving = before.slip ?? ZERO;
    const leaving = after.slip ?? ZERO;
    const previous = key > 0 ? offsets[key - 1]! : ZERO;
    shares[key] = ahead / pivot;
    // A slip lies in the floor, so there is no height to solve for.
    offsets.push([
      ((arriving[0] + previous[0]) * behind - leaving[0] * ahead) / pivot,
      0,
      ((arriving[2] + previous[2]) * behind - leaving[2] * ahead) / pivot,
    ]);
  }
  for (let key = steps.length - 1; key >= 0; key--)
    offsets[key] = plus(offsets[key]!, times(offsets[key + 1]!, shares[key]!));
  return offsets;
}

/** The same for a clip that repeats, whose last offset must be its first. */
function loopingOffsets(steps: readonly Step[]): Vector3[] {
  const offsets = leastOffsets([...steps, ...steps, ...steps]).slice(steps.length, 2 * steps.length + 1);
  const seam = minus(offsets.at(-1)!, offsets[0]!);
  return offsets.map((offset, key) => minus(offset, times(seam, key / steps.length - 0.5)));
}

/** Lowers a source whose file lacks the height of its hips, until its feet meet the floor. */
function ground(floor: Floor, frames: readonly Frame[], body: readonly number[], grounding: Grounding): void {
  if (grounding === "as-source" || floor.soles.length === 0) return;
  const heights = frames.map((frame) => floor.clearance(frame, "source", floor.soles));
  const lowest = heights.reduce((least, height) => Math.min(least, height));
  for (const [key, { source }] of frames.entries())
    shift(source, body, [0, grounding === "always" ? -heights[key]! : -lowest, 0]);
}

/** From 1 where the body is on its feet or hands to 0 where it kneels, sits or lies. */
function uprightness({ knees, trunk }: Support): number {
  return 1 - Math.max(knees, trunk);
}

/** Brings a clip's poses to the floor, and holds the feet and hands that the source plants on it. */
class Planting {
  private readonly transfer: Transfer;
  private readonly floor: Floor;
  private readonly frames: readonly Frame[];
  private readonly supports: readonly Support[];
  private readonly hips: number;
  private readonly body: readonly number[];

  constructor(transfer: Transfer, floor: Floor, frames: readonly Frame[], hips: number, isLoop: boolean) {
    this.supports = floor.supports(frames, isLoop);
    [this.transfer, this.floor, this.frames, this.hips] = [transfer, floor, frames, hips];
    this.body = transfer.anatomy.branch(hips);
  }

  /** Moves the whole body, which bends no limb, to where the feet are best placed on average. */
  placeBody(): void {
    const { floor, frames, body, transfer } = this;
    const { soles } = floor;
    const standing = transfer.frame(0, transfer.source.joints);
    const errors = soles.map((sole) => this.errorOf(standing, sole));
    const alone = soles.map((sole) => [sole]);
    for (let key = 0; key < frames.length; key++) {
      const frame = frames[key]!;
      const support = this.supports[key]!;
      let pull = ZERO;
      let total = 0;
      for (let at = 0; at < soles.length; at++) {
        const weight = floor.touch(frame, alone[at]!, AIRBORNE);
        pull = plus(pull, times(minus(this.errorOf(frame, soles[at]!), errors[at]!), weight));
        total += weight;
      }
      const share = uprightness(support) / Math.max(1, total);
      shift(frame.own, body, [pull[0] * share, floor.rise(frame, support), pull[2] * share]);
    }
  }

  /** Corrects what is left, limb by limb. */
  placeLimbs(reaches: readonly Reach[]): void {
    const { floor, frames } = this;
    const bearers = frames.slice(1).map((_, key) => this.lowestOf(floor.soles, key));
    const limbs = reaches.flatMap((reach) => {
      const contacts = floor.extremities.get(reach.end);
      if (!contacts) return [];
      const touches = frames.map((frame) => floor.touch(frame, contacts));
      const steps = this.stepsOf(contacts, touches, reach.isLeg ? bearers : []);
      const isLoop = loops(frames, reach);
      const offsets = steps.some(({ slip }) => slip) ? (isLoop ? loopingOffsets : leastOffsets)(steps) : [];
      const planted = frames.map((_, key) => ((steps[key]?.slip ?? steps[key - 1]?.slip) ? 1 : 0));
      const held = eased(planted, frames, 2 * RELEASED_SECONDS, isLoop);
      const depths = reach.isLeg ? [] : frames.map((frame) => floor.depth(frame, contacts));
      const yields = reach.isLeg ? [] : envelope(depths, frames, YIELD_SPEED * reach.length, isLoop);
      return [{ reach, contacts, offsets, yields, touches: touches.map((touch, key) => touch * held[key]!) }];
    });
    for (let key = 0; key < frames.length; key++) {
      const frame = frames[key]!;
      const moves = limbs.map(({ reach, contacts, touches, offsets, yields }) => {
        const offset = offsets[key] ?? ZERO;
        const touch = touches[key]!;
        const least = yields[key] ?? 0;
        const up = least + (touch > 0 ? touch * (floor.gap(frame, contacts) - least) : 0);
        const by: Vector3 = [offset[0], up, offset[2]];
        return { reach, contacts, touch, by };
      });
      const lift = uprightness(this.supports[key]!) * sparingLift(frame, moves);
      if (lift !== 0) shift(frame.own, this.body, [0, lift, 0]);
      const crouch = fade(floor.heightShare(frame, this.hips), CROUCH[0], CROUCH[1]);
      const mostTurn = MOST_TURN.upright + crouch * (MOST_TURN.crouched - MOST_TURN.upright);
      for (const { reach, contacts, touch, by } of moves) {
        const up = Math.max(by[1] - touch * lift, floor.depth(frame, contacts));
        reach.move(frame.own, [by[0], up, by[2]], reach.isLeg ? mostTurn : undefined);
      }
      const sunk = floor.depth(frame, floor.soles);
      if (sunk > 1e-4 * floor.size) shift(frame.own, this.body, [0, sunk, 0]);
    }
  }

  /** The source's lowest contact between a key and the next, with its height and velocity. */
  private lowestOf(contacts: readonly Contact[], key: number): Bearer | undefined {
    const before = this.frames[key]!;
    const after = this.frames[key + 1]!;
    let lowest: Bearer | undefined;
    for (const contact of contacts) {
      const from = centreOf(before, "source", contact);
      const to = centreOf(after, "source", contact);
      const height = (from[1] + to[1]) / 2;
      if (height < (lowest?.height ?? Infinity))
        lowest = { contact, height, velocity: times(minus(to, from), 1 / secondsBetween(before, after)) };
    }
    return lowest;
  }

  /** From where a contact is to where the source's is, in proportion, along the floor. */
  private errorOf(frame: Frame, contact: Contact): Vector3 {
    const { ratio } = this.transfer;
    const source = centreOf(frame, "source", contact);
    const own = centreOf(frame, "own", contact);
    return [source[0] * ratio - own[0], 0, source[2] * ratio - own[2]];
  }

  /** How a foot slips, beyond what the source's does. `bearers` are the lowest of all feet, which move as the floor does. */
  private stepsOf(
    contacts: readonly Contact[],
    touches: readonly number[],
    bearers: readonly (Bearer | undefined)[],
  ): Step[] {
    const { floor, frames } = this;
    // The lowest foot may be one that drags, so a foot is also planted if it moves as the lowest mostly does.
    const usual = byAxis(
      (axis) => new Float64Array(bearers.map((each) => each?.velocity[axis] ?? 0)).sort()[bearers.length >> 1] ?? 0,
    );
    return frames.slice(1).map((frame, key): Step => {
      const before = frames[key]!;
      const seconds = secondsBetween(before, frame);
      // A foot rolls from its heel to its toes, and only the lower stays in place.
      const pivot = touches[key] === 1 && touches[key + 1] === 1 ? this.lowestOf(contacts, key) : undefined;
      if (!pivot) return { seconds, slip: undefined };
      const bearer = bearers[key] ?? pivot;
      const swings =
        pivot.height - bearer.height > SWING_HEIGHT * floor.size &&
        floor.clearance(frame, "source", [pivot.contact]) > SWING_HEIGHT * floor.size &&
        [bearer.velocity, usual].every(
          (velocity) => lengthOf(minus(pivot.velocity, velocity)) > SWING_SPEED * floor.size,
        );
      return { seconds, slip: swings ? undefined : this.slipOf(contacts, key, pivot.height) };
    });
  }

  /** A flat foot's contacts share its slip. Otherwise the least noise would choose between its heel and its toes. */
  private slipOf(contacts: readonly Contact[], key: number, lowest: number): Vector3 {
    const [before, after] = [this.frames[key]!, this.frames[key + 1]!];
    let [slip, total] = [ZERO, 0];
    for (const contact of contacts) {
      const height = (centreOf(before, "source", contact)[1] + centreOf(after, "source", contact)[1]) / 2;
      const weight = Math.max(0, 1 - (height - lowest) / (FLAT * this.floor.size));
      slip = plus(slip, times(minus(this.errorOf(after, contact), this.errorOf(before, contact)), weight));
      total += weight;
    }
    return times(slip, 1 / total);
  }
}

/** The rise of the hips that least bends the planted legs. A straight knee turns far for a small change of length. */
function sparingLift({ own }: Frame, moves: readonly { reach: Reach; touch: number; by: Vector3 }[]): number {
  let wanted = 0;
  let total = 0.3;
  for (const { reach, touch, by } of moves) {
    if (!reach.isLeg || touch === 0) continue;
    const along = unit(boneOf(own, reach.top, reach.end));
    const weight = touch / (lengthOf(reach.bendOf(own)) ** 2 + 0.1);
    wanted += weight * along[1] * dot(along, by);
    total += weight * along[1] ** 2;
  }
  return wanted / total;
}

const floors = /* @__PURE__ */ remembered<Floor>();

/** Makes the character meet the floor where the source does. The hips must be matched. */
export function plant(
  transfer: Transfer,
  retargeting: Retargeting,
  frames: readonly Frame[],
  reaches: readonly Reach[],
): void {
  const floor = floors(transfer, [], () => new Floor(transfer, retargeting));
  if (!(floor.size > 1e-9)) return;
  ground(floor, frames, transfer.anatomy.branch(retargeting.hips), retargeting.grounding);
  const isLoop = reaches.every((reach) => loops(frames, reach));
  const planting = new Planting(transfer, floor, frames, retargeting.hips, isLoop);
  planting.placeBody();
  planting.placeLimbs(reaches);
}
