import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { bindModel } from "@animgraph/runtime/three";
import { VRMUtils } from "@pixiv/three-vrm";
import { Object3D, Quaternion, Vector3 } from "three";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { engines } from "../binding/testing/engines.ts";
import { millimetresApart, step } from "../binding/testing/vertices.ts";
import { documentOf } from "../testing/graphs.ts";
import { buildAvatar } from "./testing/avatars.ts";
import { fitted, loadAvatar, optimize } from "./testing/load-avatar.ts";

const three = engines[5];
const ramp = [
  { time: 0, value: 0 },
  { time: 1, value: 1 },
];

describe.each(["0", "1"])("VRM %s", async (version) => {
  const bytes = await buildAvatar(version);
  const walking = await fitted(bytes);

  async function bind(graph = walking, prepare = optimize) {
    const { gltf, vrm } = await loadAvatar(bytes);
    prepare(vrm);
    const instance = graph.createInstance();
    const binding = bindModel(instance, gltf);
    const frame = (seconds) => {
      step(instance, binding, seconds);
      vrm.update(seconds);
    };
    const morph = (name) => {
      const { morphTargetInfluences, morphTargetDictionary } = vrm.scene.getObjectByName("Face").children[0];
      return morphTargetInfluences[morphTargetDictionary[name]];
    };
    return { gltf, vrm, instance, binding, frame, morph };
  }

  test("after three-vrm's own preparations, it faces +Z and walks that way at the clip's speed", async () => {
    const { binding, frame } = await bind();
    for (let count = 0; count < 30; count++) frame(1 / 30);
    expect(binding.root.position.toArray()).toEqual([0, 0, 1.4].map((metres) => expect.closeTo(metres, 1)));
    expect(three.position(binding.joint("thigh.L"))[0]).toBeGreaterThan(0.05);
  });

  test("pose and springs are those of three-vrm on a model whose every node is written", async () => {
    const ours = await bind(walking, (vrm) => VRMUtils.combineSkeletons(vrm.scene));
    const { vrm } = await loadAvatar(bytes);
    vrm.humanoid.autoUpdateHumanBones = false;
    const instance = walking.createInstance();
    const joints = walking.rig.joints.map(({ name }) => vrm.scene.getObjectByProperty("name", name.replace(".", "")));
    // three-vrm measures a bone to where its child was before the parent swung. A bound joint is never out of date.
    for (const spring of vrm.springBoneManager.joints) {
      const update = spring.update.bind(spring);
      spring.update = (seconds) => {
        spring.child?.updateWorldMatrix(false, false, true);
        update(seconds);
      };
    }
    const holder = new Object3D().add(vrm.scene);
    vrm.scene.quaternion.fromArray(walking.correction.rotation);
    ours.binding.root.position.x = holder.position.x = 5;
    for (let count = 0; count < 20; count++) {
      ours.frame(1 / 30);
      instance.update(1 / 30);
      holder.position.copy(ours.binding.root.position);
      const pose = instance.localPose();
      for (const [index, joint] of joints.entries()) {
        joint.position.fromArray(pose, 10 * index);
        joint.quaternion.fromArray(pose, 10 * index + 3);
        joint.updateMatrix();
      }
      holder.updateMatrixWorld(true);
      if (count === 0) vrm.springBoneManager.reset();
      vrm.update(1 / 30);
    }
    const [{ bone }] = ours.vrm.springBoneManager.joints;
    const rest = walking.rig.joints.find(({ name }) => name === bone.userData.name).bind.r;
    expect(bone.quaternion.angleTo(new Quaternion(...rest))).toBeGreaterThan(0.05);
    expect(millimetresApart(three.drawnVertices(ours.binding.root), three.drawnVertices(vrm.scene))).toBeLessThan(0.5);
  });

  test.each([
    ["10 m away", (root) => (root.position.x = 10)],
    ["facing back", (root) => (root.rotation.y = Math.PI)],
  ])("after a respawn %s, the springs swing no further than they do on the way", async (_, respawn) => {
    const { vrm, binding, frame } = await bind();
    const [{ bone }] = vrm.springBoneManager.joints;
    const rest = new Quaternion(...walking.rig.joints.find(({ name }) => name === bone.userData.name).bind.r);
    const widestSwing = () =>
      Math.max(...Array.from({ length: 40 }, () => (frame(1 / 60), bone.quaternion.angleTo(rest))));
    const walked = Math.max(widestSwing(), widestSwing());
    respawn(binding.root);
    expect(widestSwing()).toBeLessThan(1.1 * walked);
  });

  test("a step of no length leaves the springs where they were", async () => {
    const { binding, frame } = await bind();
    for (let count = 0; count < 10; count++) frame(1 / 30);
    const before = three.drawnVertices(binding.root);
    frame(0);
    expect(millimetresApart(three.drawnVertices(binding.root), before)).toBeLessThan(0.01);
  });

  test("the eyes follow a target from where the head is now, and keep an angle that is set once", async () => {
    const { vrm, binding, frame } = await bind();
    const eyeDegrees = () => (binding.joint("eye.L").rotation.y * 180) / Math.PI;
    vrm.lookAt.target = binding.joint("head").add(new Object3D()).children.at(-1);
    // One metre ahead of the eyes and one to their left, which is 45°.
    const ahead = version === "0" ? -1 : 1;
    vrm.lookAt.target.position.copy(vrm.lookAt.offsetFromHeadBone).add(new Vector3(ahead, 0, ahead));
    frame(0.25);
    expect(eyeDegrees()).toBeCloseTo(22.5, 1);
    vrm.lookAt.target = null;
    vrm.lookAt.yaw = -20;
    frame(0.1);
    frame(0.1);
    expect(eyeDegrees()).toBeCloseTo(-10, 1);
  });

  test("a curve drives the expression with its name, until a swap takes the curve away", async () => {
    const smiling = await fitted(bytes, { clips: { Walk: { curves: { happy: ramp, trail: ramp } } } });
    const { vrm, instance, frame, morph } = await bind(smiling);
    vrm.expressionManager.setValue("blink", 0.75);
    frame(0.25);
    expect([morph("happy"), morph("blink")]).toEqual([expect.closeTo(0.25, 5), 0.75]);
    instance.swap(walking);
    frame(0.25);
    expect([morph("happy"), morph("blink")]).toEqual([0, 0.75]);
  });

  const rig = await readGltf(bytes);
  const driving = (name) => {
    const out = { type: "morph-target", attributes: { morphTarget: name }, inputs: { morphWeight: "p.weight" } };
    return compile(documentOf({ out }, { parameters: { weight: 0.5 } }), rig);
  };

  test.each([
    ["smile", 0.75],
    ["browUp", 0.5],
  ])("the graph's weight for %s adds to what expressions give it", async (name, weight) => {
    const { vrm, frame, morph } = await bind(driving(name), () => {});
    vrm.expressionManager.setValue("happy", 0.25);
    for (let count = 0; count < 3; count++) frame(0.1);
    expect(morph(name)).toBeCloseTo(weight, 5);
  });

  test.each([
    ["blink", [0, 0, 0.5], []],
    ["smile", [0, 0, 0], [[expect.stringMatching(/"smile".*combineMorphs.*curve/)]]],
  ])("after combineMorphs, the graph's %s moves only the morph of that name", async (name, weights, warnings) => {
    const { gltf, vrm } = await loadAvatar(bytes);
    optimize(vrm);
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    bindModel(driving(name).createInstance(), gltf).applyPose();
    vrm.update(0.1);
    const [{ morphTargetInfluences, morphTargetDictionary }] = vrm.scene.getObjectByName("Face").children;
    expect(["aa", "happy", "blink"].map((each) => morphTargetInfluences[morphTargetDictionary[each]])).toEqual(weights);
    expect(warn.mock.calls).toEqual(warnings);
  });

  test("disposing gives the avatar back to three-vrm, and binding again keeps the game's heading", async () => {
    const { gltf, vrm, instance, binding } = await bind();
    binding.root.rotation.y = Math.PI;
    binding.dispose();
    vrm.humanoid.getNormalizedBoneNode("head").rotation.y = 1;
    vrm.update(0.1);
    expect(vrm.humanoid.getRawBoneNode("head").rotation.y).toBeCloseTo(1, 5);
    expect(bindModel(instance, gltf).root.rotation.y).toBe(Math.PI);
  });
});
