// Finds how a foot must be raised and tilted to be as far above the ground as its clip has it above the floor. So a
// planted foot is on the ground at once, and keeps the roll from heel to toe that it was animated with.
import {
  arc, atLeast, atMost, clamp, dot, length, minus, multiply, nlerp, noTurn, plus, raised, rotate, scaled, up, withY,
  xOf, yOf, zOf,
} from "./geometry";
import { Leg, Ray, Stance } from "./stance";

// How high a clip lifts a foot, in lengths of the leg.
/** Up to here it is planted. */
const PLANTED: f32 = 0.025;
/** From here it swings, and eases over a step in the ground. */
const SWINGING: f32 = 0.07;
/** From the first to the second of these, it ceases to follow the ground. */
const HIGH: f32 = 0.2;
const AIRBORNE: f32 = 0.4;

/** A foot that goes this many lengths of the leg a second swings however low it is, down to the second of these. */
const FAST: f32 = 3;
const SKIMMING: f32 = 0.013;

/** A moving foot looks for a step down where it will be so much later, between these lengths of the leg away. */
const FORESIGHT_SECONDS: f32 = 0.3;
const NEAREST_SIGHT: f32 = 0.02;
const FURTHEST_SIGHT: f32 = 0.3;

/** Longer than a step. A walking foot has no time to ease, and would spend its step inside the stair. */
const STANDING_SECONDS: f32 = 1;
/** A standing foot takes a change of height at once if it is under this many lengths of the leg. */
const LEAST_EDGE: f32 = 0.04;

/** A surface whose normal has less height than this is a wall, which no foot is laid along. */
const STEEPEST: f32 = 0.5;

/** Its dot product with a step is how much the ground rises over that step. */
@inline
function slopeOf(normal: v128): v128 {
  return withY(scaled(normal, -1 / yOf(normal)), 0);
}

/** The floor that the clips were made on tilts with the character. */
export function findFloor(stance: Stance): void {
  const normal = rotate(stance.facing, up());
  stance.isOnWall = !(yOf(normal) >= STEEPEST);
  stance.floorNormal = stance.isOnWall ? up() : normal;
  stance.floorSlope = slopeOf(stance.floorNormal);
}

@inline
export function floorUnder(point: v128, stance: Stance): f32 {
  return dot(stance.floorSlope, point);
}

@inline
function aim(ray: Ray, through: v128, stance: Stance): void {
  ray.endX = xOf(through);
  ray.endY = yOf(through) - stance.rayLength;
  ray.endZ = zOf(through);
  ray.top = yOf(stance.hipAt) + floorUnder(minus(through, stance.hipAt), stance);
  ray.isHit = stance.isOnWall ? 0 : 1;
}

export function aimRays(leg: Leg, stance: Stance): void {
  aim(leg.ankleRay, leg.ankleAt, stance);
  aim(leg.toeRay, leg.toeAt, stance);
  leg.aheadRay.isHit = 0;
  if (!stance.travels || stance.seconds == 0) return;
  const legLength = leg.bindLength * stance.size;
  const stride = withY(minus(leg.ankleAt, leg.memory.place), 0);
  const covered = length(stride);
  const way = (covered * FORESIGHT_SECONDS) / stance.seconds;
  if (way > NEAREST_SIGHT * legLength)
    aim(leg.aheadRay, plus(leg.ankleAt, scaled(stride, atMost(way, FURTHEST_SIGHT * legLength) / covered)), stance);
}

@inline
function normalOf(ray: Ray, isFound: bool, stance: Stance): v128 {
  return isFound && yOf(ray.normal) >= STEEPEST ? ray.normal : stance.floorNormal;
}

/** The toe is aimed at a bump that leaves it below the ankle. A higher one, such as a stair, raises the whole foot. */
@inline
function overBump(tilt: v128, sole: v128, bump: f32): v128 {
  const y = yOf(sole) + bump;
  if (!(bump > 0 && y <= 0)) return tilt;
  const level = withY(sole, 0);
  return multiply(arc(sole, withY(scaled(level, sqrt((dot(sole, sole) - y * y) / dot(level, level))), y)), tilt);
}

/** Call it once the rays are answered. */
export function sense(leg: Leg, stance: Stance): void {
  const ankleRay = leg.ankleRay, toeRay = leg.toeRay, aheadRay = leg.aheadRay;
  const legLength = leg.bindLength * stance.size;
  // Heights are measured straight up from the floor, which makes them greater over a tilted one.
  const ankleFloor = floorUnder(leg.ankleAt, stance), toeFloor = floorUnder(leg.toeAt, stance);
  const slant = stance.size / yOf(stance.floorNormal);
  const ankleLift = yOf(leg.ankleAt) - ankleFloor - leg.bindAnkleHeight * slant;
  const toeLift = yOf(leg.toeAt) - toeFloor - leg.bindToeHeight * slant;
  const excess = slant - stance.size / atLeast(yOf(stance.floorNormal), ankleRay.isHit != 0 ? yOf(ankleRay.normal) : 0);
  const ankleGround = ankleRay.height - ankleFloor - leg.bindAnkleHeight * excess + stance.heightOffset;
  const toeGround = toeRay.height - toeFloor - leg.bindToeHeight * excess + stance.heightOffset;
  const isFound = ankleRay.isHit != 0 && ankleGround - ankleLift <= stance.mostRise;
  const isToeFound = toeRay.isHit != 0 && toeGround - toeLift <= stance.mostRise;
  const lift = atLeast(atMost(ankleLift, toeLift), 0);
  leg.isFound = isFound;
  leg.isFlat = isFound && isToeFound && atLeast(ankleLift, toeLift) <= PLANTED * legLength;
  leg.lift = lift;
  const isTimed = stance.travels && stance.seconds > 0;
  const speed: f32 = isTimed ? length(withY(minus(leg.ankleAt, leg.memory.place), 0)) / stance.seconds / legLength : 0;
  const haste = clamp(2 * speed / FAST - 1, 0, 1) * clamp(lift / legLength / SKIMMING - 1, 0, 1);
  leg.contact = clamp((SWINGING - lift / legLength) / (SWINGING - PLANTED), 0, 1) * (1 - haste);
  leg.airborne = clamp((lift / legLength - HIGH) / (AIRBORNE - HIGH), 0, 1);

  const normal = normalOf(ankleRay, isFound, stance);
  const sole = minus(leg.toeAt, leg.ankleAt);
  // How much further under its ground the toe comes, for each step that it takes.
  const sinking = withY(slopeOf(normalOf(toeRay, isToeFound, stance)), -1);
  let wanted = arc(stance.floorNormal, normal);
  if (leg.isFlat) {
    const laid = rotate(wanted, sole);
    wanted = overBump(wanted, laid, toeGround + dot(sinking, minus(laid, sole)) - ankleGround);
  }
  if (leg.airborne > 0) wanted = nlerp(wanted, noTurn(), leg.airborne);
  const tilt = nlerp(leg.memory.tilt, wanted, stance.footShare);
  leg.memory.tilt = tilt;
  leg.slope = slopeOf(normal);

  // Of the ankle and the toe, the one that would sink in sets the height.
  const forAnkle = ankleGround - ankleLift;
  const forToe = isToeFound ? toeGround - toeLift + dot(sinking, minus(rotate(tilt, sole), sole)) : forAnkle;
  leg.exactRise = isFound ? lift + atLeast(forAnkle, forToe) : 0;
  leg.lowestRise = leg.exactRise;
  if (aheadRay.isHit == 0) return;
  const ahead = minus(v128.load(changetype<usize>(aheadRay)), leg.ankleAt);
  const fall = ankleRay.height + dot(leg.slope, ahead) - aheadRay.height;
  // The edge of a cliff is no step.
  leg.lowestRise -= clamp(fall, 0, FURTHEST_SIGHT * legLength);
}

/** Level treads say nothing of how a flight of stairs climbs, but the character's own way over them does. */
@inline
function climbOf(leg: Leg, stance: Stance): v128 {
  const run = withY(stance.moved, 0), rise = yOf(stance.moved);
  const isOnStairs = dot(leg.slope, leg.slope) < 1e-4 && rise * rise < dot(run, run);
  return isOnStairs ? scaled(run, rise / dot(run, run)) : leg.slope;
}

/** A standing foot that slides over an edge eases to its new height. `gap` is how far that is below the expected one. */
@inline
function slipOf(leg: Leg, stance: Stance, gap: f32): f32 {
  const memory = leg.memory;
  const slide = length(withY(minus(leg.ankleAt, memory.place), 0));
  const isPlanted = leg.isFound && leg.contact == 1;
  const isSliding = isPlanted && memory.planted > STANDING_SECONDS && slide > 0;
  const isOverEdge = isSliding && abs(gap) > atLeast(2 * slide, LEAST_EDGE * leg.bindLength * stance.size);
  const kept: f32 = 1 - stance.legShare;
  memory.slip = (memory.slip + (isOverEdge ? gap : 0)) * kept * kept;
  memory.planted = isPlanted ? memory.planted + stance.seconds : 0;
  return memory.slip;
}

/** Where the ankle goes. Call it once the hip's drop is known. */
export function settle(leg: Leg, stance: Stance): v128 {
  const exactRise = leg.exactRise, last = leg.memory.place;
  const mostLag = AIRBORNE * leg.bindLength * stance.size;
  // A slope is followed without lag. Only what it does not explain is eased, toward any step down that lies ahead.
  const floor = floorUnder(leg.ankleAt, stance);
  const expected = yOf(last) + dot(climbOf(leg, stance), minus(leg.ankleAt, last)) - floor;
  const gap = clamp(expected - exactRise, -mostLag, mostLag);
  const lag: f32 = stance.isFresh || leg.contact == 1 ? 0 : gap + (leg.lowestRise - exactRise - gap) * stance.legShare;
  const slip = slipOf(leg, stance, gap);
  leg.memory.place = withY(leg.ankleAt, floor + exactRise + lag);

  const following = exactRise + lag * (1 - leg.contact) + slip;
  const carried = atLeast(exactRise - leg.lift, stance.drop);
  const rise = following + (carried - following) * leg.airborne;
  // No foot goes lower than the hip will follow.
  return raised(leg.ankleAt, leg.isFound ? atLeast(rise, atMost(stance.drop, stance.wantedDrop)) : stance.drop);
}
