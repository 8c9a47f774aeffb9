import { readFileSync } from "node:fs";
import { NodeIO, VertexLayout } from "@gltf-transform/core";
import { copyToDocument, unpartition } from "@gltf-transform/functions";
import { Matrix4 } from "three";

const LIMBS = {
  Shoulder: "clavicle",
  UpperArm: "upperArm",
  LowerArm: "forearm",
  Hand: "hand",
  UpperLeg: "thigh",
  LowerLeg: "shin",
  Foot: "foot",
  Toes: "toe",
  Eye: "eye",
};
const HUMAN_BONES = [
  ...["hips", "spine", "chest", "upperChest", "neck", "head"].map((name) => [name, name]),
  ...Object.entries(LIMBS).flatMap(([bone, joint]) => [
    [`left${bone}`, `${joint}.L`],
    [`right${bone}`, `${joint}.R`],
  ]),
];
/** Each expression's name in VRM 1.0 and in 0.x, and its morph. They are not in the morphs' order. */
const EXPRESSIONS = [
  ["aa", "a", 2],
  ["happy", "joy", 0],
  ["blink", "blink", 1],
];

/** The mannequin with a tail has no morphs of its own. */
async function addFace(document, plain) {
  const face = plain
    .getRoot()
    .listMeshes()
    .find((mesh) => mesh.getName() === "Face");
  const root = document.getRoot();
  const mesh = copyToDocument(document, plain, [face]).get(face);
  root.listScenes()[0].addChild(document.createNode("Face").setMesh(mesh).setSkin(root.listSkins()[0]));
  await document.transform(unpartition());
}

function addEyes(document) {
  const [skin] = document.getRoot().listSkins();
  const head = skin.listJoints().find((joint) => joint.getName() === "head");
  const inverses = skin.getInverseBindMatrices();
  for (const [name, x] of Object.entries({ "eye.L": 0.03, "eye.R": -0.03 })) {
    const eye = document.createNode(name).setTranslation([x, 0.1, 0.08]);
    head.addChild(eye);
    skin.addJoint(eye);
    inverses.setArray(
      Float32Array.of(...inverses.getArray(), ...new Matrix4().fromArray(eye.getWorldMatrix()).invert().elements),
    );
  }
}

/** VRM 0.x faces -Z. */
function turnAround(root) {
  const turned = ([x, y, z, ...rest]) => [-x, y, -z, ...rest];
  for (const node of root.listNodes()) {
    node.setTranslation(turned(node.getTranslation())).setRotation(turned(node.getRotation()));
  }
  const primitives = root.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  const vectors = primitives
    .flatMap((primitive) => [primitive, ...primitive.listTargets()])
    .flatMap((each) => [each.getAttribute("POSITION"), each.getAttribute("NORMAL")]);
  for (const each of new Set(vectors)) each.setArray(each.getArray().map((part, at) => (at % 3 === 1 ? part : -part)));
  const inverses = root.listSkins()[0].getInverseBindMatrices();
  const signs = turned([1, 1, 1, 1]);
  inverses.setArray(inverses.getArray().map((part, at) => part * signs[at % 4] * signs[(at >> 2) % 4]));
}

function extensionsOf(version, { nodes }) {
  const indexOf = (name) => nodes.findIndex((node) => node.name === name);
  const tail = nodes.flatMap(({ name }, index) => (name.startsWith("tail") ? index : []));
  const face = indexOf("Face");
  if (version === "0") {
    const range = { xRange: 90, yRange: 45 };
    const sides = ["HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp"];
    const spring = { stiffiness: 1, gravityPower: 0.3, gravityDir: { x: 0, y: -1, z: 0 }, dragForce: 0.4 };
    const blendShapeGroups = EXPRESSIONS.map(([name, presetName, index]) => ({
      name,
      presetName,
      binds: [{ mesh: nodes[face].mesh, index, weight: 100 }],
    }));
    const VRM = {
      meta: { title: "Mannequin" },
      humanoid: { humanBones: HUMAN_BONES.map(([bone, joint]) => ({ bone, node: indexOf(joint) })) },
      firstPerson: { lookAtTypeName: "Bone", ...Object.fromEntries(sides.map((side) => [`lookAt${side}`, range])) },
      blendShapeMaster: { blendShapeGroups },
      secondaryAnimation: { boneGroups: [{ ...spring, center: -1, bones: [tail[0]] }], colliderGroups: [] },
    };
    return { VRM };
  }
  const range = { inputMaxValue: 90, outputScale: 45 };
  const sides = ["HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp"];
  const preset = EXPRESSIONS.map(([name, , index]) => [name, { morphTargetBinds: [{ node: face, index, weight: 1 }] }]);
  return {
    VRMC_vrm: {
      specVersion: "1.0",
      meta: { name: "Mannequin", authors: ["AnimGraph"], licenseUrl: "https://vrm.dev/licenses/1.0/" },
      humanoid: {
        humanBones: Object.fromEntries(HUMAN_BONES.map(([bone, joint]) => [bone, { node: indexOf(joint) }])),
      },
      lookAt: { type: "bone", ...Object.fromEntries(sides.map((side) => [`rangeMap${side}`, range])) },
      expressions: { preset: Object.fromEntries(preset) },
    },
    VRMC_springBone: {
      specVersion: "1.0",
      colliders: [{ node: indexOf("thigh.L"), shape: { sphere: { offset: [0, -0.2, -0.2], radius: 0.25 } } }],
      colliderGroups: [{ colliders: [0] }],
      springs: [
        {
          center: indexOf("root"),
          colliderGroups: [0],
          joints: tail.map((node) => ({ node, stiffness: 1, gravityPower: 0.3, dragForce: 0.4 })),
        },
      ],
    },
  };
}

/** A .glb with its JSON changed. */
export function editGlb(glb, edit) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.toString("utf8", 20, end));
  edit(json);
  const text = Buffer.from(JSON.stringify(json));
  const padding = Buffer.alloc(-text.length & 3, " ");
  const edited = Buffer.concat([bytes.subarray(0, 20), text, padding, bytes.subarray(end)]);
  edited.writeUInt32LE(edited.length, 8);
  edited.writeUInt32LE(text.length + padding.length, 12);
  return edited;
}

/**
 * The mannequin as a VRM avatar of version "0" or "1", with a tail on springs, three expressions, and eyes that turn
 * by half of the angle to their target.
 */
export async function buildAvatar(version) {
  const io = new NodeIO().setVertexLayout(VertexLayout.SEPARATE);
  const document = await io.readBinary(readFileSync("public/samples/mannequin-tailed.glb"));
  for (const animation of document.getRoot().listAnimations()) animation.dispose();
  await addFace(document, await io.readBinary(readFileSync("public/samples/mannequin.glb")));
  addEyes(document);
  if (version === "0") turnAround(document.getRoot());
  return editGlb(await io.writeBinary(document), (json) => {
    json.extensions = extensionsOf(version, json);
    json.extensionsUsed = Object.keys(json.extensions);
  });
}
