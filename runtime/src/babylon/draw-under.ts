import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { override, type Undo } from "../binding/override.ts";

/** The loader hangs a skinned mesh beside its skeleton's top joint. This draws it as a child of `parent`. */
export function drawUnder(parent: Node, mesh: AbstractMesh): Undo {
  const bounds = mesh.getBoundingInfo();
  const [minimum, maximum] = [bounds.minimum.clone(), bounds.maximum.clone()];
  const formerWorld = mesh.computeWorldMatrix(true).clone();
  const undo = override<object>(mesh, {
    _getEffectiveParent: () => parent,
    // A mesh learns only of its own ancestors' moves.
    ...(!mesh.isDescendantOf(parent) && { isSynchronized: () => false }),
  });

  // Shadow maps are fitted to the bounds, which must stay where they are in the world.
  const world = mesh.computeWorldMatrix(true);
  const change = formerWorld.multiply(Matrix.Invert(world));
  const corners = bounds.boundingBox.vectors.map((corner) => Vector3.TransformCoordinates(corner, change));
  const [low, high] = [
    corners.reduce((a, b) => Vector3.Minimize(a, b)),
    corners.reduce((a, b) => Vector3.Maximize(a, b)),
  ];
  bounds.reConstruct(low, high, world);
  return () => {
    undo();
    if (!mesh.isDisposed()) bounds.reConstruct(minimum, maximum, mesh.computeWorldMatrix(true));
  };
}
