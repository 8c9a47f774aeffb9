import { Matrix4, Vector3 } from "three";
import { neutralPosition, type Side, sideSign, turn } from "../skeleton.ts";
import { type Part, rigid } from "./part.ts";
import { ellipsoid, loft, type Surface, transform } from "./surface.ts";

// A sword's own space starts in the right fist. The blade runs along +Z, and the edge that cuts faces -Y.

/** The hilt lies across the palm at a slant, which brings the blade nearer to the line of the forearm. */
export const SWORD_IN_HAND = turn(28, 0, 0);
/** How far along the hilt the left fist is, in a two-handed grip. */
export const SECOND_FIST = -0.105;

const [GUARD, TIP] = [0.075, 0.88];

/** The hollow of a fist, from its wrist. */
export function fistCentre(side: Side): Vector3 {
  return new Vector3(-0.027 * sideSign(side), -0.082, 0);
}

const TO_HAND = new Matrix4().makeRotationFromQuaternion(SWORD_IN_HAND).setPosition(fistCentre("R"));

/** Joints under the right hand at the two ends of the blade, for a game's trails and hit tests. */
export const SWORD_SOCKETS = {
  bladeBase: new Vector3(0, 0, GUARD).applyMatrix4(TO_HAND),
  bladeTip: new Vector3(0, 0, TIP).applyMatrix4(TO_HAND),
};

/** Sections are `[along, halfThickness, halfWidth]`. */
function alongSword(sections: readonly (readonly [number, number, number])[], squareness: number): Surface {
  const upright = loft(
    sections.map(([along, thickness, width]) => [along, thickness, width, -width]),
    { around: 12, rings: 3 * sections.length, squareness },
  );
  return transform(upright, new Matrix4().makeRotationFromQuaternion(turn(90, 0, 0)));
}

export function swordParts(): Part[] {
  // biome-ignore format: a row of sections
  const blade = alongSword([[GUARD, 0.012, 0.036], [0.4, 0.011, 0.034], [TIP - 0.1, 0.01, 0.03], [TIP, 0.001, 0.002]], 1.2);
  // biome-ignore format: a row of sections
  const hilt = alongSword([[-0.16, 0.012, 0.014], [-0.04, 0.014, 0.017], [GUARD, 0.013, 0.016]], 2);
  const crossGuard = ellipsoid(new Vector3(0, 0, GUARD), new Vector3(0.018, 0.105, 0.014), 12);
  const pommel = ellipsoid(new Vector3(0, 0, -0.17), new Vector3(0.018, 0.024, 0.024), 10);
  const toBody = new Matrix4().setPosition(neutralPosition("hand", "R")).multiply(TO_HAND);
  return [
    rigid("joint", "hand.R", transform(hilt, toBody)),
    ...[blade, crossGuard, pommel].map((surface) => rigid("steel", "hand.R", transform(surface, toBody))),
  ];
}
