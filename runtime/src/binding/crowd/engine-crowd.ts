import type { Instance, InstanceOptions } from "../../graph/instance/instance.ts";
import type { GraphNames } from "../../graph/state/names.ts";

/** Decides how often a crowd's members are posed. Their logic, events and root motion run in every update regardless. */
export interface LevelOfDetail {
  /**
   * A member this near to the camera is posed in every update, one up to twice as far in every second update, and so on.
   * In the scene's units, for a member of scale 1. By default 15.
   */
  readonly distance?: number;
  /** The most updates from one pose to the next, which is also the rate off screen. From 1 to 60; by default 8. */
  readonly longestInterval?: number;
  /** How far from its position any part of a member of scale 1 may be, to tell when it is off screen. By default 2.5. */
  readonly radius?: number;
}

/** The size and level of detail of a crowd. */
export interface CrowdOptions {
  /** The most members that it can hold at once. Each place takes 64 bytes per joint, in memory and on the GPU. */
  readonly capacity: number;
  /** It applies to each `update` that is given a camera. */
  readonly detail?: LevelOfDetail;
}

/** One character of a crowd. What you change shows after the crowd's next `update`. */
export interface EngineCrowdMember<Names extends GraphNames, Vector, Color> {
  /** Set its parameters and read its events. The crowd updates it and disposes it. */
  readonly instance: Instance<Names>;
  /** Where it stands, in world space. */
  readonly position: Vector;
  /** Its turn about +Y, in radians: 0 faces +Z, and π/2 faces +X. Root motion adds to it without wrapping. */
  heading: number;
  /** Its size, above 0, which also scales its root motion. At first 1. */
  scale: number;
  /** Multiplies the colour of its materials. At first white. */
  readonly tint: Color;
  /** Whether root motion moves and turns it. At first true. */
  travels: boolean;
}

/** Many characters of one graph and one model, drawn by instancing. It has the same members in every engine. */
export interface EngineCrowd<Names extends GraphNames, Vector, Color, Mesh, Camera> {
  /** What draws the crowd, to give shadows or layers. The list never changes. Do not move or parent them. */
  readonly meshes: readonly Mesh[];
  /** The crowd's own list. `remove` puts the last member in the place of the one that leaves. */
  readonly members: readonly EngineCrowdMember<Names, Vector, Color>[];
  /** The most members that it can hold at once. */
  readonly capacity: number;
  /** How many members the latest `update` posed. */
  readonly posedCount: number;
  /**
   * A new member at the origin, with a new instance of the graph. The next `update` poses it, however far away it is.
   * It throws if the crowd is full.
   */
  add(options?: InstanceOptions): EngineCrowdMember<Names, Vector, Color>;
  /** Disposes a member's instance. It is drawn until the next `update`. It throws if the member is not in this crowd. */
  remove(member: EngineCrowdMember<Names, Vector, Color>): void;
  /**
   * Advances every member by `dt` seconds, applies its root motion, and hands places and poses to the engine. With a
   * camera, far and off-screen members are posed less often; without one, all are posed.
   */
  update(dt: number, camera?: Camera | null): void;
  /** Disposes the members' instances, the meshes and the texture, but not the model. Disposing again does nothing. */
  dispose(): void;
}
