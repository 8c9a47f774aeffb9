import {
  Box3,
  type BufferGeometry,
  type Frustum,
  Matrix4,
  type Object3D,
  type Skeleton,
  type SkinnedMesh,
  Sphere,
  Vector3,
} from "three";
import { BOUND, subclassing, type Undo, undoAll } from "../binding/override.ts";
import type { Frame } from "../binding/shown-pose.ts";
import { ShownSkin } from "../binding/shown-skin.ts";
import type { SkinnedVertices } from "../binding/vertex-boxes.ts";
import type { LazyNodes } from "./lazy-nodes.ts";
import { lazyBox, lazySphere } from "./lazy-values.ts";

const IDENTITY = /* @__PURE__ */ new Matrix4();
const matrix = /* @__PURE__ */ new Matrix4();
const corner = /* @__PURE__ */ new Vector3();
const reach = /* @__PURE__ */ new Sphere();
const GETTERS = ["getX", "getY", "getZ", "getW"] as const;

const skinDirectly = /* @__PURE__ */ subclassing(
  (Base: typeof Skeleton) =>
    class extends Base {
      declare [BOUND]: ThreeSkin;

      override update(): void {
        this.boneMatrices!.set(this[BOUND].matrices());
        if (this.boneTexture) this.boneTexture.needsUpdate = true;
      }

      override calculateInverses(): void {
        this[BOUND].giveBack();
        super.calculateInverses();
      }
    },
);

const cullByPose = /* @__PURE__ */ subclassing(
  (Base: typeof SkinnedMesh) =>
    class extends Base {
      declare [BOUND]: { readonly skin: ThreeSkin; readonly sphere: Sphere };

      override intersectsFrustum(frustum: Frustum): boolean {
        const { skin, sphere } = this[BOUND];
        const isAsBound = this.boundingSphere === sphere && this.bindMode === "attached";
        return isAsBound ? skin.isIn(frustum) : super.intersectsFrustum(frustum);
      }
    },
);

function verticesOf({ attributes, morphAttributes, morphTargetsRelative }: BufferGeometry): SkinnedVertices {
  const reader =
    (attribute = attributes.position!) =>
    (vertex: number, part: number) =>
      attribute[GETTERS[part]!](vertex);
  const position = reader();
  const morphs = (morphAttributes.position ?? [])
    .map(reader)
    .map((target) =>
      morphTargetsRelative ? target : (vertex: number, axis: number) => target(vertex, axis) - position(vertex, axis),
    );
  const [joint, weight] = [reader(attributes.skinIndex), reader(attributes.skinWeight)];
  return { count: attributes.position!.count, influences: 4, position, joint, weight, morphs };
}

/** For a skin that three.js computes, whose bounds are measured only once. */
function stopCulling(meshes: readonly SkinnedMesh[]): Undo {
  const culled = meshes.filter((mesh) => mesh.frustumCulled);
  for (const mesh of culled) mesh.frustumCulled = false;
  return () => culled.forEach((mesh) => (mesh.frustumCulled = true));
}

/** Gives the meshes of one skin their matrices and bounds, in place of three.js. */
export class ThreeSkin {
  readonly shown: ShownSkin;
  readonly skeleton: Skeleton;
  /** Gives the meshes back as they were. */
  release: Undo;
  private readonly meshes: readonly SkinnedMesh[];
  private readonly nodes: LazyNodes;
  /** Around the skin, in the world. */
  private readonly sphere = new Sphere();
  private sphereRevision = -1;

  constructor(nodes: LazyNodes, meshes: readonly SkinnedMesh[], joints: readonly number[]) {
    const { skeleton } = meshes[0]!;
    const geometries = meshes.map(({ geometry }) => geometry);
    const inverseBindMatrices = Float32Array.from(skeleton.boneInverses.flatMap(({ elements }) => elements));
    const readVertices = () => geometries.map(verticesOf);
    this.shown = new ShownSkin(nodes.joints.pose, nodes.frame, {
      joints,
      inverseBindMatrices,
      geometries,
      readVertices,
    });
    this.skeleton = skeleton;
    this.meshes = meshes;
    this.nodes = nodes;
    this.release = undoAll([skinDirectly(skeleton, this), ...meshes.map((mesh) => this.take(mesh))]);
  }

  matrices(): Float32Array {
    this.nodes.follow();
    return this.shown.matrices();
  }

  isIn(frustum: Frustum): boolean {
    const { shown, nodes } = this;
    if (!shown.wasSeen && shown.reach < Infinity && nodes.joints.isUntouched) {
      reach.center.set(0, 0, 0);
      reach.radius = shown.reach;
      if (!frustum.intersectsSphere(reach.applyMatrix4(nodes.top.matrixWorld))) return !(shown.isCulled = true);
    }
    return (shown.wasSeen = frustum.intersectsSphere(this.worldSphere()));
  }

  /** Lets three.js compute the skin, once the game has changed what that depends on. */
  giveBack(): void {
    this.release();
    this.release = stopCulling(this.meshes);
  }

  private worldSphere(): Sphere {
    const { sphere, shown } = this;
    const { pose } = this.nodes.joints;
    pose.use();
    if (this.sphereRevision === pose.revision) return sphere;
    const bounds = shown.bounds();
    sphere.center.fromArray(bounds).add(corner.fromArray(bounds, 4)).multiplyScalar(0.5);
    // Not by `length`, whose result would be garbage.
    const { x, y, z } = corner.sub(sphere.center);
    sphere.radius = Math.sqrt(x * x + y * y + z * z);
    this.sphereRevision = pose.revision;
    return sphere;
  }

  private take(mesh: SkinnedMesh): Undo {
    const { skeleton, boundingSphere, boundingBox } = mesh;
    const { pose } = this.nodes.joints;
    const [local, box] = [new Sphere(), new Box3()];
    const sphere = lazySphere(local, () => local.copy(this.worldSphere()).applyMatrix4(mesh.bindMatrixInverse));
    // A clone has a skeleton for every primitive, but they can share one.
    mesh.skeleton = this.skeleton;
    mesh.boundingSphere = sphere;
    mesh.boundingBox = lazyBox(box, () => {
      const frame = (own ??= pose.frame(mesh.uuid));
      pose.place(frame, matrix.multiplyMatrices(mesh.bindMatrixInverse, this.nodes.top.matrixWorld).elements);
      const bounds = this.shown.bounds(frame);
      box.min.fromArray(bounds);
      box.max.fromArray(bounds, 4);
    });
    let own: Frame | undefined;
    const undo = cullByPose(mesh, { skin: this, sphere });
    return () => {
      undo();
      if (mesh.skeleton === this.skeleton) mesh.skeleton = skeleton;
      Object.assign(mesh, { boundingSphere, boundingBox });
    };
  }
}

const isSameSkin = (a: Skeleton, b: Skeleton) =>
  a.bones.length === b.bones.length &&
  a.bones.every((bone, at) => bone === b.bones[at] && a.boneInverses[at]!.equals(b.boneInverses[at]!));

/** Takes over each skin whose bones are all joints, and leaves the others to three.js. */
export function takeSkins(nodes: LazyNodes, meshes: readonly SkinnedMesh[]): { skins: ThreeSkin[]; release: Undo } {
  const indices = new Map<Object3D | undefined, number>(nodes.joints.nodes.map((node, joint) => [node, joint]));
  const isPlain = ({ skeleton, bindMatrix }: SkinnedMesh) =>
    bindMatrix.equals(IDENTITY) && skeleton.bones.every((bone) => bone && indices.has(bone));
  const groups: SkinnedMesh[][] = [];
  for (const mesh of meshes.filter(isPlain)) {
    const group = groups.find(([first]) => isSameSkin(first!.skeleton, mesh.skeleton));
    if (group) group.push(mesh);
    else groups.push([mesh]);
  }
  const jointsOf = ({ skeleton }: SkinnedMesh) => skeleton.bones.map((bone) => indices.get(bone)!);
  const skins = groups.map((group) => new ThreeSkin(nodes, group, jointsOf(group[0]!)));
  const cull = stopCulling(meshes.filter((mesh) => !isPlain(mesh)));
  return { skins, release: undoAll([cull, ...skins.map((skin) => () => skin.release())]) };
}
