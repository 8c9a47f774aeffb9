import RAPIER from "@dimforge/rapier3d-compat";
import type { Solid } from "./scenery.ts";

export function colliderOf({ shape, size: [width, height, depth], at, yaw = 0 }: Solid) {
  const { ColliderDesc } = RAPIER;
  const collider =
    shape === "box"
      ? ColliderDesc.cuboid(width / 2, height / 2, depth / 2)
      : ColliderDesc.cylinder(height / 2, width / 2);
  return collider.setTranslation(...at).setRotation({ x: 0, y: Math.sin(yaw / 2), z: 0, w: Math.cos(yaw / 2) });
}
