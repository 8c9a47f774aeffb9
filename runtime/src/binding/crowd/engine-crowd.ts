import type { Instance } from "../../graph/instance/instance.ts";
import type { InstanceOptions } from "../../graph/instance/options.ts";
import type { GraphNames } from "../../graph/state/names.ts";
import type { EngineGround } from "../engine-binding.ts";

/** Decides how often a crowd's members are posed. Their logic, events and root motion run in every update regardless. */
export interface LevelOfDetail {
  /**
   * A member this near to the camera is posed in every update, one up to twice as far in every second update, and so on.
   * In the scene's units, for a member of scale 1. By default 15.
   */
  readonly distance?: number;
  /** The most updates from one pose to the next. From 1 to 60; by default 8. */
  readonly longestInterval?: number;
  /**
   * How far from its position any part of a member of scale 1 may be, to tell when it is off screen. By default it is
   * measured from the model and its clips, and holds however the joints turn.
   */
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
  /** Whether the crowd's ground sets its height. At first true. */
  followsGround: boolean;
  /** How far above that ground its position is kept, at a scale of 1. At first 0. */
  altitude: number;
  /** Sets a parameter to a point, a direction or a rotation (the engine's `Quaternion`) in the engine's world space. */
  setWorld(
    parameter: string,
    value: Vector | { x: number; y: number; z: number; w: number; toArray(array: number[]): unknown },
  ): void;
  /** Gives the instance a ground query that works in the engine's world space, or takes it away. */
  setGround(query: EngineGround<Vector> | undefined): void;
}

/** Many characters of one graph and one model, drawn by instancing. It has the same members in every engine. */
export interface EngineCrowd<Names extends GraphNames, Vector, Color, Mesh, Camera> {
  /** What draws the crowd, to give shadows or layers. The list never changes. Do not move or parent them. */
  readonly meshes: readonly Mesh[];
  /** The crowd's own list. `remove` puts the last member in the place of the one that leaves. */
  readonly members: readonly EngineCrowdMember<Names, Vector, Color>[];
  /** The most members that it can hold at once. */
  readonly capacity: number;
  /** How many members have been posed since the latest `update` began. Drawing may pose more, for other views. */
  readonly posedCount: number;
  /**
   * A new member at the origin, with a new instance of the graph. It is posed before it is drawn, however far away it is.
   * It throws if the crowd is full.
   */
  add(options?: InstanceOptions): EngineCrowdMember<Names, Vector, Color>;
  /** Disposes a member's instance. It is drawn until the next `update`. It throws if the member is not in this crowd. */
  remove(member: EngineCrowdMember<Names, Vector, Color>): void;
  /**
   * Gives every member, now and later, a ground query that works in the engine's world space, or takes it away. Each
   * `update` then stands them on that ground.
   */
  setGround(query: EngineGround<Vector> | undefined): void;
  /**
   * Advances every member by `dt` seconds, applies its root motion, and hands places and poses to the engine. With a
   * camera, far members are posed less often, and those that no camera or shadow sees are neither posed nor drawn.
   * Without one, all are posed and drawn.
   */
  update(dt: number, camera?: Camera | null): void;
  /** Disposes the members' instances, the meshes and the texture, but not the model. Disposing again does nothing. */
  dispose(): void;
}
