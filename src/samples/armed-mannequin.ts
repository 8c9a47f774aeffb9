import { NodeIO } from "@gltf-transform/core";
import { Matrix4 } from "three";
import { SWORD_SOCKETS, swordParts } from "./body/sword.ts";
import { COMBAT_CLIPS } from "./clips/combat/index.ts";
import { tidy } from "./gltf/accessors.ts";
import { addAnimation } from "./gltf/animations.ts";
import { addPlainBody } from "./gltf/meshes.ts";
import { addSkeleton, addSkin, createDocument } from "./gltf/skeleton.ts";
import { Pose } from "./pose.ts";

/** The mannequin with a sword and the clips of a fight. It is a file of its own, so that the plain one stays small. */
export function buildArmedMannequin(): Promise<Uint8Array> {
  const { document, scene } = createDocument();
  const { joints, restMatrices } = addSkeleton(document);
  for (const [name, offset] of Object.entries(SWORD_SOCKETS)) {
    const socket = document.createNode(name).setTranslation([tidy(offset.x), tidy(offset.y), tidy(offset.z)]);
    joints.get("hand.R")?.addChild(socket);
    restMatrices.set(socket, new Pose().matrix("hand.R").multiply(new Matrix4().setPosition(offset)));
  }
  const skin = addSkin(document, restMatrices);
  const names = skin.listJoints().map((joint) => joint.getName());
  const body = addPlainBody(document, swordParts(), names);
  scene.addChild(document.createNode("Body").setMesh(body).setSkin(skin));
  for (const clip of COMBAT_CLIPS) addAnimation(document, clip, joints);
  return new NodeIO().writeBinary(document);
}
