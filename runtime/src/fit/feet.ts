import type { Rig } from "../rig/rig.ts";
import { nameOf } from "./body/hierarchy.ts";
import { sides } from "./body/parts.ts";
import { readBody } from "./body/read-body.ts";
import { restPosition } from "./body/rest-pose.ts";
import { type Stance, upright } from "./stance.ts";

/** The names of the ankle joints. */
export interface Feet {
  readonly left: string;
  readonly right: string;
}

/** The body's ankles where they can be told, else the lowest leaf on each side. Undefined if it has no two sides. */
export function guessFeet(rig: Rig, stance: Stance): Feet | undefined {
  const [left, right] = sides.map((side) => nameOf(rig, readBody(rig).legs.findLast((leg) => leg.side === side)?.foot));
  return left && right ? { left, right } : lowestLeaves(rig, stance);
}

function lowestLeaves(rig: Rig, stance: Stance): Feet | undefined {
  const parents = new Set(rig.joints.map(({ parent }) => parent));
  const leaves = rig.joints
    .flatMap(({ name }, joint) => {
      const [x, y] = upright(restPosition(rig, joint), stance);
      return parents.has(joint) ? [] : { name, x, y };
    })
    .sort((a, b) => a.y - b.y);
  const across = leaves.map(({ x }) => x);
  const [least, most] = [Math.min(...across), Math.max(...across)];
  const [middle, margin] = [(least + most) / 2, (most - least) / 50];
  const left = leaves.find(({ x }) => x > middle + margin);
  const right = leaves.find(({ x }) => x < middle - margin);
  return left && right && { left: left.name, right: right.name };
}
