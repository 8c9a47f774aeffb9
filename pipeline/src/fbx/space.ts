import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FBXSceneData } from "@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js";
import type { vec3, vec4 } from "@gltf-transform/core";

/** Takes a file's axes and unit to glTF's. Lengths are converted one by one, so no joint needs a scale of 0.01. */
export interface Space {
  readonly axes: Matrix;
  readonly metresPerUnit: number;
}

export interface Trs {
  readonly translation: vec3;
  readonly rotation: vec4;
  readonly scale: vec3;
}

export function spaceOf(fbx: FBXSceneData): Space {
  const values = Array<number>(16).fill(0).fill(1, 15);
  values[4 * fbx.coordAxis] = Math.sign(fbx.coordAxisSign);
  values[4 * fbx.upAxis + 1] = Math.sign(fbx.upAxisSign);
  values[4 * fbx.frontAxis + 2] = Math.sign(fbx.frontAxisSign);
  const axes = Matrix.FromArray(values);
  return {
    axes: Math.abs(axes.determinant()) === 1 ? axes : Matrix.Identity(),
    metresPerUnit: (fbx.unitScaleFactor > 0 ? fbx.unitScaleFactor : 1) / 100,
  };
}

export function inMetres(matrix: Matrix, { metresPerUnit }: Space): Matrix {
  return matrix.clone().setTranslation(matrix.getTranslation().scale(metresPerUnit));
}

export function toTrs(matrix: Matrix): Trs {
  const [scale, rotation, translation] = [new Vector3(), new Quaternion(), new Vector3()];
  matrix.decompose(scale, rotation, translation);
  return { translation: translation.asArray(), rotation: rotation.normalize().asArray(), scale: scale.asArray() };
}
