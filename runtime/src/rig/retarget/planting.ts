import { byAxis, dot, minus, plus, times, unit } from "../math.ts";
import type { Vector3 } from "../rig.ts";
import { eased, envelope, loops } from "./envelope.ts";
import { centreOf, type Contact, Floor, type Support } from "./floor.ts";
import { boneOf, cheapest, fade, type Frame, lengthOf, shift, ZERO } from "./pose.ts";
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

/** The smallest offsets, one for each key, that make up every slip: least squares, by the tridiagonal algorithm. */
function leastOffsets(steps: readonly Step[]): Vector3[] {
  const stiffness = steps.map(({ seconds, slip }) => (slip ? HELD_SECONDS : RELEASED_SECONDS) ** 2 / seconds);
  const pulls = steps.map(({ slip }, key) => times(slip ?? ZERO, stiffness[key]!));
  const [shares, offsets]: [number[], Vector3[]] = [[], []];
  for (let key = 0; key <= steps.length; key++) {
    const [before, after] = [stiffness[key - 1] ?? 0, stiffness[key] ?? 0];
    const seconds = ((steps[key - 1]?.seconds ?? 0) + (steps[key]?.seconds ?? 0)) / 2;
    const pivot = seconds + after + before * (1 - (shares[key - 1] ?? 0));
    const pull = minus(pulls[key - 1] ?? ZERO, pulls[key] ?? ZERO);
    shares[key] = after / pivot;
    offsets[key] = times(plus(pull, times(offsets[key - 1] ?? ZERO, before)), 1 / pivot);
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
    for (const [key, frame] of frames.entries()) {
      const support = this.supports[key]!;
      const weights = soles.map((sole) => floor.touch(frame, [sole], AIRBORNE));
      const total = Math.max(
        1,
        weights.reduce((sum, weight) => sum + weight, 0),
      );
      const pulls = soles.map((sole, at) => times(minus(this.errorOf(frame, sole), errors[at]!), weights[at]! / total));
      const [x, , z] = times(pulls.reduce(plus, ZERO), uprightness(support));
      shift(frame.own, body, [x, floor.rise(frame, support), z]);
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
    for (const [key, frame] of frames.entries()) {
      const moves = limbs.map(({ reach, contacts, touches, offsets, yields }) => {
        const [offset, touch] = [offsets[key] ?? ZERO, touches[key]!];
        const least = yields[key] ?? 0;
        const up = least + (touch > 0 ? touch * (floor.gap(frame, contacts) - least) : 0);
        const by: Vector3 = [offset[0], up, offset[2]];
        return { reach, contacts, touch, by };
      });
      const lift = uprightness(this.supports[key]!) * sparingLift(frame, moves);
      if (lift !== 0) shift(frame.own, this.body, [0, lift, 0]);
      const crouch = fade(floor.heightShare(frame, this.hips), ...CROUCH);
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
    const [before, after] = [this.frames[key]!, this.frames[key + 1]!];
    const all = contacts.map((contact) => {
      const [from, to] = [centreOf(before, "source", contact), centreOf(after, "source", contact)];
      return {
        contact,
        height: (from[1] + to[1]) / 2,
        velocity: times(minus(to, from), 1 / secondsBetween(before, after)),
      };
    });
    return cheapest(all, ({ height }) => height);
  }

  /** From where a contact is to where the source's is, in proportion, along the floor. */
  private errorOf(frame: Frame, contact: Contact): Vector3 {
    const [x, , z] = minus(
      times(centreOf(frame, "source", contact), this.transfer.ratio),
      centreOf(frame, "own", contact),
    );
    return [x, 0, z];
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
      (axis) => Float64Array.from(bearers, (each) => each?.velocity[axis] ?? 0).sort()[bearers.length >> 1] ?? 0,
    );
    return frames.slice(1).map((frame, key): Step => {
      const before = frames[key]!;
      const seconds = secondsBetween(before, frame);
      // A foot rolls from its heel to its toes, and only the lower stays in place.
      const pivot = touches[key] === 1 && touches[key + 1] === 1 ? this.lowestOf(contacts, key) : undefined;
      if (!pivot) return { seconds, slip: undefined };
      const bearer = bearers[key] ?? pivot;
      const swings =
        Math.min(pivot.height - bearer.height, floor.clearance(frame, "source", [pivot.contact])) >
          SWING_HEIGHT * floor.size &&
        [bearer.velocity, usual].every(
          (velocity) => lengthOf(minus(pivot.velocity, velocity)) > SWING_SPEED * floor.size,
        );
      return {
        seconds,
        slip: swings ? undefined : minus(this.errorOf(frame, pivot.contact), this.errorOf(before, pivot.contact)),
      };
    });
  }
}

/** The rise of the hips that least bends the planted legs. A straight knee turns far for a small change of length. */
function sparingLift({ own }: Frame, moves: readonly { reach: Reach; touch: number; by: Vector3 }[]): number {
  let [wanted, total] = [0, 0.3];
  for (const { reach, touch, by } of moves) {
    if (!reach.isLeg || touch === 0) continue;
    const along = unit(boneOf(own, reach.top, reach.end));
    const weight = touch / (lengthOf(reach.bendOf(own)) ** 2 + 0.1);
    wanted += weight * along[1] * dot(along, by);
    total += weight * along[1] ** 2;
  }
  return wanted / total;
}

/** Makes the character meet the floor where the source does. The hips must be matched. */
export function plant(
  transfer: Transfer,
  retargeting: Retargeting,
  frames: readonly Frame[],
  reaches: readonly Reach[],
): void {
  const floor = new Floor(transfer, retargeting);
  if (!(floor.size > 1e-9)) return;
  ground(floor, frames, transfer.anatomy.branch(retargeting.hips), retargeting.grounding);
  const isLoop = reaches.every((reach) => loops(frames, reach));
  const planting = new Planting(transfer, floor, frames, retargeting.hips, isLoop);
  planting.placeBody();
  planting.placeLimbs(reaches);
}
