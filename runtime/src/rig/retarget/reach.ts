import { conjugate, cross, dot, minus, multiply, plus, plusRotated, rotate, times, unit } from "../math.ts";
import { swing } from "../swing.ts";
import type { Quaternion, Vector3 } from "../rig.ts";
import type { Limb } from "./limbs.ts";
import { about, angleOf, boneOf, clamp, fade, type Frame, lengthOf, type Pose, shift } from "./pose.ts";
import type { Transfer } from "./transfer.ts";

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

  constructor({ anatomy, own }: Transfer, { top, middle, isLeg }: Limb, end: number, frames: readonly Frame[]) {
    [this.top, this.middle, this.end, this.isLeg] = [top, middle, end, isLeg];
    this.length = lengthOf(own.between(top, middle)) + lengthOf(own.between(middle, end));
    this.extremity = anatomy.branch(end);
    const beforeEnd = (joint: number) => !this.extremity.includes(joint);
    [this.upper, this.lower] = [anatomy.branch(top).filter(beforeEnd), anatomy.branch(middle).filter(beforeEnd)];
    // The clip shows which way the hinge bends. If it never does, shins fold backward and forearms forward.
    const usual = cross(unit(own.between(top, middle)), [0, 0, isLeg ? -0.01 : 0.01]);
    const shown = frames.map(({ own: pose }) => rotate(conjugate(pose.turns[top]!), this.bendOf(pose)));
    this.hinge = unit(shown.reduce(plus, times(usual, frames.length)));
  }

  /** The axis of the limb's bend, as long as the sine of its angle. */
  bendOf(pose: Pose): Vector3 {
    return cross(unit(boneOf(pose, this.top, this.middle)), unit(boneOf(pose, this.middle, this.end)));
  }

  /** Moves the hand or foot as far as the limb allows, without turning it. Neither bone swings past `mostTurn` radians. */
  move(pose: Pose, by: Vector3, mostTurn = Math.PI): void {
    if (lengthOf(by) <= 1e-6 * this.length) return;
    const root = pose.positions[this.top]!;
    const knee = pose.positions[this.middle]!;
    const start = pose.positions[this.end]!;
    const wanted = minus(plus(start, by), root);
    const axis = rotate(pose.turns[this.top]!, this.hinge);
    const upper = minus(knee, root);
    const lower = minus(start, knee);
    const spare = SLACK * this.length * fade(dot(unit(upper), unit(lower)), NEARLY_STRAIGHT[0], NEARLY_STRAIGHT[1]);
    const slack = clamp(lengthOf(wanted) - lengthOf(minus(start, root)), -spare, spare);
    const angle = this.extraBend(upper, lower, axis, lengthOf(wanted) - slack);
    const solve = (share: number) => {
      const bend = about(axis, share * angle);
      const bent = plusRotated(upper, bend, lower);
      const aim = swing(bent, minus(plus(start, times(by, share)), root));
      return { share, bend, bent, aim, turned: Math.max(angleOf(aim), angleOf(multiply(aim, bend))) };
    };
    let solved = solve(1);
    for (let round = 0; round < 4 && solved.turned > mostTurn; round++)
      solved = solve((solved.share * mostTurn) / solved.turned);
    const { bend, bent, aim } = solved;
    const turn = (joints: readonly number[], pivot: Vector3, rotation: Quaternion) => {
      for (const joint of joints) {
        pose.turns[joint] = multiply(rotation, pose.turns[joint]!);
        pose.positions[joint] = plusRotated(pivot, rotation, minus(pose.positions[joint]!, pivot));
      }
    };
    turn(this.lower, knee, bend);
    turn(this.upper, root, aim);
    shift(pose, this.extremity, minus(plusRotated(root, aim, bent), start));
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
