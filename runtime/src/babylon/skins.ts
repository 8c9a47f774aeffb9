import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { JointNodes } from "../binding/joint-nodes.ts";
import { BOUND, subclassing, type Undo, undoAll } from "../binding/override.ts";
import { ShownSkin } from "../binding/shown-skin.ts";
import type { SkinnedVertices } from "../binding/vertex-boxes.ts";
import { LazyBones } from "./lazy-bones.ts";
import { followPose, stopCulling } from "./posed-bounds.ts";

const skinDirectly = /* @__PURE__ */ subclassing(
  (Base: typeof Skeleton) =>
    class extends Base {
      declare [BOUND]: BabylonSkin;

      override prepare(): void {
        this.getTransformMatrices(null);
      }

      override getTransformMatrices(_mesh: AbstractMesh | null): Float32Array {
        return this[BOUND].write();
      }

      override clone(name: string, id?: string): Skeleton {
        return this[BOUND].joints.peek(() => super.clone(name, id));
      }
    },
);

function verticesOf(mesh: AbstractMesh): SkinnedVertices {
  const positions = mesh.getVerticesData("position")!;
  const influences = (kind: string) => {
    const lists = [mesh.getVerticesData(kind), mesh.getVerticesData(`${kind}Extra`)];
    return (vertex: number, at: number) => lists[at >> 2]?.[4 * vertex + (at & 3)] ?? 0;
  };
  const manager = (mesh as Mesh).morphTargetManager;
  const targets = Array.from({ length: manager?.numTargets ?? 0 }, (_, at) => manager!.getTarget(at).getPositions());
  return {
    count: positions.length / 3,
    influences: mesh.numBoneInfluencers,
    position: (vertex, axis) => positions[3 * vertex + axis]!,
    joint: influences("matricesIndices"),
    weight: influences("matricesWeights"),
    morphs: targets.flatMap((to) =>
      to ? (vertex: number, axis: number) => to[3 * vertex + axis]! - positions[3 * vertex + axis]! : [],
    ),
  };
}

/** Gives a skeleton and its meshes their matrices and bounds, in place of Babylon.js and in the same space. */
class BabylonSkin {
  readonly shown: ShownSkin;
  /** Gives them back as they were. */
  release: Undo;
  readonly joints: JointNodes<TransformNode>;
  private readonly skeleton: Skeleton;
  private readonly bones: LazyBones;
  private readonly matrices: Float32Array;
  private revision = -1;
  private isTaken = true;

  constructor(joints: JointNodes<TransformNode>, meshes: readonly AbstractMesh[], bones: ReadonlyMap<Bone, number>) {
    const skeleton = meshes[0]!.skeleton!;
    const frame = joints.pose.frame(
      "local",
      skeleton.getChildren().map((top) => bones.get(top)!),
    );
    const listed = skeleton.bones.filter((bone) => bone.getIndex() >= 0).sort((a, b) => a.getIndex() - b.getIndex());
    this.shown = new ShownSkin(joints.pose, frame, {
      joints: listed.map((bone) => bones.get(bone)!),
      inverseBindMatrices: Float32Array.from(listed.flatMap((bone) => [...bone.getAbsoluteInverseBindMatrix().m])),
      geometries: meshes.map((mesh) => mesh.geometry ?? mesh),
      readVertices: () => meshes.map(verticesOf),
    });
    this.joints = joints;
    this.skeleton = skeleton;
    skeleton.prepare(true);
    this.matrices = skeleton.getTransformMatrices(null);
    this.bones = new LazyBones(joints, frame, bones, () => {
      this.release();
      this.release = stopCulling(meshes);
    });
    this.release = undoAll([
      skinDirectly(skeleton, this),
      this.bones.release,
      ...meshes.map((mesh) => followPose(mesh, this.shown, joints)),
      () => {
        this.isTaken = false;
        skeleton.bones[0]?.markAsDirty();
      },
    ]);
  }

  outdate(): void {
    this.bones.areFilled = false;
    // A frozen scene draws its meshes without preparing their skeletons.
    if (this.isTaken && this.skeleton.getScene()._activeMeshesFrozen) this.write();
  }

  write(): Float32Array {
    const { joints, matrices, skeleton } = this;
    joints.follow();
    joints.pose.use();
    if (this.revision === joints.pose.revision) return matrices;
    this.revision = joints.pose.revision;
    this.bones.areFilled = false;
    if (skeleton.onBeforeComputeObservable.hasObservers()) skeleton.onBeforeComputeObservable.notifyObservers(skeleton);
    matrices.set(this.shown.matrices());
    skeleton.getTransformMatrixTexture(null!)?.update(matrices);
    return matrices;
  }
}

/** Takes over each skeleton whose bones follow the joints one for one, and leaves the other meshes to Babylon.js. */
export function takeSkins(
  joints: JointNodes<TransformNode>,
  skinned: readonly AbstractMesh[],
  deformed: readonly AbstractMesh[],
) {
  const indices = new Map<TransformNode | null | undefined, number>(joints.nodes.map((node, joint) => [node, joint]));
  const jointOf = (bone: Bone | null) => indices.get(bone?.getTransformNode() ?? null);
  const { rig } = joints.pose.space;
  const follows = (bone: Bone) => {
    const joint = rig.joints[jointOf(bone) ?? -1];
    return joint !== undefined && (!bone.getParent() || jointOf(bone.getParent()) === joint.parent);
  };
  const plain = skinned.filter(({ skeleton }) => !skeleton!.needInitialSkinMatrix && skeleton!.bones.every(follows));
  const skins = [...new Set(plain.map(({ skeleton }) => skeleton!))].map((skeleton) => {
    const meshes = plain.filter((mesh) => mesh.skeleton === skeleton);
    return new BabylonSkin(joints, meshes, new Map(skeleton.bones.map((bone) => [bone, jointOf(bone)!])));
  });
  const cull = stopCulling(deformed.filter((mesh) => !plain.includes(mesh)));
  return { skins, release: undoAll([cull, ...skins.map((skin) => () => skin.release())]) };
}
