import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { RootMover, Stance } from "../../../state/world/root-mover.ts";

/** How long the following camera takes to make up most of its distance, in seconds. */
const FOLLOW_SECONDS = 0.1;

/**
 * Root motion always moves the character through `world`, and the view follows by moving `world` back. So the
 * character, camera, lights and shadow all stay near the origin, however far the walk.
 */
export class WorldAnchor {
  readonly world: TransformNode;
  /** The place on the ground that the view is tied to, and the way it faces. */
  stance: Stance = { x: 0, y: 0, z: 0, yaw: 0 };

  constructor(scene: Scene) {
    this.world = new TransformNode("world", scene);
  }

  /** In place: the view moves as the character does, and may turn with it. */
  lockTo(mover: RootMover, turns: boolean): void {
    const { x, z } = mover.stance;
    this.#moveAnchor(mover, x, z, turns ? mover.viewYaw : 0);
  }

  /** Moving with root motion: the view trails the character, and lets it turn. */
  follow(mover: RootMover, dt: number): void {
    const { x, z } = mover.stance;
    const anchor = this.stance;
    // Unlike an exponential, this form makes the lag at a steady speed the same at any frame rate.
    const kept = FOLLOW_SECONDS / (FOLLOW_SECONDS + dt);
    this.#moveAnchor(mover, x + (anchor.x - x) * kept, z + (anchor.z - z) * kept, anchor.yaw);
  }

  #moveAnchor({ terrain }: RootMover, x: number, z: number, yaw: number) {
    const y = terrain.pathHeightAt(z);
    this.stance = { x, y, z, yaw };
    const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
    this.world.rotation.y = -yaw;
    this.world.position.set(z * sin - x * cos, -y, -x * sin - z * cos);
  }
}
