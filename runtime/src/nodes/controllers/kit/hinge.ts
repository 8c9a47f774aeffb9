import type { Vector3 } from "../../../rig/rig.ts";
import type { JointFrame } from "./frame.ts";
import { dot, length, Quat, Real, Vec } from "./geometry.ts";
import { sideways } from "./sideways.ts";

/** The sine of the least bend, 16°, at which a pose alone tells the hinge's axis. Less may be noise, or overstretching. */
const CLEARLY_BENT = 0.275;

const upperBone = /* @__PURE__ */ new Vec();
const lowerBone = /* @__PURE__ */ new Vec();
const axis = /* @__PURE__ */ new Vec();
const restAxis = /* @__PURE__ */ new Vec();
const carried = /* @__PURE__ */ new Vec();
const span = /* @__PURE__ */ new Vec();
const reach = /* @__PURE__ */ new Vec();
const aim = /* @__PURE__ */ new Vec();
const outward = /* @__PURE__ */ new Vec();
const spare = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();
const rotation = /* @__PURE__ */ new Quat();
const amount = /* @__PURE__ */ new Real();

/** The turn about a unit axis between two directions that are perpendicular to it. Unlike an arc, it may be 180°. */
function turnAbout(out: Quat, about: Vec, from: Vec, to: Vec): Quat {
  const sine = dot(spare.cross(from, to), about).value;
  const cosine = dot(from, to).value;
  const lengths = Math.sqrt(sine * sine + cosine * cosine);
  const part = cosine < 0 ? lengths - cosine : sine;
  out.x = about.x * part;
  out.y = about.y * part;
  out.z = about.z * part;
  out.w = cosine < 0 ? sine : lengths + cosine;
  return out.normalize();
}

/** Two bones with an elbow or a knee between them, which turns about one axis of the upper bone. */
export class Hinge {
  private readonly upper: JointFrame;
  private readonly middle: JointFrame;
  private readonly end: JointFrame;
  private readonly fold: Vec;
  /** The upper bone's length, and how far the goal is from its start. */
  private readonly upperLength = new Real();
  private readonly distance = new Real();

  constructor(upper: JointFrame, middle: JointFrame, end: JointFrame, fold: Vector3) {
    this.upper = upper;
    this.middle = middle;
    this.end = end;
    this.fold = new Vec(fold);
  }

  /**
   * Brings a point that the middle joint carries as near to a goal as it can come. The upper bone rolls to put the middle
   * joint toward `bend`. Without a usable `bend`, the limb swings as a whole and keeps the roll that it had.
   */
  solve(tip: Vec, goal: Vec, bend: Vec): void {
    const { upper, middle } = this;
    this.upperLength.value = length(upperBone.subtract(middle.position, upper.position)).value;
    this.distance.value = length(reach.subtract(goal, upper.position)).value;
    if (!upperBone.normalize()) upperBone.subtract(tip, upper.position).normalize();
    if (!span.subtract(tip, upper.position).normalize()) span.copy(upperBone);
    if (!reach.normalize()) reach.copy(span);
    carried.subtract(tip, middle.position);
    const hasPole = sideways(outward, bend, reach);
    this.findAxis(hasPole);
    if (!hasPole) carryOutward();
    this.flex();
    turn.arc(aim, reach);
    turnAbout(rotation, reach, carried.cross(aim, axis).rotate(turn, carried), outward);
    upper.setRotation(rotation.multiply(rotation, turn).multiply(rotation, upper.rotation));
  }

  /** Sets `axis` to the pose's own, and leans it toward that of the bind pose as the limb gets straight. */
  private findAxis(hasPole: boolean): void {
    const { parent, position } = this.middle;
    lowerBone.subtract(this.end.position, position).normalize();
    const slack = 2 * (CLEARLY_BENT - length(axis.cross(upperBone, lowerBone)).value);
    if (slack > 0) {
      restAxis.rotate(parent.rotation, restAxis.multiply(this.fold, parent.scale)).cross(upperBone, restAxis);
      if (!restAxis.normalize()) restAxis.across(upperBone);
      amount.value = slack;
      if (!hasPole) {
        // It leans only as the limb bends further, so that a goal which is met already changes nothing.
        const a = this.upperLength.value;
        const r = this.distance.value;
        const cosine = (r * r + a * a - dot(carried, carried).value) / (2 * a * r);
        const gain =
          (cosine < 1 ? Math.sqrt(1 - Math.max(0, cosine) ** 2) : 0) - length(spare.cross(upperBone, span)).value;
        amount.value = Math.min(slack, 1e-4 + 8 * Math.max(0, gain));
      }
      axis.addScaled(axis, restAxis, amount);
    }
    if (!axis.normalize()) axis.across(upperBone);
  }

  /** Turns the middle joint until the tip is as far off as the goal, and sets `aim` to the tip's direction. */
  private flex(): void {
    const { middle } = this;
    // A nearly straight limb may be bent a little out of the hinge's plane, and is brought into that first.
    const isAskew = Math.abs(dot(lowerBone, axis).value) > 1e-9;
    if (isAskew) carried.rotate(turn.arc(lowerBone, spare.reject(lowerBone, axis)), carried);
    // An end effector may lie beside the hinge's plane, and stays as far from it.
    const beside = dot(carried, axis).value;
    const a = this.upperLength.value;
    const b = length(carried.reject(carried, axis)).value;
    const wanted = Math.sqrt(Math.max(0, this.distance.value * this.distance.value - beside * beside));
    const r = Math.max(Math.abs(a - b), Math.min(a + b, wanted));
    const cosine = a * r > 1e-18 ? Math.max(-1, Math.min(1, (r * r + a * a - b * b) / (2 * a * r))) : 0;
    amount.value = Math.sqrt(1 - cosine * cosine);
    aim.scale(aim.cross(axis, upperBone), amount);
    amount.value = cosine;
    aim.addScaled(aim, upperBone, amount);

    amount.value = Math.max(r, 1e-9);
    aim.scale(aim, amount);
    amount.value = -a;
    turnAbout(rotation, axis, carried, lowerBone.addScaled(aim, upperBone, amount));
    if (isAskew) rotation.multiply(rotation, turn);
    middle.setRotation(rotation.multiply(rotation, middle.rotation));
    amount.value = beside;
    aim.addScaled(aim, axis, amount).normalize();
  }
}

/** Sets `outward` to the side that the hinge sticks out on, once the limb has swung to the goal by the shortest way. */
function carryOutward(): void {
  outward.cross(span, axis);
  // Every way to the far side is as short. The one in the hinge's plane is taken.
  if (dot(span, reach).value < -1 + 1e-9) outward.cross(reach, axis);
  else outward.rotate(turn.arc(span, reach), outward);
}
