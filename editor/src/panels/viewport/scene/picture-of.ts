import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { intoFrame, type RootMover } from "../../../state/player/root-mover.ts";
import type { Actor } from "./actor.ts";
import type { Bounds } from "./bounds.ts";
import { Lens } from "./lens.ts";
import type { Picture } from "./picture.ts";

/** Describes the scene, as it is posed now, to the overlay. */
export function pictureOf({ binding }: Actor, { centre }: Bounds, world: TransformNode, mover: RootMover): Picture {
  const toTerrain = world.computeWorldMatrix(true).clone().invert();
  const locate = (node: TransformNode, point = Vector3.Zero()) => {
    const onTerrain = Vector3.TransformCoordinates(point, node.computeWorldMatrix(true).multiply(toTerrain));
    return intoFrame(mover.origin, onTerrain.asArray());
  };
  return {
    lens: new Lens(world, mover.origin),
    centre: locate(binding.root, centre),
    joints: () => binding.joints.map((node) => node && locate(node)),
    fromModel: (point) => locate(binding.root, new Vector3(...point)),
    groundAt: (point) => mover.terrain.heightAt(point[2]),
  };
}
