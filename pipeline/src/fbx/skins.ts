import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { FBXSkinData } from "@babylonjs/loaders/FBX/interpreter/skeleton.js";
import type { Skin } from "@gltf-transform/core";
import { addAccessor, type Conversion, isLimb, type Part } from "./parts.ts";
import { inMetres } from "./space.ts";

const INFLUENCES = 4;

export interface Binding {
  readonly skin: Skin;
  /** Takes the mesh to where it was when it was bound. */
  readonly meshWorld: Matrix;
  /** The joints and weights of each of these control points. */
  influences(points: readonly number[]): { joints: Uint16Array<ArrayBuffer>; weights: Float32Array<ArrayBuffer> };
}

function topOf(part: Part): Part {
  let top = part;
  while (top.parent) top = top.parent;
  return top;
}

function addSkin({ document }: Conversion, joints: readonly Part[], inverseBinds: readonly Matrix[]): Skin {
  const matrices = Float32Array.from(inverseBinds.flatMap((matrix) => [...matrix.m]));
  // glTF wants the last row exact, and inverting leaves it a rounding error away.
  for (let at = 0; at < matrices.length; at += 16) {
    matrices[at + 3] = matrices[at + 7] = matrices[at + 11] = 0;
    matrices[at + 15] = 1;
  }
  const skin = document.createSkin().setInverseBindMatrices(addAccessor(document, "MAT4", matrices));
  for (const { node } of joints) skin.addJoint(node);

  // glTF also wants a skin's joints under one node.
  const tops = new Set(joints.map((joint) => topOf(joint).node));
  if (tops.size > 1) {
    const armature = [...tops].map((top) => top.getParentNode()).find(Boolean) ?? document.createNode("Armature");
    for (const top of tops) armature.addChild(top);
    document.getRoot().getDefaultScene()?.addChild(armature);
  }
  return skin;
}

/** Undefined for a skin that has no bones. */
export function bindSkin(conversion: Conversion, data: FBXSkinData, mesh: Part): Binding | undefined {
  const { parts, space } = conversion;
  const read = (values: Float64Array) => inMetres(Matrix.FromArray(values), space);
  const clusters = data.bones.flatMap(({ index, isCluster, modelId, transformLinkMatrix, bindPoseMatrix }) => {
    const part = parts.get(modelId);
    if (!part || !isCluster) return [];
    const world = transformLinkMatrix ? read(transformLinkMatrix).multiply(space.axes) : part.world;
    const meshToBone = bindPoseMatrix ? read(bindPoseMatrix) : mesh.world.multiply(Matrix.Invert(world));
    return [{ index, part, world, meshToBone }];
  });
  const [first] = clusters;
  if (!first) return undefined;
  const meshWorld = first.meshToBone.multiply(first.world);
  const worldToMesh = Matrix.Invert(meshWorld);
  const skin = addSkin(
    conversion,
    clusters.map(({ part }) => part),
    clusters.map(({ meshToBone }) => worldToMesh.multiply(meshToBone)),
  );
  const slots = new Map(clusters.map(({ index }, slot) => [index, slot]));

  const influences = (points: readonly number[]) => {
    const joints = new Uint16Array(INFLUENCES * points.length);
    const weights = new Float32Array(joints.length);
    for (const [vertex, point] of points.entries()) {
      const shares = new Map<number, number>();
      for (const [at, bone] of (data.boneIndices[point] ?? []).entries()) {
        const [slot, weight = 0] = [slots.get(bone), data.boneWeights[point]?.[at]];
        if (slot !== undefined && weight > 0) shares.set(slot, (shares.get(slot) ?? 0) + weight);
      }
      if (shares.size === 0) shares.set(0, 1);
      const heaviest = [...shares].sort(([, a], [, b]) => b - a).slice(0, INFLUENCES);
      const total = heaviest.reduce((sum, [, weight]) => sum + weight, 0);
      for (const [at, [slot, weight]] of heaviest.entries()) {
        joints[INFLUENCES * vertex + at] = slot;
        weights[INFLUENCES * vertex + at] = weight / total;
      }
    }
    return { joints, weights };
  };
  return { skin, meshWorld, influences };
}

/** Only a skin makes a node a joint in glTF, so limbs that move no mesh get one, bound in line with their parents. */
export function skinBareLimbs(conversion: Conversion): void {
  const inverseBinds = new Map(
    conversion.document
      .getRoot()
      .listSkins()
      .flatMap((skin) => {
        const matrices = skin.getInverseBindMatrices()!;
        return skin.listJoints().map((node, at) => [node, Matrix.FromArray(matrices.getElement(at, []))] as const);
      }),
  );
  const bare: Part[] = [];
  for (const part of conversion.parts.values()) {
    if (inverseBinds.has(part.node)) continue;
    const above = part.parent && inverseBinds.get(part.parent.node);
    inverseBinds.set(part.node, (above ?? Matrix.Identity()).multiply(Matrix.Invert(part.local)));
    if (isLimb(part.model)) bare.push(part);
  }
  if (bare.length === 0) return;
  addSkin(
    conversion,
    bare,
    bare.map(({ node }) => inverseBinds.get(node)!),
  );
}
