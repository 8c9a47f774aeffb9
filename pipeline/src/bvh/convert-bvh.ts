import type { Node } from "@gltf-transform/core";
import { Matrix4 } from "three";
import { addAccessor, addChannel, type Converted, createDocument, writeGlb } from "../files/write-gltf.ts";
import { guessMetresPerUnit, jointPositions, restOfRoot } from "./placement.ts";
import { readTake } from "./read-take.ts";

/** A BVH file as a .glb in metres, with a skeleton in the zero pose and one clip. */
export async function convertBvh(bytes: Uint8Array, clipName: string): Promise<Converted> {
  const { joints, times, warnings } = readTake(bytes);
  const [unit, root] = [guessMetresPerUnit(joints), restOfRoot(joints)];
  const document = createDocument();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);

  // Only a skin makes a node a joint in glTF.
  const inverseBinds = jointPositions(joints, "zero").flatMap(
    (position) => new Matrix4().setPosition(position.add(root).multiplyScalar(-unit)).elements,
  );
  const skin = document.createSkin();
  skin.setInverseBindMatrices(addAccessor(document, "MAT4", Float32Array.from(inverseBinds)));
  const nodes: Node[] = [];
  for (const { name, parent, offset } of joints) {
    const node = document.createNode(name);
    node.setTranslation((parent < 0 ? root : offset).clone().multiplyScalar(unit).toArray());
    (nodes[parent] ?? scene).addChild(node);
    skin.addJoint(node);
    nodes.push(node);
  }

  if (joints.some(({ translations, rotations }) => translations ?? rotations)) {
    const [animation, input] = [document.createAnimation(clipName), addAccessor(document, "SCALAR", times)];
    for (const [index, { translations, rotations }] of joints.entries()) {
      const node = nodes[index]!;
      const metres = translations?.map((length) => length * unit);
      if (metres) addChannel(document, animation, input, { node, path: "translation", values: metres });
      if (rotations) addChannel(document, animation, input, { node, path: "rotation", values: rotations });
    }
  }
  return { glb: await writeGlb(document), warnings };
}
