import { readFileSync } from "node:fs";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import { ReadBvh } from "@babylonjs/loaders/BVH/bvhLoader.js";
import { expect, test } from "vitest";
import { expectValidGltf, playGlb } from "../fbx/testing/three-fbx.ts";
import { convertBvh } from "./convert-bvh.ts";

function worldAt(bone, frame) {
  if (!bone) return Matrix.Identity();
  const key = (property) => bone.animations.find((each) => each.targetProperty === property)?.getKeys()[frame].value;
  const local = Matrix.Identity();
  key("rotationQuaternion")?.toRotationMatrix(local);
  return local.setTranslation(key("position") ?? bone.position).multiply(worldAt(bone.getParent(), frame));
}

test.each(["A10_LieToCrouch", "A1_Stand", "A7_Crouch", "B25_CrouchToWalk"])(
  "Male1_%s.bvh plays as Babylon.js reads it, in metres",
  async (name) => {
    const bytes = readFileSync(`../shared/samples/mocap/get-up/Male1_${name}.bvh`);
    const { glb, warnings } = await convertBvh(bytes, name);
    await expectValidGltf(glb);
    expect(warnings).toEqual([]);
    const { bones } = ReadBvh(String(bytes), new Scene(new NullEngine()), null, { loopMode: 1 });
    const at = await playGlb(glb);
    const errors = [0, 60, 120, 179].flatMap((frame) => {
      const ours = at(frame * 0.0333333).modelMatrices();
      const theirs = bones.map((bone) => worldAt(bone, frame).getTranslation().scale(0.01));
      return theirs.map((position, joint) => Vector3.Distance(position, Vector3.FromArray(ours, 16 * joint + 12)));
    });
    expect(Math.max(...errors)).toBeLessThan(1e-5);
  },
);
