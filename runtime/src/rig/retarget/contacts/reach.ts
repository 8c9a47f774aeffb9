import {
  type Column,
  columnOf,
  conjugateAll,
  multiplyAll,
  partOf,
  plusRotatedAll,
  rotateAll,
  sumOf,
  vectorAt,
} from "../../columns.ts";
import {
  byAxis,
  cross,
  dot,
  minus,
  multiply,
  NO_ROTATION,
  plus,
  plusRotated,
  rotate,
  times,
  unit,
} from "../../math.ts";
import { about, angleOf, clamp, lengthOf } from "../../measures.ts";
import { swing } from "../../swing.ts";
import type { Vector3 } from "../../rig.ts";
import { crossAll, exceeding, filled, lengthsOf, quaternionAt, unitAll } from "../transfer/columns.ts";
import type { Limb } from "../transfer/limbs.ts";
import { boneOf, fade, type Frames, type Poses, shift } from "../transfer/pose.ts";
import type { Transfer } from "../transfer/transfer.ts";

/** A limb folds no further than this, in radians, unless its source does. */
const MOST_BEND = 2.8;
/** Bent backward by this many radians, a hinge is left as it is: neither way of bending it is clearly right. */
const OVERSTRETCHED = 0.2;
/** An error in a limb's span that nobody sees, as a share of its length. A straight knee would bend 7° to remove it. */
const SLACK = 0.002;
/** The cosines of the bends between which that error stops being allowed. */
const NEARLY_STRAIGHT = [0.93, 0.75] as const;

/** Follows `wanted` half of the way to a limit, and then nears the limit without reaching it. */
function softLimit(wanted: number, limit: number): number {
  const half = limit / 2;
  return wanted <= half ? wanted : limit - half * Math.exp(1 - wanted / half);
}

/** Per key: the turns of the lower bone and of the whole limb, and the move of its end that they make. */
type Solution = Readonly<Record<"bends" | "aims" | "moves", Column>>;

function stillRotations(keys: number): Column {
  return filled(columnOf(NO_ROTATION), 4 * keys);
}

function turnAbout(poses: Poses, joints: readonly number[], pivot: number, rotations: Column): void {
  const { turns, positions } = poses;
  for (const joint of joints) {
    multiplyAll(rotations, turns[joint]!, turns[joint]);
    if (joint !== pivot) positions[joint] = plusRotatedAll(positions[pivot]!, rotations, boneOf(poses, pivot, joint));
  }
}

/** Two-bone IK for one limb through one clip. */
export class Reach {
  readonly top: number;
  readonly middle: number;
  readonly end: number;
  readonly isLeg: boolean;
  /** With the limb straight. */
  readonly length: number;
  /** The axis that the middle joint bends about, as the upper bone rests. */
  private readonly hinge: Vector3;
  private readonly upper: readonly number[];
  private readonly lower: readonly number[];
  private readonly extremity: readonly number[];

  constructor({ anatomy, own }: Transfer, { top, middle, isLeg }: Limb, end: number, frames: Frames) {
    [this.top, this.middle, this.end, this.isLeg] = [top, middle, end, isLeg];
    this.length = lengthOf(own.between(top, middle)) + lengthOf(own.between(middle, end));
    this.extremity = anatomy.branch(end);
    const beforeEnd = (joint: number) => !this.extremity.includes(joint);
    [this.upper, this.lower] = [anatomy.branch(top).filter(beforeEnd), anatomy.branch(middle).filter(beforeEnd)];
    // The clip shows which way the hinge bends. If it never does, shins fold backward and forearms forward.
    const usual = cross(unit(own.between(top, middle)), [0, 0, isLeg ? -0.01 : 0.01]);
    const shown = rotateAll(conjugateAll(frames.own.turns[top]!), this.bendsOf(frames.own));
    this.hinge = unit(
      plus(
        byAxis((axis) => sumOf(partOf(shown, 3, axis))),
        times(usual, frames.times.length),
      ),
    );
  }

  /** Per key, the axis of the limb's bend, as long as the sine of its angle. */
  bendsOf(poses: Poses): Column {
    return crossAll(unitAll(boneOf(poses, this.top, this.middle)), unitAll(boneOf(poses, this.middle, this.end)));
  }

  /** Moves the hand or foot as far as the limb allows, without turning it. Neither bone swings past `mostTurns` radians. */
  move(poses: Poses, by: Column, mostTurns?: Column): void {
    const moving = exceeding(lengthsOf(by), 1e-6 * this.length);
    if (!moving.includes(1)) return;
    const keys = moving.length;
    const solution = { bends: stillRotations(keys), aims: stillRotations(keys), moves: new Float64Array(3 * keys) };
    this.solveAll(poses, moving, by, mostTurns ?? new Float64Array(keys).fill(Math.PI), solution);
    turnAbout(poses, this.lower, this.middle, solution.bends);
    turnAbout(poses, this.upper, this.top, solution.aims);
    shift(poses, this.extremity, solution.moves);
  }

  private solveAll(poses: Poses, moving: Column, by: Column, mostTurns: Column, solution: Solution): void {
    for (let key = 0; key < moving.length; key++)
      if (moving[key]) this.solve(poses, key, vectorAt(by, key), mostTurns[key]!, solution);
  }

  private solve({ turns, positions }: Poses, key: number, by: Vector3, mostTurn: number, solution: Solution): void {
    const root = vectorAt(positions[this.top]!, key);
    const knee = vectorAt(positions[this.middle]!, key);
    const start = vectorAt(positions[this.end]!, key);
    const span = minus(start, root);
    const distance = lengthOf(plus(span, by));
    const axis = rotate(quaternionAt(turns[this.top]!, key), this.hinge);
    const upper = minus(knee, root);
    const lower = minus(start, knee);
    const spare = SLACK * this.length * fade(dot(unit(upper), unit(lower)), NEARLY_STRAIGHT[0], NEARLY_STRAIGHT[1]);
    const angle = this.extraBend(upper, lower, axis, distance - clamp(distance - lengthOf(span), -spare, spare));
    for (let round = 0, share = 1; ; round++) {
      const bend = about(axis, share * angle);
      const bent = plusRotated(upper, bend, lower);
      const aim = swing(bent, plus(span, times(by, share)));
      const turned = Math.max(angleOf(aim), angleOf(multiply(aim, bend)));
      share *= mostTurn / turned;
      if (round < 4 && turned > mostTurn) continue;
      solution.bends.set(bend, 4 * key);
      solution.aims.set(aim, 4 * key);
      solution.moves.set(minus(rotate(aim, bent), span), 3 * key);
      return;
    }
  }

  /** The further turn about the hinge that makes two bones span a distance. */
  private extraBend(upper: Vector3, lower: Vector3, axis: Vector3, distance: number): number {
    const sine = dot(axis, cross(upper, lower));
    const cosine = dot(upper, lower) - dot(upper, axis) * dot(lower, axis);
    const angle = Math.atan2(sine, cosine);
    const size = Math.sqrt(sine * sine + cosine * cosine);
    if (size <= 1e-9 * this.length ** 2) return 0;
    const span = plus(upper, lower);
    // The squared span is linear in the bend's cosine. Near straight the bend is not, and would snap without a soft limit.
    const change = softLimit((distance ** 2 - dot(span, span)) / (2 * size), Math.max(1e-12, 1 - cosine / size));
    const bend = Math.min(Math.acos(clamp(cosine / size + change, -1, 1)), Math.max(MOST_BEND, Math.abs(angle)));
    return (bend - Math.abs(angle)) * clamp(1 + angle / OVERSTRETCHED, -1, 1);
  }
}
