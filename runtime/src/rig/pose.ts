// Whole poses as plain transforms, for baking and guessing.
import { byAxis, compose, conjugate, fromParent, multiply, NO_ROTATION } from "./math.ts";
import type { Rig, Transform } from "./rig.ts";

export const NO_TRANSFORM: Transform = { t: [0, 0, 0], r: NO_ROTATION, s: [1, 1, 1] };

export function restPose({ joints }: Rig): Transform[] {
  return joints.map(({ bind }) => bind);
}

/** Local transforms, carried into the space that `top` places the skeleton in. */
export function toModelSpace({ joints }: Rig, locals: readonly Transform[], top = NO_TRANSFORM): Transform[] {
  const placed: Transform[] = [];
  for (const [joint, { parent }] of joints.entries()) placed.push(compose(placed[parent] ?? top, locals[joint]!));
  return placed;
}

/** The inverse of `compose`: what places a child so under this parent. */
export function relativeTo(parent: Transform, { t, r, s }: Transform): Transform {
  return {
    t: fromParent(parent, t),
    r: multiply(conjugate(parent.r), r),
    s: byAxis((axis) => s[axis] / (parent.s[axis] || 1)),
  };
}

/** The same rig, at rest in another pose. Its animations then leave the joints that they do not key in that pose. */
export function restingIn(rig: Rig, locals: readonly Transform[]): Rig {
  return { ...rig, joints: rig.joints.map((joint, index) => ({ ...joint, bind: locals[index]! })) };
}
