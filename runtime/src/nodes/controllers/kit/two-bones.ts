import type { JointFrame } from "./frame.ts";
import { dot, length, Quat, Real, Vec } from "./geometry.ts";
import { sideways } from "./sideways.ts";

const reach = /* @__PURE__ */ new Vec();
const outward = /* @__PURE__ */ new Vec();
const limb = /* @__PURE__ */ new Vec();
const from = /* @__PURE__ */ new Vec();
const to = /* @__PURE__ */ new Vec();
const forearm = /* @__PURE__ */ new Vec();
const swing = /* @__PURE__ */ new Quat();
const rotation = /* @__PURE__ */ new Quat();
const step = /* @__PURE__ */ new Real();

/**
 * Turns two joints, each by the shortest arc, so that a point which the lower one carries comes as near to a goal as it
 * can, with the lower one toward `bend`. Without a usable `bend`, the limb bends as it did.
 */
export function solveTwoBones(upper: JointFrame, middle: JointFrame, tip: Vec, goal: Vec, bend: Vec): void {
  const a = length(from.subtract(middle.position, upper.position)).value;
  const bSquared = dot(forearm.subtract(tip, middle.position), forearm).value;
  const r = length(reach.subtract(goal, upper.position)).value;
  if (!reach.normalize() && !reach.subtract(tip, upper.position).normalize()) return;
  if (!sideways(outward, bend, reach)) {
    limb.subtract(tip, upper.position).normalize();
    if (!sideways(outward, from, limb) || !sideways(outward, outward, reach)) outward.across(reach);
  }
  const along = r > 1e-9 ? Math.max(-a, Math.min(a, (r + (a * a - bSquared) / r) / 2)) : 0;
  step.value = along;
  to.scale(reach, step);
  step.value = Math.sqrt(a * a - along * along);
  to.addScaled(to, outward, step);

  swing.arc(from, to);
  // The middle joint turns first, while its parent's frame is still true.
  middle.swing(forearm, to.unrotate(swing, to.add(upper.position, to).subtract(goal, to)));
  upper.setRotation(rotation.multiply(swing, upper.rotation));
}
