import { Document, type Node, NodeIO } from "@gltf-transform/core";
import { CLIPS } from "./clips/index.ts";
import { addFloats, tidy } from "./gltf/accessors.ts";
import { addAnimation } from "./gltf/animations.ts";
import { addMeshes } from "./gltf/meshes.ts";
import { Pose } from "./pose.ts";
import { JOINTS, type JointName } from "./skeleton.ts";

function addJoints(document: Document, rest: Pose): Map<JointName, Node> {
  const nodes = new Map<JointName, Node>();
  for (const { name, parent } of JOINTS) {
    const [offset, { x, y, z, w }] = [rest.translation(name), rest.rotation(name)];
    const node = document
      .createNode(name)
      .setTranslation([tidy(offset.x), tidy(offset.y), tidy(offset.z)])
      .setRotation([tidy(x), tidy(y), tidy(z), tidy(w)]);
    (parent ? nodes.get(parent) : document.getRoot().getDefaultScene())?.addChild(node);
    nodes.set(name, node);
  }
  return nodes;
}

/** The mannequin and its clips as a .glb. Every call gives the same bytes. */
export function buildMannequin(): Promise<Uint8Array> {
  const document = new Document();
  const scene = document.createScene("Mannequin");
  document.getRoot().setDefaultScene(scene).getAsset().generator = "AnimGraph";

  const rest = new Pose();
  const joints = addJoints(document, rest);
  const inverseBinds = JOINTS.flatMap(({ name }) => rest.matrix(name).invert().toArray());
  const skin = document.createSkin("Mannequin").setInverseBindMatrices(addFloats(document, "MAT4", inverseBinds));
  for (const node of joints.values()) skin.addJoint(node);

  const meshes = addMeshes(document);
  const face = document.createNode("Face").setMesh(meshes.face).setSkin(skin);
  scene.addChild(document.createNode("Body").setMesh(meshes.body).setSkin(skin)).addChild(face);

  for (const clip of CLIPS) addAnimation(document, clip, joints, face);
  return new NodeIO().writeBinary(document);
}
