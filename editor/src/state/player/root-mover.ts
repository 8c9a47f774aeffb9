import type { GroundQuery, Instance } from "@animgraph/runtime";
import { inspectPlacement } from "@animgraph/runtime/authoring";
import { type Terrain, terrains, type Triple } from "./terrain.ts";

/** A place on the terrain, and a turn about +Y. */
export interface Stance {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yaw: number;
}

export interface Surroundings {
  readonly terrain: Terrain;
  /** Whether the graph's world moves with the character, which keeps its goals near. Only for flat ground. */
  readonly carriesWorld: boolean;
}

function turned([x, y, z]: Triple, yaw: number): Triple {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  return [x * cos + z * sin, y, z * cos - x * sin];
}

export function intoFrame(frame: Stance, [x, y, z]: Triple): Triple {
  return turned([x - frame.x, y - frame.y, z - frame.z], -frame.yaw);
}

function outOfFrame(frame: Stance, point: Triple): Triple {
  const [x, y, z] = turned(point, frame.yaw);
  return [x + frame.x, y + frame.y, z + frame.z];
}

/** Carries a character over the terrain by its root motion, as a game would. */
export class RootMover {
  /** Where the graph's world lies on the terrain. */
  origin: Stance = { x: 0, y: 0, z: 0, yaw: 0 };
  surroundings: Surroundings = { terrain: terrains.flat, carriesWorld: false };
  /** Its `y` is the height that root motion has given it above the ground. */
  #walked = this.origin;

  /** For a character that something else moves, such as a game: the floor lies wherever it stands. */
  static under(instance: Instance): RootMover {
    const {
      position: [x, y, z],
      rotation,
    } = inspectPlacement(instance);
    const mover = new RootMover();
    mover.origin = { x: 0, y: -y, z: 0, yaw: 0 };
    mover.#walked = { x, y: 0, z, yaw: 2 * Math.atan2(rotation[1], rotation[3]) };
    return mover;
  }

  copy(): RootMover {
    const copy = new RootMover();
    [copy.origin, copy.surroundings, copy.#walked] = [this.origin, this.surroundings, this.#walked];
    return copy;
  }

  get terrain(): Terrain {
    return this.surroundings.terrain;
  }

  get groundLevel(): number {
    return this.terrain.pathHeightAt(this.#walked.z);
  }

  get stance(): Stance {
    return { ...this.#walked, y: this.groundLevel + this.#walked.y };
  }

  /** Where the character is in the graph's world. */
  get placement(): { position: Triple; rotation: readonly number[] } {
    const { x, y, z, yaw } = this.stance;
    const half = (yaw - this.origin.yaw) / 2;
    return { position: intoFrame(this.origin, [x, y, z]), rotation: [0, Math.sin(half), 0, Math.cos(half)] };
  }

  /** Other ground starts the walk again from the origin, where it climbs. */
  enter(surroundings: Surroundings, instance: Instance): void {
    if (surroundings.terrain !== this.terrain) this.#walked = this.origin = { x: 0, y: 0, z: 0, yaw: 0 };
    this.surroundings = surroundings;
    this.place(instance);
  }

  /** Takes the step of the instance's latest update, and poses it there. */
  follow(instance: Instance): void {
    const { t, r } = instance.rootMotion;
    const [x, y, z] = outOfFrame(this.#walked, t);
    this.#walked = { x, y, z, yaw: this.#walked.yaw + 2 * Math.atan2(r[1], r[3]) };
    this.place(instance);
    // Springs and IK remember their poses, so one that nobody draws must still be made.
    instance.localPose();
  }

  place(instance: Instance): void {
    if (this.surroundings.carriesWorld) this.origin = { ...this.#walked, y: 0 };
    const { position, rotation } = this.placement;
    instance.place(position, rotation);
    instance.ground = this.#query;
  }

  readonly #query: GroundQuery = ({ from, to, point, normal }) => {
    const [x = 0, y = 0, z = 0] = from;
    const [dx = 0, dy = 0, dz = 0] = to.map((part, axis) => part - (from[axis] ?? 0));
    const length = Math.hypot(dx, dy, dz);
    const hit = this.terrain.cast([x, y, z], [dx / length, dy / length, dz / length], length);
    if (!hit) return false;
    point.set(hit.point);
    normal.set(hit.normal);
    return true;
  };
}
