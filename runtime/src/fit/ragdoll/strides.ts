// Stands in for the clips of other files, which a fit does not see.
import { conjugate, cross, minus, multiply, NO_ROTATION, plusRotated } from "../../rig/math.ts";
import type { Transform } from "../../rig/rig.ts";
import { type Articulation, turnAbout } from "./anatomy.ts";
import type { Bone, Role } from "./bones.ts";
import type { Subject } from "./subject.ts";

/** The bend of each part of a left limb at four moments of a stride, in degrees. */
const BENDS: Partial<Record<Role, readonly number[]>> = {
  upperLeg: [35, 0, -20, 25],
  lowerLeg: [10, 10, 30, 75],
  upperArm: [-20, 0, 20, 0],
  lowerArm: [15, 15, 45, 25],
};
const MOMENTS = 4;
/** The degrees that bring an arm from its neutral slope to the side of the body. */
const ARM_DROP = 35;

/** A person's plain walk. Only the bones' own joints are posed. */
export function strides({ standing }: Subject, joints: ReadonlyMap<Bone, Articulation>): Transform[][] {
  return Array.from({ length: MOMENTS }, (_, moment) => {
    const pose = [...standing];
    const place = (bone: Bone): Transform => {
      const { joint, parent, role, side } = bone;
      const own = standing[joint]!;
      if (!parent) return own;
      const [above, before] = [place(parent), standing[parent.joint]!];
      const carried = multiply(above.r, conjugate(before.r));
      const { toNeutral, bendAxis, twistAxis } = joints.get(bone)!;
      const bend = BENDS[role]?.[(moment + (side === "right" ? MOMENTS / 2 : 0)) % MOMENTS] ?? 0;
      const drop = role === "upperArm" ? (side === "right" ? -ARM_DROP : ARM_DROP) : 0;
      const turns = [carried, toNeutral, turnAbout(cross(twistAxis, bendAxis), drop), turnAbout(bendAxis, bend), own.r];
      return {
        ...own,
        t: plusRotated(above.t, carried, minus(own.t, before.t)),
        r: turns.reduce(multiply, NO_ROTATION),
      };
    };
    for (const bone of joints.keys()) pose[bone.joint] = place(bone);
    return pose;
  });
}
