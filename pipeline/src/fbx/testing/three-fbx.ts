// three.js reads FBX with code of its own, so it is what conversions are held against.
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { validateBytes } from "gltf-validator";
import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, onTestFinished, vi } from "vitest";

/** The validator's severities run from 0, an error, to 3, a hint. */
const WARNING = 1;

export function loadFbxInThree(bytes) {
  // It sizes cameras by the window.
  vi.stubGlobal("window", { innerWidth: 1, innerHeight: 1 });
  // It starts to load each texture as an image.
  vi.stubGlobal("document", { createElementNS: () => new EventTarget() });
  onTestFinished(() => vi.unstubAllGlobals());
  const root = new FBXLoader().parse(new Uint8Array(bytes).buffer, "");
  root.updateMatrixWorld(true);
  return root;
}

export async function loadGlbInThree(glb) {
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, "");
  scene.updateMatrixWorld(true);
  return scene;
}

export async function expectValidGltf(glb) {
  const { issues } = await validateBytes(glb);
  expect(issues.messages.filter(({ severity }) => severity <= WARNING)).toEqual([]);
}

/** Each triangle corner of a scene's meshes, skinned and in world space. */
export function corners(root, metresPerUnit = 1) {
  const points = [];
  root.updateMatrixWorld(true);
  root.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { index, attributes } = mesh.geometry;
    for (const vertex of index?.array ?? Array(attributes.position.count).keys()) {
      points.push(mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())).multiplyScalar(metresPerUnit));
    }
  });
  return points;
}

/** Plays a .glb's first clip in the runtime. The result gives the model matrices at a time. */
export async function playGlb(glb) {
  const rig = await readGltf(glb);
  const nodes = {
    motion: { type: "motion", attributes: { clips: [{ clip: "played" }], loop: false } },
    output: { type: "final-output", inputs: { pose: "motion.pose" } },
  };
  const root = { type: "blend-tree", nodes };
  const graph = compile({ format: "animgraph", version: 1, clips: { played: { animation: 0 } }, root }, rig);
  return (time) => {
    const instance = graph.createInstance();
    instance.update(time);
    return instance;
  };
}

/** The worst differences between the joints of a conversion and those that three.js reads from the FBX file. */
export async function compareClip(fbx, glb, times, metresPerUnit) {
  const [root, at] = [loadFbxInThree(fbx), await playGlb(glb)];
  const theirs = new Map();
  root.traverse((node) => theirs.set(node.userData.originalName, node));
  const mixer = new AnimationMixer(root);
  const clip = root.animations.find(({ tracks }) => tracks.length > 0);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  const start = Math.min(...clip.tracks.map((track) => track.times[0]));
  const worst = { millimetres: 0, degrees: 0 };
  for (const time of times) {
    action.paused = false;
    action.time = start + time;
    mixer.update(0);
    root.updateMatrixWorld(true);
    const instance = at(time);
    for (const [joint, { name }] of instance.graph.rig.joints.entries()) {
      const node = theirs.get(name);
      const [position, rotation] = [new Vector3(), new Quaternion()];
      node.matrixWorld
        .clone()
        .fromArray(instance.modelMatrices(), 16 * joint)
        .decompose(position, rotation, new Vector3());
      const expected = node.getWorldPosition(new Vector3()).multiplyScalar(metresPerUnit);
      worst.millimetres = Math.max(worst.millimetres, 1000 * position.distanceTo(expected));
      const angle = rotation.normalize().angleTo(node.getWorldQuaternion(new Quaternion()).normalize());
      worst.degrees = Math.max(worst.degrees, (angle * 180) / Math.PI);
    }
  }
  return worst;
}

/** The corners of a .glb's triangles as three.js draws them, at rest or at a time of a clip. */
export async function cornersAt(glb, clip?, time?) {
  const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, "");
  if (clip !== undefined) {
    const mixer = new AnimationMixer(scene);
    const action = mixer.clipAction(animations.find(({ name }) => name === clip)).setLoop(LoopOnce, 1);
    action.clampWhenFinished = true;
    action.play();
    mixer.update(time);
  }
  return corners(scene);
}
