import type { EngineGround, EngineRay } from "../engine-binding.ts";
import type { Point } from "./placements.ts";

/** How far above and below a member its ground is looked for, in the scene's units. */
const FARTHEST = 1000;
/** What a member steps onto, as a share of its radius. Anything higher is a roof. */
const STEP = 0.25;

interface Standing {
  readonly position: Point;
  readonly scale: number;
  readonly altitude: number;
  /** The ground that it last found. It starts as NaN. */
  groundX: number;
  groundY: number;
  groundZ: number;
}

/** Keeps the members of a crowd on the game's ground. */
export class Terrain<Vector extends Point> {
  readonly query: EngineGround<Vector>;
  private readonly ray: EngineRay<Vector>;

  constructor(query: EngineGround<Vector>, kit: { makeVector(): Vector }) {
    this.query = query;
    this.ray = { from: kit.makeVector(), to: kit.makeVector(), point: kit.makeVector(), normal: kit.makeVector() };
  }

  /** @param reach Of a member of scale 1. */
  stand(member: Standing, reach: { readonly radius: number }): void {
    const { ray } = this;
    const { position, scale, altitude } = member;
    const lift = altitude * scale;
    if (position.x === member.groundX && position.y === member.groundY + lift && position.z === member.groundZ) return;
    if (!Number.isFinite(position.x + position.y + position.z + lift)) return;
    const top = position.y - Math.min(lift, 0) + STEP * reach.radius * scale;
    // The ground below comes first, so that a member under a bridge stays there.
    for (let pass = 0; pass < 2; pass++) {
      ray.from.x = ray.to.x = position.x;
      ray.from.z = ray.to.z = position.z;
      ray.from.y = top + pass * FARTHEST;
      ray.to.y = top + (pass - 1) * FARTHEST;
      ray.normal.x = ray.normal.z = 0;
      ray.normal.y = 1;
      if (!this.query(ray) || !Number.isFinite(ray.point.y)) continue;
      member.groundX = position.x;
      member.groundY = ray.point.y;
      member.groundZ = position.z;
      position.y = member.groundY + lift;
      return;
    }
  }
}
