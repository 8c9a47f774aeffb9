// What games do to a bound model's joints, in each engine's own words.
import { BoneIKController } from "@babylonjs/core/Bones/boneIKController.js";
import { BoneLookController } from "@babylonjs/core/Bones/boneLookController.js";
import { Ray } from "@babylonjs/core/Culling/ray.js";
import { Plane } from "@babylonjs/core/Maths/math.plane.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import * as THREE from "three";
import { CCDIKSolver } from "three/addons/animation/CCDIKSolver.js";

const skinnedInBabylon = (root) => root.getChildMeshes().filter((mesh) => mesh.skeleton);
const skinnedInThree = (root) => root.getObjectsByProperty("isSkinnedMesh", true);
const allPast = (x) =>
  new THREE.Frustum(...Array.from({ length: 6 }, () => new THREE.Plane(new THREE.Vector3(1, 0, 0), -x)));
const isBelow = (node, above) => Boolean(node) && (node === above || isBelow(node.parent, above));

function boneOf({ root, node }) {
  const [mesh] = skinnedInBabylon(root);
  return { mesh, bone: mesh.skeleton.bones.find((each) => each.getTransformNode() === node) };
}

/** Each act takes `{ root, node, other, vector, kept }`. It may return numbers, or a node to watch from then on. */
const inBabylon = {
  startFrame: (root) => root.getScene().incrementRenderId(),
  /** As the renderer leaves it, without forcing an update. */
  shown: (node) => [...node.getWorldMatrix().m],
  isInView: (root, x) => {
    const planes = [new Plane(1, 0, 0, -x)];
    return skinnedInBabylon(root).some((mesh) => mesh.computeWorldMatrix() && mesh.isInFrustum(planes));
  },
  /** Returns a function that does the scene's work on a model's skins, and allocates nothing itself. */
  renderer: (root, x) => {
    const [planes, meshes] = [[new Plane(1, 0, 0, -x)], skinnedInBabylon(root)];
    return () => {
      for (let at = 0; at < meshes.length; at++) if (meshes[at].isInFrustum(planes)) meshes[at].skeleton.prepare();
    };
  },
  box: (root) => {
    const { min, max } = root.getHierarchyBoundingVectors(true, (mesh) => Boolean(mesh.skeleton));
    return [min.asArray(), max.asArray()];
  },
  hits: (root, from, direction) =>
    skinnedInBabylon(root).some(
      (mesh) => new Ray(Vector3.FromArray(from), Vector3.FromArray(direction)).intersectsMesh(mesh).hit,
    ),
  acts: {
    shift: ({ node, vector }) => void node.position.addInPlaceFromFloats(...vector),
    turn: ({ node, vector }) => void node.rotate(Vector3.Up(), vector[0]),
    replace: ({ node, vector }) => void (node.rotationQuaternion = Quaternion.FromEulerAngles(...vector)),
    useAngles: ({ node, vector }) => void (node.rotation = Vector3.FromArray(vector)),
    stretch: ({ node, vector }) => void (node.scaling.y = 1 + vector[1] / 2),
    keep: ({ node, kept }) => void kept.push(node.position),
    useKept: ({ kept, vector }) => kept.flatMap((position) => position.addInPlaceFromFloats(...vector).asArray()),
    readLocal: ({ node }) => [...node.position.asArray(), ...node.scaling.asArray()],
    readWorld: ({ node }) => [...node.computeWorldMatrix(true).m],
    moveRoot: ({ root, vector }) => void root.position.addInPlaceFromFloats(...vector),
    attach({ node, vector }) {
      const prop = new TransformNode("prop", node.getScene());
      prop.position.fromArray(vector);
      prop.parent = node;
      return prop;
    },
    attachToBone(act) {
      const { mesh, bone } = boneOf(act);
      return bone && new TransformNode("prop", mesh.getScene()).attachToBone(bone, mesh);
    },
    readBone(act) {
      const { mesh, bone } = boneOf(act);
      mesh.skeleton.prepare(true);
      mesh.computeWorldMatrix(true);
      return bone && [...bone.getAbsolutePosition(mesh).asArray(), ...bone.getLocalMatrix().m];
    },
    look(act) {
      const { mesh, bone } = boneOf(act);
      mesh.skeleton.prepare(true);
      mesh.computeWorldMatrix(true);
      if (bone)
        new BoneLookController(mesh, bone, Vector3.FromArray(act.vector).addInPlaceFromFloats(9, 9, 9)).update();
    },
    reach(act) {
      const { mesh, bone } = boneOf(act);
      mesh.skeleton.prepare(true);
      mesh.computeWorldMatrix(true);
      if (!bone?.getParent() || bone.children.length === 0) return;
      const controller = new BoneIKController(mesh, bone);
      controller.targetPosition.fromArray(act.vector).addInPlaceFromFloats(9, 9, 9);
      controller.poleTargetBone = null;
      controller.poleTargetPosition.set(-9, 9, 2);
      controller.update();
    },
    unlink(act) {
      const { mesh, bone } = boneOf(act);
      mesh.skeleton.prepare(true);
      bone?.linkTransformNode(null);
      bone?.setPosition(Vector3.FromArray(act.vector));
    },
    stepLocally: ({ node, vector }) => void node.locallyTranslate(Vector3.FromArray(vector)),
    pivot: ({ node, vector }) => void node.setPivotMatrix(Matrix.Translation(...vector)),
    reparent({ node, other }) {
      if (!isBelow(other, node)) node.parent = other;
    },
  },
};

const inThree = {
  startFrame: () => {},
  shown: (node) => [...node.matrixWorld.elements],
  isInView: (root, x) => {
    root.updateMatrixWorld();
    return skinnedInThree(root).some((mesh) => mesh.intersectsFrustum(allPast(x)));
  },
  renderer: (root, x) => {
    const [frustum, meshes] = [allPast(x), skinnedInThree(root)];
    return () => {
      root.updateMatrixWorld();
      for (let at = 0; at < meshes.length; at++)
        if (meshes[at].intersectsFrustum(frustum)) meshes[at].skeleton.update();
    };
  },
  box: (root) => {
    root.updateMatrixWorld();
    const { min, max } = skinnedInThree(root).reduce((box, mesh) => box.expandByObject(mesh), new THREE.Box3());
    return [min.toArray(), max.toArray()];
  },
  hits: (root, from, direction) => {
    const caster = new THREE.Raycaster(new THREE.Vector3(...from), new THREE.Vector3(...direction));
    return caster.intersectObjects(skinnedInThree(root)).length > 0;
  },
  acts: {
    shift: ({ node, vector }) => void node.position.add(new THREE.Vector3(...vector)),
    turn: ({ node, vector }) => void node.rotateY(vector[0]),
    useAngles: ({ node, vector }) => void (node.rotation.x += vector[0]),
    stretch: ({ node, vector }) => void (node.scale.y = 1 + vector[1] / 2),
    keep: ({ node, kept }) => void kept.push(node.position),
    useKept: ({ kept, vector }) => kept.flatMap((position) => position.add(new THREE.Vector3(...vector)).toArray()),
    readLocal: ({ node }) => [...node.position, ...node.quaternion, ...node.scale],
    readWorld: ({ node }) => node.getWorldPosition(new THREE.Vector3()).toArray(),
    moveRoot: ({ root, vector }) => void root.position.add(new THREE.Vector3(...vector)),
    setMatrix({ node, vector }) {
      node.matrixAutoUpdate = false;
      node.matrix.makeRotationX(vector[0]).setPosition(...vector);
      node.matrixWorldNeedsUpdate = true;
    },
    setWorld({ node, vector }) {
      node.matrixWorldAutoUpdate = false;
      node.matrixWorld.makeTranslation(...vector);
    },
    attach({ node, vector }) {
      const prop = new THREE.Object3D();
      prop.position.fromArray(vector);
      node.add(prop);
      return prop;
    },
    wearArmour({ root }) {
      const [{ geometry, skeleton, bindMatrix }] = skinnedInThree(root);
      const armour = new THREE.SkinnedMesh(geometry);
      root.add(armour);
      armour.bind(skeleton, bindMatrix);
    },
    reach({ root, node }) {
      const [mesh] = skinnedInThree(root);
      const { bones } = mesh.skeleton;
      const [effector, link] = [bones.indexOf(node), bones.indexOf(node.parent)];
      if (effector < 0 || link < 0 || effector === bones.length - 1) return;
      root.updateMatrixWorld();
      new CCDIKSolver(mesh, [{ target: bones.length - 1, effector, links: [{ index: link }] }]).update();
    },
    reparent({ node, other }) {
      if (!isBelow(other, node)) other.add(node);
    },
  },
};

export const meddlingIn = (engine) => (engine.name.startsWith("three") ? inThree : inBabylon);
