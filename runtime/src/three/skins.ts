import { Matrix4, type Object3D, type Skeleton, type SkinnedMesh, type Vector3, Vector4 } from "three";
import { doNothing, override, type Undo } from "../binding/override.ts";
import type { SkinDriver } from "../binding/skin-driver.ts";
import type { Instance } from "../graph/instance/instance.ts";
import { MATRIX_FLOATS } from "../rig/matrices.ts";

const EMPTY_TYPES = ["Object3D", "Group", "Bone"];

const matrix = /* @__PURE__ */ new Matrix4();
const bound = /* @__PURE__ */ new Vector4();
const moved = /* @__PURE__ */ new Vector4();
const sum = /* @__PURE__ */ new Vector4();

const isEmpty = ({ type }: Object3D) => EMPTY_TYPES.includes(type);
const isBare = (node: Object3D): boolean => isEmpty(node) && node.children.every(isBare);

/** What the vertex shader does, for rays and bounds. The mesh's own method would read the resting bones. */
function skinVertex<Target extends Vector3 | Vector4>(mesh: SkinnedMesh, vertex: number, target: Target): Target {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  bound.set(target.x, target.y, target.z, "w" in target ? target.w : 1).applyMatrix4(mesh.bindMatrix);
  sum.set(0, 0, 0, 0);
  for (let part = 0; part < 4; part++) {
    const weight = skinWeight!.getComponent(vertex, part);
    if (weight === 0) continue;
    matrix.fromArray(mesh.skeleton.boneMatrices!, skinIndex!.getComponent(vertex, part) * MATRIX_FLOATS);
    sum.addScaledVector(moved.copy(bound).applyMatrix4(matrix), weight);
  }
  target.copy(sum.setW(bound.w).applyMatrix4(mesh.bindMatrixInverse));
  return target;
}

/** three.js takes bone matrices to be in world space. This draws the mesh with ones that are relative to `root`. */
function drawUnder(root: Object3D, mesh: SkinnedMesh, skeleton: Skeleton): Undo {
  const [ownSkeleton, update] = [mesh.skeleton, mesh.updateMatrixWorld.bind(mesh)];
  mesh.skeleton = skeleton;
  const undo = override(mesh, {
    updateMatrixWorld(force) {
      update(force);
      mesh.bindMatrixInverse.multiply(root.matrixWorld);
    },
    applyBoneTransform: <Target extends Vector3 | Vector4>(vertex: number, target: Target) =>
      skinVertex(mesh, vertex, target),
  });
  return () => {
    undo();
    mesh.skeleton = ownSkeleton;
  };
}

export class ThreeSkins implements SkinDriver<Object3D> {
  readonly skins: readonly number[];
  private readonly root: Object3D;
  private readonly skinned: ReadonlyMap<SkinnedMesh, number>;
  /** One for each of `skins`. A clone has a skeleton for every primitive, but they can share one. */
  private readonly skeletons: readonly Skeleton[];
  /** The bones that the engine's update skips, with all below them. */
  private readonly sleepers = new Map<Object3D, Undo>();

  constructor(root: Object3D, skinned: ReadonlyMap<SkinnedMesh, number>) {
    const skeletons = new Map([...skinned].map(([mesh, skin]) => [skin, mesh.skeleton]));
    this.root = root;
    this.skinned = skinned;
    this.skins = [...skeletons.keys()];
    this.skeletons = [...skeletons.values()];
  }

  findCargo(): Object3D[] {
    const cargo: Object3D[] = [];
    this.root.traverse((node) => {
      if (!isEmpty(node) && !this.skinned.has(node as SkinnedMesh)) cargo.push(node);
    });
    return cargo;
  }

  parentOf(node: Object3D): Object3D | null {
    return node.parent;
  }

  takeOver(): Undo {
    const { root, skins, skeletons, sleepers } = this;
    const undos = [
      ...skeletons.map((skeleton) => override(skeleton, { update: doNothing })),
      ...[...this.skinned].map(([mesh, skin]) => drawUnder(root, mesh, skeletons[skins.indexOf(skin)]!)),
    ];
    for (const bone of new Set(skeletons.flatMap(({ bones }) => bones))) {
      if (isBare(bone)) sleepers.set(bone, override(bone, { updateMatrixWorld: doNothing }));
    }
    return () => {
      for (const undo of [...undos, ...sleepers.values()]) undo();
    };
  }

  write(instance: Instance): void {
    for (let index = 0; index < this.skins.length; index++) {
      const { boneMatrices, boneTexture } = this.skeletons[index]!;
      instance.skinMatrices(this.skins[index]!, boneMatrices!);
      if (boneTexture) boneTexture.needsUpdate = true;
    }
  }

  wake(node: Object3D): void {
    this.sleepers.get(node)?.();
    this.sleepers.delete(node);
  }
}
