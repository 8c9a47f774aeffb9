/** One update's root motion in an engine's world space. */
export interface WorldMotion<Vector, Quaternion> {
  /** What to add to the character's world position, in the scene's units. */
  readonly translation: Vector;
  /** The turn about the character's up axis. It goes on the left: `new = rotation × old`. */
  readonly rotation: Quaternion;
}

/** A segment in an engine's world space, and room for where it meets the ground. It is reused by the next query. */
export interface EngineRay<Vector> {
  readonly from: Vector;
  readonly to: Vector;
  /** For the query to fill in on a hit. */
  readonly point: Vector;
  /** The same. It starts as +Y. */
  readonly normal: Vector;
}

/** Finds the first static surface along a segment, and returns whether there is one. It must pose no character. */
export type EngineGround<Vector> = (ray: EngineRay<Vector>) => boolean;

/** Shows one instance on one model. It has the same members in every engine, with that engine's own types. */
export interface EngineBinding<Node, Vector, Quaternion> {
  /** The model's top node. Move, turn, scale or parent it to place the character. */
  readonly root: Node;
  /** The joints' nodes, in the order of `rig.joints`. A joint outside the scene that was loaded has none. */
  readonly joints: readonly (Node | undefined)[];
  /**
   * A joint's node, by its name in the rig, which the engine may have changed. What you parent to it follows the joint.
   * An unknown name throws, and the error gives the nearest one.
   */
  joint(name: string): Node;
  /**
   * Gives the model the instance's joints, under the document's `scale`, `up` and `facing`, and the weights of the
   * morphs that the graph can drive. Other morphs keep what the game gave them. Move a joint's node after this call
   * to change the pose. While nothing draws or reads the character, the pose work waits until something does.
   * Controllers work from where `root` is now, so move it first.
   * It follows `instance.swap`, and throws if the new graph's rig does not fit the model.
   */
  applyPose(): void;
  /** Moves and turns `root` by the latest update's root motion. Call it once after each update, or never. */
  applyRootMotion(): void;
  /**
   * What `applyRootMotion` would do to `root`, in world space, for a character controller to apply in its place. It
   * moves nothing. The result is reused: it is valid until this method is called again.
   */
  readRootMotion(): WorldMotion<Vector, Quaternion>;
  /** Sets a parameter to a point, a direction or a rotation in the engine's world space, whatever its handedness. */
  setWorld(parameter: string, value: Vector | Quaternion): void;
  /** Gives the instance a ground query that works in the engine's world space, or takes it away. */
  setGround(query: EngineGround<Vector> | undefined): void;
  /**
   * Gives the model back with the hierarchy, pose, driven morphs and culling that it had, wherever `root` is now. It
   * disposes neither the model nor the instance. Any later call throws; disposing again does nothing.
   */
  dispose(): void;
}
