// Generated bipeds, named as each convention names them.
import { Document, NodeIO } from "@gltf-transform/core";
import { readGltf } from "@animgraph/runtime/gltf";
import { Quaternion, Vector3 } from "three";

/** `*` stands for the side. Each limb is listed from its top joint down. */
export const conventions = {
  mixamo: {
    sides: ["Left", "Right"],
    prefix: "mixamorig:",
    trunk: "Hips Spine Spine1 Spine2",
    neck: "Neck Head HeadTop_End",
    arm: "*Shoulder *Arm *ForeArm *Hand",
    leg: "*UpLeg *Leg *Foot *ToeBase *Toe_End",
    thumb: "*HandThumb1 *HandThumb2 *HandThumb3 *HandThumb4",
    index: "*HandIndex1 *HandIndex2 *HandIndex3 *HandIndex4",
  },
  rigify: {
    sides: ["L", "R"],
    prefix: "DEF-",
    trunk: "spine spine.001 spine.002 spine.003",
    neck: "spine.004 spine.005 spine.006",
    arm: "shoulder.* upper_arm.* forearm.* hand.*",
    leg: "thigh.* shin.* foot.* toe.*",
    thumb: "thumb.01.* thumb.02.* thumb.03.*",
    index: "palm.01.* f_index.01.* f_index.02.* f_index.03.*",
  },
  unreal: {
    sides: ["l", "r"],
    root: "root",
    trunk: "pelvis spine_01 spine_02 spine_03 spine_04 spine_05",
    neck: "neck_01 neck_02 head",
    arm: "clavicle_* upperarm_* lowerarm_* hand_*",
    leg: "thigh_* calf_* foot_* ball_*",
    thumb: "thumb_01_* thumb_02_* thumb_03_*",
    index: "index_metacarpal_* index_01_* index_02_* index_03_*",
    extra: { ik_foot_l: "root", ik_hand_r: "root", upperarm_twist_01_l: "upperarm_l", calf_twist_01_r: "calf_r" },
  },
  vroid: {
    sides: ["L", "R"],
    prefix: "J_Bip_",
    trunk: "C_Hips C_Spine C_Chest C_UpperChest",
    neck: "C_Neck C_Head",
    arm: "*_Shoulder *_UpperArm *_LowerArm *_Hand",
    leg: "*_UpperLeg *_LowerLeg *_Foot *_ToeBase",
    thumb: "*_Thumb1 *_Thumb2 *_Thumb3",
    index: "*_Index1 *_Index2 *_Index3",
  },
  biped: {
    sides: ["L", "R"],
    prefix: "Bip01 ",
    trunk: "Pelvis Spine Spine1",
    neck: "Neck Head HeadNub",
    arm: "*~Clavicle *~UpperArm *~Forearm *~Hand",
    leg: "*~Thigh *~Calf *~Foot *~Toe0 *~Toe0Nub",
    thumb: "*~Finger0 *~Finger01 *~Finger02 *~Finger0Nub",
    index: "*~Finger1 *~Finger11 *~Finger12 *~Finger1Nub",
  },
};

/** Each joint's name, parent and place in model space, for a body whose hips are `size` metres high. */
function jointsOf({ sides, prefix = "", root, extra = {}, ...chains }, size) {
  const joints = root ? [{ name: root, parent: undefined, at: new Vector3() }] : [];
  const add = (names, parent, place, side = "") => {
    for (const [index, each] of names.split(" ").entries()) {
      const name = prefix + each.replace("*", side).replace("~", " ");
      joints.push({
        name,
        parent: index === 0 ? parent : joints.at(-1).name,
        at: new Vector3(...place(index)).multiplyScalar(size),
      });
    }
    return joints.at(-1).name;
  };
  const steps = chains.trunk.split(" ").length - 1;
  const chest = add(chains.trunk, root, (index) => [0, 1 + (0.35 * index) / steps, 0]);
  const hips = joints[root ? 1 : 0].name;
  add(chains.neck, chest, (index) => [0, 1.5 + 0.08 * index, 0]);
  for (const [side, x] of [
    [sides[0], 1],
    [sides[1], -1],
  ]) {
    const hand = add(chains.arm, chest, (index) => [x * [0.05, 0.18, 0.45, 0.7][index], 1.43, 0], side);
    add(chains.thumb, hand, (index) => [x * (0.72 + 0.02 * index), 1.43, 0.03 + 0.02 * index], side);
    add(chains.index, hand, (index) => [x * (0.78 + 0.03 * index), 1.43, 0.01], side);
    add(chains.leg, hips, (index) => [x * 0.1, [1, 0.55, 0.1, 0, 0][index], [0, 0, 0, 0.12, 0.2][index]], side);
  }
  for (const [name, parent] of Object.entries(extra)) {
    joints.push({ name, parent, at: joints.find((joint) => joint.name === parent).at });
  }
  return { joints, hips };
}

export const about = (axis, degrees) =>
  new Quaternion().setFromAxisAngle(new Vector3(...axis), (degrees * Math.PI) / 180);

/** As Blender exports a Mixamo download. */
export const MIXAMO_ARMATURE = { turn: about([1, 0, 0], 90), scale: 0.01 };

/**
 * A `.glb` file. Each clip is `{ name, travel, turns, seconds }`: how far the hips go, and how joints turn, in model
 * space. `whole` turns and scales the finished body, as a file with other axes or units has it.
 */
export function bipedFile(
  convention,
  { size = 1, armature = {}, whole = {}, mesh = true, clips = [], rename = (name) => name } = {},
) {
  const { turn = new Quaternion(), scale = 1 } = armature;
  const { joints, hips } = jointsOf(convention, size);
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const floats = (type, values) => accessor(type, Float32Array.from(values));
  const top = document.createNode(rename("Armature"));
  top.setRotation((whole.turn ?? new Quaternion()).clone().multiply(turn).toArray());
  top.setScale([0, 0, 0].fill(scale * (whole.scale ?? 1)));
  const scene = document.createScene().addChild(top);
  const unturn = turn.clone().invert();

  const nodes = new Map();
  const translation = ({ parent, at }) => {
    const offset = at.clone().sub(joints.find(({ name }) => name === parent)?.at ?? new Vector3());
    return (parent ? offset : offset.applyQuaternion(unturn)).divideScalar(scale).toArray();
  };
  const skin = document.createSkin();
  for (const joint of joints) {
    const node = document.createNode(rename(joint.name)).setTranslation(translation(joint));
    if (!joint.parent) node.setRotation(unturn.toArray());
    (nodes.get(joint.parent) ?? top).addChild(node);
    nodes.set(joint.name, node);
    skin.addJoint(node);
  }
  if (mesh) {
    const triangle = document
      .createPrimitive()
      .setAttribute("POSITION", floats("VEC3", [0, 0, 0, 10, 0, 0, 0, 10, 0]))
      .setAttribute("JOINTS_0", accessor("VEC4", new Uint8Array(12)))
      .setAttribute("WEIGHTS_0", floats("VEC4", [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]));
    scene.addChild(document.createNode("Skin").setMesh(document.createMesh().addPrimitive(triangle)).setSkin(skin));
  }

  for (const { name = "mixamo.com", travel = [0, 0, 0], turns = {}, seconds = 1 } of clips) {
    const animation = document.createAnimation(name);
    const key = (joint, path, type, values) => {
      const sampler = document
        .createAnimationSampler()
        .setInput(floats("SCALAR", [0, seconds]))
        .setOutput(floats(type, values));
      const channel = document.createAnimationChannel().setTargetNode(nodes.get(joint)).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    };
    const start = joints.find((joint) => joint.name === hips);
    const end = { ...start, at: start.at.clone().add(new Vector3(...travel)) };
    key(hips, "translation", "VEC3", [...translation(start), ...translation(end)]);
    for (const [joint, by] of Object.entries(turns)) key(joint, "rotation", "VEC4", [0, 0, 0, 1, ...by.toArray()]);
  }
  return new NodeIO().writeBinary(document);
}

export async function bipedRig(convention, options) {
  return readGltf(await bipedFile(convention, options));
}

/** A file as Mixamo gives it, with the namespace that it numbers for some characters. */
export function mixamoFile({ prefix = "mixamorig:", extra, ...options } = {}) {
  return bipedFile({ ...conventions.mixamo, prefix, extra }, { armature: MIXAMO_ARMATURE, ...options });
}
