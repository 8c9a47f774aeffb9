// Footplant IK. Each pose is `readFeet` and `plantFeet`. An update's first also has `aimFeet`, the rays, and `planFeet`.
import { aimRays, sense } from "./footing";
import { atLeast, atMost, clamp, inverse, multiply, plus, rotate, scaled, up } from "./geometry";
import { moveJoint, position, rotation, scale, startAt, step, vectorAt, walk } from "./joints";
import { planLeg, readLeg, solveLeg } from "./leg";
import { beginUpdate, endUpdate, recall } from "./memory";
import { Stance } from "./stance";

export function readFeet(stance: Stance, pose: usize): void {
  const topScale = scaled(f32x4(1, 1, 1, 0), stance.size * stance.metres);
  startAt(f32x4(0, 0, 0, 0), multiply(stance.facing, stance.upright), topScale);
  walk(pose, stance.toHip);
  stance.baseRotation = rotation;
  stance.baseScale = scale;
  step(pose, stance.hip);
  const hipRotation = rotation, hipScale = scale;
  stance.hipAt = position;
  readLeg(stance.left, pose);
  startAt(stance.hipAt, hipRotation, hipScale);
  readLeg(stance.right, pose);
}

export function aimFeet(stance: Stance, isFresh: bool): void {
  beginUpdate(stance, isFresh);
  recall(stance.left, stance);
  recall(stance.right, stance);
  aimRays(stance.left, stance);
  aimRays(stance.right, stance);
}

export function planFeet(stance: Stance): void {
  const left = stance.left, right = stance.right;
  sense(left, stance);
  sense(right, stance);
  if (!left.isFound || !right.isFound) stance.mostDrop = 0;
  stance.wantedDrop = clamp(atMost(left.lowestRise, right.lowestRise), -stance.mostDrop, 0);
  const before = load<f32>(stance.kept);
  stance.drop = before + (stance.wantedDrop - before) * stance.hipShare;
  const shortfall = atLeast(planLeg(left, stance), planLeg(right, stance));
  // Under a character that travels, the ground falls away faster than the hip eases, and a planted foot would float.
  store<f32>(stance.kept, stance.travels ? stance.drop - shortfall : stance.drop);
  endUpdate(stance);
}

export function plantFeet(stance: Stance, pose: usize): void {
  const lowered = load<f32>(stance.kept) * stance.weight;
  if (lowered != 0) {
    const shift = f32x4.div(rotate(inverse(stance.baseRotation), scaled(up(), lowered)), stance.baseScale);
    moveJoint(pose, stance.hip, plus(vectorAt(pose + stance.hip), f32x4.replace_lane(shift, 3, 0)));
  }
  solveLeg(stance.left, stance, pose, lowered);
  solveLeg(stance.right, stance, pose, lowered);
}
