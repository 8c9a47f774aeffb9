import { settle } from "./footing";
import {
  arc, atLeast, atMost, clamp, cross, dot, inverse, length, lerp, minus, mirror, multiply, nlerp, plus, raised,
  rotate, scaled, times, unitOr, withY, yOf,
} from "./geometry";
import { moveJoint, position, rotation, scale, step, turnJoint, vectorAt, walk } from "./joints";
import { Leg, Stance } from "./stance";

const UNLOCK_SECONDS: f32 = 0.25;
/** Past this share of its full reach, or past what the clip has, the thigh stretches. That keeps the knee from snapping. */
const EASY_REACH: f32 = 0.96;
const MOST_STRETCH: f32 = 1.1;
/** How far past that a planted leg goes before the hip must follow it. */
const STRAIN: f32 = 1.02;
/** The sine of the least bend, 16°, at which a pose alone tells the knee's axis. Less may be noise, or overstretching. */
const CLEARLY_BENT: f32 = 0.275;
const EPSILON: f32 = 1e-6;

/** Goes on from the hip. */
export function readLeg(leg: Leg, pose: usize): void {
  walk(pose, leg.toThigh);
  leg.parentRotation = rotation;
  leg.parentScale = scale;
  step(pose, leg.thigh);
  leg.thighAt = position;
  leg.thighRotation = rotation;
  walk(pose, leg.toKnee);
  leg.kneeParentRotation = rotation;
  leg.kneeParentScale = scale;
  step(pose, leg.knee);
  leg.kneeAt = position;
  leg.kneeRotation = rotation;
  walk(pose, leg.toFoot);
  leg.footParentRotation = rotation;
  leg.footParentScale = scale;
  step(pose, leg.foot);
  leg.ankleAt = position;
  leg.footRotation = rotation;
  walk(pose, leg.toToe);
  leg.toeAt = position;
  leg.fullReach = length(minus(leg.kneeAt, leg.thighAt)) + length(minus(leg.ankleAt, leg.kneeAt));
  leg.easyReach = atLeast(length(minus(leg.ankleAt, leg.thighAt)), EASY_REACH * leg.fullReach);
}

@inline
function applyLock(leg: Leg, stance: Stance): void {
  const memory = leg.memory, goal = leg.goal;
  const isWanted = leg.isOn != 0 && leg.isLocked != 0;
  // A character that was moved far has left its foothold behind.
  if (memory.lock > 0 && length(minus(memory.lockedAt, goal.position)) > leg.fullReach) memory.lock = 0;
  if (!isWanted || memory.lock < 1 || leg.wasReleased != 0) memory.lock = atLeast(memory.lock - stance.seconds / UNLOCK_SECONDS, 0);
  if (memory.lock > 0) {
    goal.position = lerp(goal.position, memory.lockedAt, memory.lock);
    goal.rotation = nlerp(goal.rotation, memory.lockedRotation, memory.lock);
  }
  if (!isWanted || memory.lock == 1 || !leg.isFlat) return;
  memory.lock = 1;
  memory.lockedAt = goal.position;
  memory.lockedRotation = goal.rotation;
}

/** Sets the leg's goal and weight. Returns how much lower the hip must be for a planted foot to get there. */
export function planLeg(leg: Leg, stance: Stance): f32 {
  const memory = leg.memory, goal = leg.goal;
  goal.position = settle(leg, stance);
  goal.rotation = multiply(memory.tilt, leg.footRotation);
  applyLock(leg, stance);
  const isLocked = memory.lock == 1;
  const wanted: f32 = leg.isOn != 0 && (leg.isFound || isLocked) ? 1 : 0;
  memory.weight += (wanted - memory.weight) * stance.legShare;

  const span = minus(goal.position, leg.thighAt), level = withY(span, 0);
  const reach = STRAIN * leg.easyReach;
  const needed = atLeast(yOf(span) + sqrt(atLeast(reach * reach - dot(level, level), 0)), -stance.mostDrop);
  return atLeast(stance.drop - needed, 0) * (isLocked ? 1 : leg.contact) * memory.weight;
}

/** Lengthens the thigh, and keeps its twist joints at their shares of it. */
function stretchThigh(leg: Leg, pose: usize, factor: f32): void {
  for (let at = leg.toKnee, end = at + (load<usize>(at) << 2); at < end; at += 4) {
    const joint = load<usize>(at, 4);
    moveJoint(pose, joint, scaled(vectorAt(pose + joint), factor));
  }
  moveJoint(pose, leg.knee, scaled(vectorAt(pose + leg.knee), factor));
}

/**
 * The knee's axis: the pose's own, which leans toward that of the bind pose as a nearly straight leg is bent further.
 * The bones are unit vectors, and `gain` is how much the sine of the thigh's angle to the whole leg grows.
 */
@inline
function kneeAxis(leg: Leg, thigh: v128, shin: v128, gain: f32): v128 {
  const axis = cross(thigh, shin);
  const slack: f32 = 2 * (CLEARLY_BENT - length(axis));
  if (slack <= 0) return unitOr(axis, axis);
  const rest = unitOr(cross(thigh, rotate(leg.kneeParentRotation, times(leg.fold, leg.kneeParentScale))), axis);
  return unitOr(plus(axis, scaled(rest, atMost(slack, 1e-4 + 8 * atLeast(gain, 0)))), rest);
}

/**
 * Solves as TwoLink IK does with Extract Bend Dir: the knee turns about its axis, and then the leg swings as a whole.
 * `lowered` is how far the hip has moved since it was read.
 */
export function solveLeg(leg: Leg, stance: Stance, pose: usize, lowered: f32): void {
  const weight = leg.memory.weight * stance.weight;
  const none = f32x4(0, 0, 0, 0);
  let thigh = minus(leg.kneeAt, leg.thighAt);
  const shin = minus(leg.ankleAt, leg.kneeAt);
  leg.thighAt = raised(leg.thighAt, lowered);
  if (!(weight >= EPSILON)) {
    leg.kneeAt = plus(leg.thighAt, thigh);
    leg.ankleAt = plus(leg.kneeAt, shin);
    return;
  }
  const along = unitOr(thigh, none), before = unitOr(plus(thigh, shin), along);
  const span = minus(leg.goal.position, leg.thighAt);
  const distance = length(span);
  const stretch = atMost(distance / leg.easyReach, MOST_STRETCH);
  if (stretch > 1 + EPSILON) {
    thigh = scaled(thigh, stretch);
    stretchThigh(leg, pose, 1 + (stretch - 1) * weight);
  }
  const a = length(thigh);
  const cosine = clamp((distance + (a * a - dot(shin, shin)) / distance) / (2 * a), -1, 1);
  const sine: f32 = sqrt<f32>((1 - cosine) * (1 + cosine));
  const axis = kneeAxis(leg, along, unitOr(shin, none), sine - length(cross(along, before)));
  const aim = plus(scaled(along, cosine), scaled(cross(axis, along), sine));
  const flex = arc(shin, minus(scaled(aim, distance), thigh));
  const swing = multiply(arc(before, span), arc(aim, before));
  const shinSwing = multiply(swing, flex);
  leg.kneeAt = plus(leg.thighAt, rotate(swing, thigh));
  leg.ankleAt = plus(leg.kneeAt, rotate(shinSwing, shin));

  const thighLocal = multiply(inverse(leg.parentRotation), multiply(swing, leg.thighRotation));
  const kneeLocal = multiply(inverse(leg.kneeParentRotation), multiply(flex, leg.kneeRotation));
  const footLocal = multiply(inverse(multiply(shinSwing, leg.footParentRotation)), leg.goal.rotation);
  turnJoint(pose, leg.thigh, mirror(thighLocal, leg.parentScale), weight);
  turnJoint(pose, leg.knee, mirror(kneeLocal, leg.kneeParentScale), weight);
  turnJoint(pose, leg.foot, mirror(footLocal, leg.footParentScale), weight);
}
