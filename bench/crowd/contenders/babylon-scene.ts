// W on models that Babylon.js has loaded, with all that its scene does to them before it draws.
import { bindModel } from "@animgraph/runtime/babylon";
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Frustum } from "@babylonjs/core/Maths/math.frustum.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { type Crowd, FRAME_SECONDS, type Workload } from "../workload.ts";
import { instancesOf } from "./animgraph.ts";
import { createScene, playGroups } from "./babylon-groups.ts";
import { peerClips, type Tracks } from "./peer-clips.ts";
import { bareModel, handOf, jointFinder, type Player, type Use, VIEW, viewHeight } from "./scenes.ts";

/** A skin's in world space, since routes may differ in which node they are relative to. */
function matricesOf(mesh: AbstractMesh): number[] {
  const { skeleton } = mesh;
  skeleton?.prepare(true);
  const world = mesh.computeWorldMatrix(true);
  if (!skeleton) return [...world.m];
  const starts = skeleton.bones.map((bone) => 16 * bone.getIndex()).filter((start) => start >= 0);
  return starts.flatMap((start) => [...Matrix.FromArray(skeleton.getTransformMatrices(mesh), start).multiply(world).m]);
}

/** The engine's best case: its groups drive the bones and not their nodes, and props hang from the bones. */
function cutOutNodes(joints: readonly TransformNode[], meshes: readonly AbstractMesh[]): (Bone | TransformNode)[][] {
  const skinned = meshes.filter(({ skeleton }) => skeleton);
  const bones = [...new Set(skinned.flatMap(({ skeleton }) => skeleton!.bones))];
  const bonesOf = (node: TransformNode) => bones.filter((bone) => bone.getTransformNode() === node);
  const targets = joints.map((node) => (bonesOf(node).length > 0 ? bonesOf(node) : [node]));
  for (const node of joints) {
    const [bone] = bonesOf(node);
    const owner = skinned.find(({ skeleton }) => skeleton === bone?.getSkeleton());
    const props = node.getChildTransformNodes(true).filter((child) => bonesOf(child).length === 0);
    if (bone && owner) for (const prop of props) prop.attachToBone(bone, owner);
  }
  for (const bone of bones) bone.linkTransformNode(null);
  return targets;
}

function writeNodes(joints: readonly TransformNode[], pose: Float32Array): void {
  for (let joint = 0; joint < joints.length; joint++) {
    const node = joints[joint]!;
    Vector3.FromArrayToRef(pose, 10 * joint, node.position);
    Quaternion.FromArrayToRef(pose, 10 * joint + 3, node.rotationQuaternion!);
    Vector3.FromArrayToRef(pose, 10 * joint + 7, node.scaling);
    node.markAsDirty();
  }
}

export async function babylonScene(
  workload: Workload,
  count: number,
  tracks: Tracks,
  player: Player,
  use: Use,
): Promise<Crowd> {
  const scene = createScene();
  const options = { pluginExtension: ".glb", pluginOptions: { gltf: { skipMaterials: true } } };
  const container = await LoadAssetContainerAsync(await bareModel(workload), scene, options);
  const probe = container.instantiateModelsToScene();
  const jointsOf = jointFinder(
    probe,
    ({ rootNodes }) => rootNodes[0]!.getDescendants<TransformNode>(),
    (clone) => bindModel(instancesOf(workload, 1)[0]!, container, clone),
  );
  const cast = instancesOf(workload, count).map((instance) => {
    const clone = container.instantiateModelsToScene();
    const meshes = clone.rootNodes[0]!.getChildMeshes().filter((mesh) => mesh.getTotalVertices() > 0);
    const joints = jointsOf(clone);
    const binding = player === "bindModel" ? bindModel(instance, container, clone) : undefined;
    if (use === "prop") meshes.push(Object.assign(CreateBox("prop", {}, scene), { parent: joints[handOf(workload)] }));
    return { instance, binding, joints, meshes };
  });
  if (player === "engine")
    playGroups(
      scene,
      peerClips(workload, tracks),
      cast.map(({ joints, meshes }) => cutOutNodes(joints, meshes)),
    );
  const height = viewHeight(use);
  const planes = Frustum.GetPlanes(Matrix.OrthoOffCenterLH(-VIEW, VIEW, height - VIEW, height + VIEW, -VIEW, VIEW));
  const meshes = cast.flatMap((each) => each.meshes);
  return {
    frame() {
      scene.incrementRenderId();
      if (player === "engine") scene.animate();
      for (let character = 0; player !== "engine" && character < count; character++) {
        const { instance, binding, joints } = cast[character]!;
        instance.update(FRAME_SECONDS);
        if (binding) binding.applyPose();
        else writeNodes(joints, instance.localPose());
        if (use === "reading") for (let joint = 0; joint < joints.length; joint++) joints[joint]!.getAbsolutePosition();
      }
      for (let at = 0; at < meshes.length; at++) {
        const mesh = meshes[at]!;
        mesh.computeWorldMatrix();
        if (mesh.alwaysSelectAsActiveMesh || mesh.isInFrustum(planes)) mesh.skeleton?.prepare();
      }
    },
    matrices: (character) => cast[character]!.meshes.flatMap(matricesOf),
  };
}
