import type { GroundQuery, Instance } from "@animgraph/runtime";
import { inspectPlacement, inspectRagdoll } from "@animgraph/runtime/authoring";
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
  /** Whether directions in the world steer the character. */
  readonly isSteered: boolean;
}

/** In seconds: how soon a fallen character's place sinks to the ground, and the view turns with it again afterwards. */
const SINKING = 0.15;
const TURNING_BACK = 0.8;
/** The view goes down with a falling body by this share of its drop, within about so many seconds. */
const VIEW_DROP = { share: 0.6, seconds: 0.35 };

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
  surroundings: Surroundings = { terrain: terrains.flat, carriesWorld: false, isSteered: false };
  /** In metres: how far the view is lowered, to keep a fallen body in sight. */
  viewDrop = 0;
  /** Its `y` is the height that root motion has given it above the ground. */
  #walked = this.origin;
  /** How far it has turned to line up with its ragdoll. The view leaves that out, or it would whirl. */
  #turnedByFall = 0;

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
    [copy.#turnedByFall, copy.viewDrop] = [this.#turnedByFall, this.viewDrop];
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

  /** The way that a view faces which turns with the character. */
  get viewYaw(): number {
    return this.#walked.yaw - this.#turnedByFall;
  }

  /** Where the character is in the graph's world. */
  get placement(): { position: Triple; rotation: readonly number[] } {
    const { x, y, z, yaw } = this.stance;
    const half = (yaw - this.origin.yaw) / 2;
    return { position: intoFrame(this.origin, [x, y, z]), rotation: [0, Math.sin(half), 0, Math.cos(half)] };
  }

  /** Other ground starts the walk again from the origin, where it climbs. */
  enter(surroundings: Surroundings, instance: Instance): void {
    if (surroundings.terrain !== this.terrain) {
      this.#walked = this.origin = { x: 0, y: 0, z: 0, yaw: 0 };
      this.#turnedByFall = this.viewDrop = 0;
    }
    this.surroundings = surroundings;
    this.place(instance);
  }

  /** Takes the step of the instance's latest update, which was `dt` long. */
  follow(instance: Instance, dt: number): void {
    const { t, r } = instance.rootMotion;
    const [x, y, z] = outOfFrame(this.#walked, t);
    const turn = 2 * Math.atan2(r[1], r[3]);
    const { isLoose = false, drop = 0 } = inspectRagdoll(instance) ?? {};
    // One that falls in the middle of a jump would otherwise get up in the air.
    this.#walked = { x, y: isLoose ? y * Math.exp(-dt / SINKING) : y, z, yaw: this.#walked.yaw + turn };
    const leftOut = isLoose ? this.#turnedByFall + turn : this.#turnedByFall * Math.exp(-dt / TURNING_BACK);
    this.#turnedByFall = Math.atan2(Math.sin(leftOut), Math.cos(leftOut));
    this.viewDrop += (VIEW_DROP.share * drop - this.viewDrop) * (1 - Math.exp(-dt / VIEW_DROP.seconds));
    this.place(instance);
  }

  place(instance: Instance): void {
    // A loose ragdoll lies in the graph's world, so the character would never catch up with it.
    if (this.surroundings.carriesWorld && !inspectRagdoll(instance)?.isLoose) this.origin = { ...this.#walked, y: 0 };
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
