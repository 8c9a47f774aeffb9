import type { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import type { Plane } from "@babylonjs/core/Maths/math.plane.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { JointNodes } from "../binding/joint-nodes.ts";
import { BOUND, subclassing, type Undo } from "../binding/override.ts";
import type { ShownSkin } from "../binding/shown-skin.ts";

const low = /* @__PURE__ */ new Vector3();
const high = /* @__PURE__ */ new Vector3();
const reach = /* @__PURE__ */ new Float32Array(8);

/** Whether a box in a mesh's space, with its corners at 0 and 4, is at least partly inside all the planes. */
function isInside(box: Float32Array, world: ArrayLike<number>, planes: readonly Plane[]): boolean {
  for (let index = 0; index < planes.length; index++) {
    const {
      normal: { x, y, z },
      d,
    } = planes[index]!;
    let farthest = d + x * world[12]! + y * world[13]! + z * world[14]!;
    for (let axis = 0; axis < 3; axis++) {
      const slope = x * world[4 * axis]! + y * world[4 * axis + 1]! + z * world[4 * axis + 2]!;
      farthest += slope * box[slope > 0 ? 4 + axis : axis]!;
    }
    if (farthest < 0) return false;
  }
  return true;
}

interface Bounded {
  readonly skin: ShownSkin;
  readonly joints: JointNodes<unknown>;
  /** Ours, unless the game has since set its own. */
  readonly info: BoundingInfo;
  /** Of the poses that `info` and the vertices for rays were last given. */
  infoRevision: number;
  verticesRevision: number;
}

const boundByPose = /* @__PURE__ */ subclassing(
  (Base: typeof Mesh) =>
    class extends Base {
      declare [BOUND]: Bounded;

      override isInFrustum(planes: Plane[]): boolean {
        const { skin, joints, info } = this[BOUND];
        if (super.getBoundingInfo() !== info || info.isLocked) return super.isInFrustum(planes);
        const world = this.worldMatrixFromCache.m;
        if (!skin.wasSeen && skin.reach < Infinity && joints.isUntouched) {
          for (let axis = 0; axis < 3; axis++) reach[axis] = -(reach[4 + axis] = skin.reach);
          if (!isInside(reach, world, planes)) return !(skin.isCulled = true);
        }
        joints.follow();
        return (skin.wasSeen = isInside(skin.bounds(), world, planes));
      }

      override getBoundingInfo(): BoundingInfo {
        const bounded = this[BOUND];
        const info = super.getBoundingInfo();
        const { skin, joints } = bounded;
        if (info !== bounded.info || info.isLocked) return info;
        joints.follow();
        joints.pose.use();
        if (bounded.infoRevision === joints.pose.revision) return info;
        const box = skin.bounds();
        info.reConstruct(
          Vector3.FromArrayToRef(box, 0, low),
          Vector3.FromArrayToRef(box, 4, high),
          this.worldMatrixFromCache,
        );
        bounded.infoRevision = joints.pose.revision;
        return info;
      }

      /** Babylon.js asks for these once a ray has met the bounds, and would give the vertices at rest. */
      override _generatePointsArray(): boolean {
        const bounded = this[BOUND];
        const { revision } = bounded.joints.pose;
        if (bounded.verticesRevision !== revision)
          this._getData({ applySkeleton: true, applyMorph: true, updatePositionsArray: true }, null, "position");
        bounded.verticesRevision = revision;
        return super._generatePointsArray();
      }
    },
);

/** Makes a skinned mesh's bounds, and the vertices that rays meet, follow the pose. */
export function followPose(mesh: AbstractMesh, skin: ShownSkin, joints: JointNodes<unknown>): Undo {
  const info = mesh.getBoundingInfo();
  const [minimum, maximum] = [info.minimum.clone(), info.maximum.clone()];
  const undo = boundByPose(mesh as Mesh, { skin, joints, info, infoRevision: -1, verticesRevision: -1 });
  return () => {
    undo();
    mesh._internalAbstractMeshDataInfo._positions = null;
    if (!mesh.isDisposed()) info.reConstruct(minimum, maximum, mesh.getWorldMatrix());
  };
}

/** For a mesh that is deformed by Babylon.js alone, whose bounds are measured only once. */
export function stopCulling(meshes: readonly AbstractMesh[]): Undo {
  const culled = meshes.filter((mesh) => !mesh.alwaysSelectAsActiveMesh);
  for (const mesh of culled) mesh.alwaysSelectAsActiveMesh = true;
  return () => culled.forEach((mesh) => (mesh.alwaysSelectAsActiveMesh = false));
}
