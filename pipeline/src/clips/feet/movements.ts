import type { Vector3 } from "@animgraph/runtime/authoring";
import type { Path } from "./foot-paths.ts";

/** Heights above a joint's lowest, as shares of the character's size. */
export const TOUCHING = 0.005;
export const ON_FLOOR = 0.015;
export const NEAR_FLOOR = 0.03;

/** One joint between two samples. */
export interface Movement {
  readonly y: number;
  /** Above the lowest that this joint gets. */
  readonly height: number;
  readonly velocity: Vector3;
}

export function movementsOf(path: Path, duration: number): Movement[] {
  const rate = (path.length - 1) / duration;
  const lowest = Math.min(...path.map(([, y]) => y));
  return path.slice(1).map(([x, y, z], step) => {
    const [fromX, fromY, fromZ] = path[step] ?? [x, y, z];
    const middle = (y + fromY) / 2;
    return {
      y: middle,
      height: middle - lowest,
      velocity: [(x - fromX) * rate, (y - fromY) * rate, (z - fromZ) * rate],
    };
  });
}

/** At each sample, the movement of whichever joint is lowest. */
export function lowestOf([first = [], ...others]: readonly Movement[][]): Movement[] {
  return first.map((movement, step) =>
    others.reduce((low, joint) => (joint[step] && joint[step].y < low.y ? joint[step] : low), movement),
  );
}

export function onFloor(sole: readonly Movement[], size: number): Movement[] {
  const floor = Math.min(...sole.map(({ y }) => y));
  return sole.filter(({ y }) => y - floor <= ON_FLOOR * size);
}
