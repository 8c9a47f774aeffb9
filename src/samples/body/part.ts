import { MathUtils, Matrix4, type Vector3 } from "three";
import { type JointName, jointOn, type LimbJoint, SIDES, sideSign, type TrunkJoint } from "../skeleton.ts";
import { type Surface, transform } from "./surface.ts";

export type Finish = "shell" | "joint" | "feature" | "steel";

/** At most four joints with their weights, which add up to 1. */
export type Influences<Name = JointName> = readonly (readonly [joint: Name, weight: number])[];

/** One piece of the mannequin, modelled in the neutral pose. */
export interface Part<Name = JointName> {
  readonly finish: Finish;
  readonly surface: Surface;
  readonly skin: (point: Vector3) => Influences<Name>;
}

/** A piece of the left side, whose joints are named without a side. */
export type LeftPart = Part<TrunkJoint | LimbJoint>;

export function rigid<Name extends string>(finish: Finish, joint: Name, surface: Surface): Part<Name> {
  return { finish, surface, skin: () => [[joint, 1]] };
}

/** Skins by height: `lowest` holds the bottom, and each further joint takes over between two heights. */
export function stacked<Name extends string>(
  lowest: Name,
  ...above: (readonly [joint: Name, from: number, to: number])[]
): Part<Name>["skin"] {
  return ({ y }) =>
    above.reduce<Influences<Name>>(
      (below, [joint, from, to]) => {
        const share = MathUtils.smoothstep(y, from, to);
        return [...below.map(([name, weight]) => [name, weight * (1 - share)] as const), [joint, share]];
      },
      [[lowest, 1]],
    );
}

export function onBothSides({ finish, surface, skin }: LeftPart): Part[] {
  return SIDES.map((side) => {
    const mirror = new Matrix4().makeScale(sideSign(side), 1, 1);
    return {
      finish,
      surface: transform(surface, mirror),
      skin: (point) => skin(point.clone().applyMatrix4(mirror)).map(([part, weight]) => [jointOn(side, part), weight]),
    };
  });
}
