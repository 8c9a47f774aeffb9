// The records that Footplant IK and Ground Legs work in. runtime/src/nodes/controllers/footplant/layout.ts mirrors their
// first parts.
// Positions have the world's axes and units, and start from the character's placement. Its floor passes through there,
// and is tilted as the character is.

/** An upright ground query. */
@unmanaged
export class Ray {
  /** The lower end. */
  endX: f32;
  endY: f32;
  endZ: f32;
  /** 1 or 0. The kernel sets it for a ray that is wanted, and the caller clears it on a miss. */
  isHit: f32;
  /** The caller's answer. */
  normal: v128;
  height: f32;
  /** The height that it starts at, which is as far above the floor as the hip is. */
  top: f32;
}

/** What lasts of a leg from one update to the next. */
@unmanaged
export class LegMemory {
  /** The ankle's x and z, with the eased height of the ground. */
  place: v128;
  tilt: v128;
  lockedAt: v128;
  lockedRotation: v128;
  weight: f32;
  /** 1 while locked, then falling to 0. */
  lock: f32;
  /** The seconds that the foot has been planted for, and how far it has still to go after sliding over an edge. */
  planted: f32;
  slip: f32;
}

/** Where a foot is to go in this update. */
@unmanaged
export class Goal {
  position: v128;
  rotation: v128;
}

@unmanaged
export class Leg {
  thighAt: v128;
  kneeAt: v128;
  ankleAt: v128;
  // From the caller: once,
  /** The way that the shin leaves the thigh's line, in the space of the knee's parent. */
  fold: v128;
  memory: LegMemory;
  goal: Goal;
  ankleRay: Ray;
  toeRay: Ray;
  aheadRay: Ray;
  toThigh: usize;
  thigh: usize;
  /** This and `toFoot` are the twist joints. */
  toKnee: usize;
  knee: usize;
  toFoot: usize;
  foot: usize;
  toToe: usize;
  bindAnkleHeight: f32;
  bindToeHeight: f32;
  bindLength: f32;
  // and for each update.
  isOn: f32;
  isLocked: f32;
  /** 1 if the lock has been off since the last pose. */
  wasReleased: f32;
  /** How high the clip has the foot. */
  lift: f32;
  /** The least rise that it needs now or is about to, which lets the hip start down before the foot does. */
  lowestRise: f32;

  // The input pose.
  toeAt: v128;
  parentRotation: v128;
  parentScale: v128;
  thighRotation: v128;
  kneeParentRotation: v128;
  kneeParentScale: v128;
  kneeRotation: v128;
  footParentRotation: v128;
  footParentScale: v128;
  footRotation: v128;
  fullReach: f32;
  /** How far it reaches before the thigh stretches. */
  easyReach: f32;

  // The ground under it.
  slope: v128;
  isFound: bool;
  /** Whether both heel and toe are down. */
  isFlat: bool;
  /** How planted and how airborne its lift makes it, from 0 to 1. */
  contact: f32;
  airborne: f32;
  /** How far up the foot must go to be as high above the ground. */
  exactRise: f32;
}

@unmanaged
export class Stance {
  hipAt: v128;
  // From the caller: once,
  upright: v128;
  metres: f32;
  /** Ground Legs gives its first leg here, and no other. */
  left: Leg;
  right: Leg;
  toHip: usize;
  hip: usize;
  /** The hip's drop, and then all else that the caller keeps in the character's state. */
  kept: usize;
  keptBytes: usize;
  // for each pose,
  size: f32;
  facing: v128;
  weight: f32;
  // and for each update.
  rayLength: f32;
  heightOffset: f32;
  mostRise: f32;
  /** How far the placement has moved since the last pose. */
  moved: v128;
  mostDrop: f32;
  seconds: f32;
  /** How much of a gap closes in this update. */
  legShare: f32;
  footShare: f32;
  hipShare: f32;
  /** Where the hip is, and is going, relative to the clip's. Footplant IK's are never above 0. */
  drop: f32;
  wantedDrop: f32;

  /** Whether nothing is remembered of the last pose. */
  isFresh: bool;
  travels: bool;
  /** Tilted so far that upright rays say nothing of its floor. */
  isOnWall: bool;
  /** Of the hip's parent. */
  baseRotation: v128;
  baseScale: v128;
  /** The character's own up, and how its floor rises: see `slopeOf`. */
  floorNormal: v128;
  floorSlope: v128;
}
