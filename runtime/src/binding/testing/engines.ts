// Each way to get a model into an engine, behind one face, so that one test serves them all.
import * as inBabylon from "@animgraph/runtime/babylon";
import * as inThree from "@animgraph/runtime/three";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import * as SkeletonUtils from "three/addons/utils/SkeletonUtils.js";
import { onTestFinished } from "vitest";
import { BoneDriver } from "../../babylon/bone-driver.ts";
import { ThreeDriver } from "../../three/driver.ts";
import { findJoints } from "../fit-rig.ts";

Logger.LogLevels = Logger.ErrorLogLevel;

export async function loadInBabylon(bytes, rightHanded = true) {
  const engine = new NullEngine();
  onTestFinished(() => engine.dispose());
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  return LoadAssetContainerAsync(bytes, scene, { pluginExtension: ".glb" });
}

export const loadInThree = (bytes) => new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, "");

/** What a binding is measured against: it writes every node, and leaves the rest to the engine. */
function bindPlainly(instance, driver) {
  const { rig, correction } = instance.graph;
  const [joints, targets] = [findJoints(rig, driver.nodes), driver.findTargets(rig.morphs)];
  driver.takeOver(rig);
  driver.correct(correction);
  return {
    root: driver.root,
    joints,
    joint: (name) => joints[rig.joints.findIndex((joint) => joint.name === name)],
    applyRootMotion: () => driver.move(instance.rootMotion),
    applyPose() {
      const pose = instance.localPose();
      for (const [index, node] of joints.entries()) if (node) driver.writeJoint(node, pose.subarray(10 * index));
      driver.writeMorphs(targets, instance.morphWeights());
    },
  };
}

/** Without `cloning`, the options of `instantiateModelsToScene`, it binds the original. */
function babylon(name, rightHanded, cloning?, route = "bindModel") {
  // Positions are handed out in glTF's space, which a left-handed scene mirrors in X.
  const unmirror = ([x, y, z]) => [rightHanded ? x : -x, y, z];
  const meshesOf = (root) => root.getChildMeshes().filter((mesh) => mesh.getTotalVertices() > 0);
  return {
    name: `Babylon.js, ${rightHanded ? "right" : "left"}-handed, ${name}`,
    async load(bytes) {
      const model = await loadInBabylon(bytes, rightHanded);
      const clone = cloning && model.instantiateModelsToScene(() => "renamed", false, cloning);
      if (!clone) model.addAllToScene();
      return {
        root: clone?.rootNodes[0] ?? model.meshes[0],
        bind: (instance, how = route) =>
          how === "plainly"
            ? bindPlainly(instance, new BoneDriver(model, clone))
            : Reflect.get(inBabylon, how)(instance, model, clone),
      };
    },
    position: (node) => unmirror(node.computeWorldMatrix(true).getTranslation().asArray()),
    attach(parent, [x, y, z]) {
      const node = new TransformNode("attachment", parent.getScene());
      node.parent = parent;
      node.position.set(x, y, z);
      return node;
    },
    mount(root, { t, r, s }) {
      const parent = new TransformNode("mount", root.getScene());
      parent.position.fromArray(t);
      parent.rotationQuaternion = Quaternion.FromArray(r);
      parent.scaling.setAll(s);
      root.parent = parent;
    },
    /** Where a point of a node's would be after a world-space motion, as a character controller would apply it. */
    moved(root, point, { translation, rotation }) {
      const origin = root.computeWorldMatrix(true).getTranslation();
      const arm = point.computeWorldMatrix(true).getTranslation().subtract(origin);
      return unmirror(arm.applyRotationQuaternion(rotation).add(origin).add(translation).asArray());
    },
    morphs: (root) =>
      meshesOf(root)
        .flatMap((mesh) => mesh.morphTargetManager?.getTarget(0) ?? [])
        .map(({ name, influence }) => `${name} ${influence.toFixed(3)}`),
    skinnedVertices: (root) =>
      meshesOf(root)
        .filter((mesh) => mesh.skeleton)
        .map((mesh) => {
          mesh.skeleton.prepare(true);
          const vertex = Vector3.FromArray(mesh.getPositionData(true, false));
          return unmirror(Vector3.TransformCoordinates(vertex, mesh.computeWorldMatrix(true)).asArray());
        }),
    /** For each mesh, the world positions of all its vertices, by the engine's own skinning and morphing. */
    drawnVertices: (root, onlySkins = false) =>
      meshesOf(root)
        .filter((mesh) => !onlySkins || mesh.skeleton)
        .map((mesh) => {
          mesh.skeleton?.prepare(true);
          const [local, world] = [(mesh.sourceMesh ?? mesh).getPositionData(true, true), mesh.computeWorldMatrix(true)];
          return Array.from({ length: local.length / 3 }, (_, vertex) =>
            unmirror(Vector3.TransformCoordinates(Vector3.FromArray(local, 3 * vertex), world).asArray()),
          );
        }),
    culledSkins: (root) => meshesOf(root).filter((mesh) => mesh.skeleton && !mesh.alwaysSelectAsActiveMesh).length,
    describe: (root) => ({
      sceneNodes: root.getScene().getNodes().length,
      nodes: root.getChildTransformNodes().map((node) => ({
        id: node.uniqueId,
        parent: node.parent.uniqueId,
        transform: [node.position, node.rotationQuaternion, node.scaling].map((part) => part?.asArray()),
      })),
    }),
  };
}

/** As the vertex shader has it, from the bone matrices. `getVertexPosition` would read the bones themselves. */
function shadedVertex(mesh, vertex) {
  const morphed = THREE.Mesh.prototype.getVertexAttribute.call(mesh, "position", vertex, new THREE.Vector3());
  if (!mesh.skeleton) return morphed;
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const sum = new THREE.Vector3();
  morphed.applyMatrix4(mesh.bindMatrix);
  for (let part = 0; part < 4; part++) {
    const bone = new THREE.Matrix4().fromArray(
      mesh.skeleton.boneMatrices,
      16 * skinIndex[`get${"XYZW"[part]}`](vertex),
    );
    sum.addScaledVector(morphed.clone().applyMatrix4(bone), skinWeight[`get${"XYZW"[part]}`](vertex));
  }
  return sum.applyMatrix4(mesh.bindMatrixInverse);
}

function three(name, isCloned, route = "bindModel") {
  const all = (root) => {
    const nodes = [];
    root.traverse((node) => nodes.push(node));
    return nodes;
  };
  const worldPosition = (node) => node.getWorldPosition(new THREE.Vector3());
  return {
    name: `three.js, ${name}`,
    async load(bytes) {
      const model = await loadInThree(bytes);
      const clone = isCloned ? SkeletonUtils.clone(model.scene) : undefined;
      return {
        root: clone ?? model.scene,
        bind: (instance, how = route) =>
          how === "plainly"
            ? bindPlainly(instance, new ThreeDriver(model, clone ?? model.scene))
            : Reflect.get(inThree, how)(instance, model, clone),
      };
    },
    position: (node) => worldPosition(node).toArray(),
    attach(parent, position) {
      const node = new THREE.Object3D();
      node.position.fromArray(position);
      parent.add(node);
      return node;
    },
    mount(root, { t, r, s }) {
      const parent = new THREE.Group().add(root);
      parent.position.fromArray(t);
      parent.quaternion.fromArray(r);
      parent.scale.setScalar(s);
    },
    moved(root, point, { translation, rotation }) {
      const origin = worldPosition(root);
      return worldPosition(point).sub(origin).applyQuaternion(rotation).add(origin).add(translation).toArray();
    },
    morphs: (root) =>
      all(root)
        .filter((node) => node.morphTargetInfluences)
        .map((mesh) => `${Object.keys(mesh.morphTargetDictionary)[0]} ${mesh.morphTargetInfluences[0].toFixed(3)}`),
    skinnedVertices(root) {
      root.updateMatrixWorld();
      const skinned = all(root).filter((node) => node.isSkinnedMesh);
      return skinned.map((mesh) => mesh.localToWorld(mesh.getVertexPosition(0, new THREE.Vector3())).toArray());
    },
    drawnVertices(root, onlySkins = false) {
      (root.parent ?? root).updateMatrixWorld();
      const meshes = all(root).filter((node) => (onlySkins ? node.isSkinnedMesh : node.isMesh));
      // As the renderer does.
      for (const mesh of meshes) mesh.skeleton?.update();
      return meshes.map((mesh) =>
        Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) =>
          shadedVertex(mesh, vertex).applyMatrix4(mesh.matrixWorld).toArray(),
        ),
      );
    },
    culledSkins: (root) => all(root).filter((node) => node.isSkinnedMesh && node.frustumCulled).length,
    describe: (root) =>
      all(root).map((node) => [node.id, node.parent?.id, ...node.position, ...node.quaternion, ...node.scale]),
  };
}

const instancing = { doNotInstantiate: (node) => Boolean(node.morphTargetManager) };

export const engines = [
  babylon("original", true),
  babylon("original", false),
  babylon("clone", true, {}),
  babylon("clone", false, {}),
  babylon("clone with instances", false, instancing),
  three("original", false),
  three("clone", true),
];

/** These bind with `bindSkins`, unless `bind` is told another way. */
export const skinEngines = [
  babylon("original by its skins", true, undefined, "bindSkins"),
  babylon("clone by its skins", false, instancing, "bindSkins"),
  three("original by its skins", false, "bindSkins"),
  three("clone by its skins", true, "bindSkins"),
];
