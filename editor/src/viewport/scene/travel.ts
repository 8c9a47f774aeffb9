import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** The place on the floor that the view is tied to, and the way it faces. */
export interface Anchor {
  readonly x: number;
  readonly z: number;
  readonly yaw: number;
}

/** How long the following camera takes to make up most of its distance, in seconds. */
const FOLLOW_SECONDS = 0.1;
const FORWARD = new Vector3(0, 0, 1);
const heading = new Vector3();

/**
 * Root motion always moves the character through `world`, and the view follows by moving `world` back. So the
 * character, camera, lights and shadow all stay near the origin, however far the walk.
 */
export class Travel {
  readonly world: TransformNode;
  readonly anchor = { x: 0, z: 0, yaw: 0 };

  constructor(scene: Scene) {
    this.world = new TransformNode("world", scene);
  }

  reset(): void {
    this.#moveAnchor(0, 0, 0);
  }

  /** In place: the view moves and turns exactly as the character does. */
  lockTo(root: TransformNode): void {
    heading.copyFrom(FORWARD);
    if (root.rotationQuaternion) heading.applyRotationQuaternionInPlace(root.rotationQuaternion);
    this.#moveAnchor(root.position.x, root.position.z, Math.atan2(heading.x, heading.z));
  }

  /** Travelling: the view trails the character, and lets it turn. */
  follow({ position }: TransformNode, dt: number): void {
    const { x, z, yaw } = this.anchor;
    // Unlike an exponential, this form makes the lag at a steady speed the same at any frame rate.
    const kept = FOLLOW_SECONDS / (FOLLOW_SECONDS + dt);
    this.#moveAnchor(position.x + (x - position.x) * kept, position.z + (z - position.z) * kept, yaw);
  }

  #moveAnchor(x: number, z: number, yaw: number) {
    Object.assign(this.anchor, { x, z, yaw });
    const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
    this.world.rotation.y = -yaw;
    this.world.position.set(z * sin - x * cos, 0, -x * sin - z * cos);
  }
}
