// W on models that three.js has loaded, with all that its renderer does to them before it draws.
import { bindModel } from "@animgraph/runtime/three";
import { BoxGeometry, Frustum, Matrix4, Mesh, type Object3D, Scene, type Skeleton, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { type Crowd, FRAME_SECONDS, type Workload } from "../workload.ts";
import { instancesOf } from "./animgraph.ts";
import type { Tracks } from "./peer-clips.ts";
import { bareModel, handOf, jointFinder, type Player, type Use, VIEW, viewHeight } from "./scenes.ts";
import { mixersFor } from "./three.ts";

const meshesOf = (root: Object3D) => root.getObjectsByProperty("isMesh", true) as (Mesh & { skeleton?: Skeleton })[];

/** A clone has a skeleton for every primitive. The engine's best case is one for each skin. */
function shareSkeletons(root: Object3D): void {
  const known: Skeleton[] = [];
  for (const mesh of meshesOf(root)) {
    const own = mesh.skeleton;
    if (!own) continue;
    mesh.skeleton = known.find(({ boneInverses }) => boneInverses === own.boneInverses) ?? own;
    known.push(own);
  }
}

function writeNodes(joints: readonly Object3D[], pose: Float32Array): void {
  for (let joint = 0; joint < joints.length; joint++) {
    joints[joint]!.position.fromArray(pose, 10 * joint);
    joints[joint]!.quaternion.fromArray(pose, 10 * joint + 3);
    joints[joint]!.scale.fromArray(pose, 10 * joint + 7);
  }
}

export async function threeScene(
  workload: Workload,
  count: number,
  tracks: Tracks,
  player: Player,
  use: Use,
): Promise<Crowd> {
  const model = await new GLTFLoader().parseAsync((await bareModel(workload)).buffer, "");
  const [scene, startMixer, prop] = [new Scene(), mixersFor(workload, tracks), new BoxGeometry()];
  const jointsOf = jointFinder(
    clone(model.scene),
    (root) => root.getObjectsByProperty("isObject3D", true),
    (root) => bindModel(instancesOf(workload, 1)[0]!, model, root),
  );
  const cast = instancesOf(workload, count).map((instance, character) => {
    const root = clone(model.scene);
    shareSkeletons(root);
    scene.add(root);
    // In the order of the file, which binding changes.
    const [meshes, joints] = [meshesOf(root), jointsOf(root)];
    const binding = player === "bindModel" ? bindModel(instance, model, root) : undefined;
    if (use === "prop") meshes.push(joints[handOf(workload)]!.add(new Mesh(prop)).children.at(-1) as Mesh);
    const mixer = player === "engine" ? startMixer(root, joints, character) : undefined;
    return { instance, binding, joints, meshes, mixer };
  });
  const height = viewHeight(use);
  const view = new Matrix4().makeOrthographic(-VIEW, VIEW, height + VIEW, height - VIEW, -VIEW, VIEW);
  const [frustum, place] = [new Frustum().setFromProjectionMatrix(view), new Vector3()];
  const meshes = cast.flatMap((each) => each.meshes);
  return {
    frame() {
      for (let character = 0; character < count; character++) {
        const { instance, binding, joints, mixer } = cast[character]!;
        if (mixer) mixer.update(FRAME_SECONDS);
        else instance.update(FRAME_SECONDS);
        if (binding) binding.applyPose();
        else if (!mixer) writeNodes(joints, instance.localPose());
        if (use === "reading")
          for (let joint = 0; joint < joints.length; joint++) joints[joint]!.getWorldPosition(place);
      }
      scene.updateMatrixWorld();
      let updated: Skeleton | undefined;
      for (let at = 0; at < meshes.length; at++) {
        const mesh = meshes[at]!;
        if (mesh.frustumCulled && !mesh.intersectsFrustum(frustum)) continue;
        if (mesh.skeleton && mesh.skeleton !== updated) (updated = mesh.skeleton).update();
      }
    },
    matrices: (character) =>
      cast[character]!.meshes.flatMap(({ skeleton, matrixWorld }) => {
        if (use === "off screen") skeleton?.update();
        return [...(skeleton?.boneMatrices ?? matrixWorld.elements)];
      }),
  };
}
