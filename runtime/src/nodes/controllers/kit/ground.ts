import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { PLACEMENT, type State } from "../../../graph/state/state.ts";
import { groundQueries, type GroundQuery, type GroundRay, type World } from "../../../graph/state/world.ts";
import { UP, Vec } from "./geometry.ts";

const ray: GroundRay = {
  from: new Float64Array(3),
  to: new Float64Array(3),
  point: new Float64Array(3),
  normal: new Float64Array(3),
};

function refuseHit(): never {
  throw new RangeError(
    `The ground query gave a hit at [${ray.point.join(", ")}] with the normal [${ray.normal.join(", ")}]. ` +
      "Write finite numbers to ray.point and ray.normal, or return false.",
  );
}

/** The ground of a character without a query: the level plane that it is placed on. */
function meetFloor(state: State): boolean {
  const { from, to, point } = ray;
  const floor = state[PLACEMENT + 1]!;
  const share = (from[1]! - floor) / (from[1]! - to[1]!);
  if (!(share >= 0 && share <= 1)) return false;
  for (let axis = 0; axis < 3; axis++)
    point[axis] = axis === 1 ? floor : from[axis]! + (to[axis]! - from[axis]!) * share;
  return true;
}

function ask(query: GroundQuery): boolean {
  groundQueries.running++;
  try {
    return query(ray);
  } finally {
    groundQueries.running--;
  }
}

/** Every ground query passes through here. A node keeps the answer, and so asks once in an update. */
export class Ground {
  /** The latest hit. */
  readonly point = new Vec();
  readonly normal = new Vec();
  private readonly world: World;

  constructor({ world }: NodeBuilder) {
    this.world = world;
    world.isUsed = true;
  }

  cast(state: State, from: Vec, to: Vec): boolean {
    const { point, normal } = ray;
    const query = this.world.ground;
    from.store(ray.from, 0);
    to.store(ray.to, 0);
    UP.store(normal, 0);
    // A query that claims a hit and gives no point is caught below.
    point[1] = Number.NaN;
    if (!(query ? ask(query) : meetFloor(state))) return false;
    if (!(this.point.take(point, 0) && this.normal.take(normal, 0))) this.checkHit();
    if (!this.normal.normalize()) this.normal.copy(UP);
    return true;
  }

  private checkHit(): void {
    if (![...ray.point, ...ray.normal].every(Number.isFinite)) refuseHit();
    this.point.load(ray.point, 0);
    this.normal.load(ray.normal, 0);
  }
}
