import type { ModelBinding } from "@animgraph/runtime/babylon";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

/** The box around a character, in the frame of its root. */
export interface Bounds {
  readonly centre: Vector3;
  readonly extent: Vector3;
  /** The longest side. Never 0. */
  readonly size: number;
}

/** Stands in until there is a character, and for one that has no size. */
export const PERSON_BOUNDS: Bounds = { centre: new Vector3(0, 0.9, 0), extent: new Vector3(0.6, 1.8, 0.6), size: 1.8 };

/** Measures the current pose: of the meshes, or of the joints when there are none. Skins every vertex, so it is slow. */
export function measure({ root, joints }: ModelBinding, meshes: readonly AbstractMesh[]): Bounds {
  const toRoot = root.computeWorldMatrix(true).clone().invert();
  for (const node of root.getChildTransformNodes()) node.computeWorldMatrix(true);
  const min = new Vector3().setAll(Infinity);
  const max = new Vector3().setAll(-Infinity);
  const point = new Vector3();
  const include = () => {
    min.minimizeInPlace(point);
    max.maximizeInPlace(point);
  };

  for (const mesh of meshes) {
    mesh.skeleton?.prepare(true);
    const transform = mesh.getWorldMatrix().multiply(toRoot);
    const positions = mesh.getPositionData(true, true) ?? [];
    for (let at = 0; at < positions.length; at += 3) {
      Vector3.TransformCoordinatesToRef(point.fromArray(positions, at), transform, point);
      include();
    }
  }
  for (const joint of meshes.length > 0 ? [] : skeletonOf(joints)) {
    Vector3.TransformCoordinatesToRef(joint.getAbsolutePosition(), toRoot, point);
    include();
  }

  // A character caught in mid-stride is framed with the floor that it will land on.
  if (min.y > 0 && min.y < max.y / 2) min.y = 0;
  const extent = max.subtract(min);
  const size = Math.max(extent.x, extent.y, extent.z);
  return size > 0 && Number.isFinite(size) ? { centre: Vector3.Center(min, max), extent, size } : PERSON_BOUNDS;
}

/** Leaves out a joint that stands alone, such as the far-off look-at target of a VRM animation. */
function skeletonOf(joints: ModelBinding["joints"]) {
  const all = joints.filter((joint) => joint !== undefined);
  const parents = new Set<unknown>(all.map(({ parent }) => parent));
  const members = new Set<unknown>(all);
  const linked = all.filter((joint) => parents.has(joint) || members.has(joint.parent));
  return linked.length > 0 ? linked : all;
}
