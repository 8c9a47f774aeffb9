import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { FBXSkinData } from "@babylonjs/loaders/FBX/interpreter/skeleton.js";
import type { Node, Skin } from "@gltf-transform/core";
import { addAccessor } from "../files/write-gltf.ts";
import { type Conversion, isLimb, type Part } from "./parts.ts";
import { inMetres } from "./space.ts";

const INFLUENCES = 4;

export interface Binding {
  readonly skin: Skin;
  /** Takes the mesh to where it was when it was bound. */
  readonly meshWorld: Matrix;
  readonly joints: Uint16Array<ArrayBuffer>;
  readonly weights: Float32Array<ArrayBuffer>;
}

interface Joint {
  readonly part: Part;
  readonly node: Node;
  readonly inverseBind: Matrix;
}

function topOf(part: Part): Part {
  let top = part;
  while (top.parent) top = top.parent;
  return top;
}

const worldOf = ({ scaled }: Part) => Matrix.FromArray(scaled.getWorldMatrix());

function addSkin({ document }: Conversion, joints: readonly Joint[]): Skin {
  const matrices = Float32Array.from(joints.flatMap(({ inverseBind }) => [...inverseBind.m]));
  // glTF wants the last row exact, and inverting leaves it a rounding error away.
  for (let at = 0; at < matrices.length; at += 16) {
    matrices[at + 3] = matrices[at + 7] = matrices[at + 11] = 0;
    matrices[at + 15] = 1;
  }
  const skin = document.createSkin().setInverseBindMatrices(addAccessor(document, "MAT4", matrices));
  for (const { node } of joints) skin.addJoint(node);

  // glTF also wants a skin's joints under one node.
  const tops = new Set(joints.map(({ part }) => topOf(part).node));
  if (tops.size > 1) {
    const armature = [...tops].map((top) => top.getParentNode()).find(Boolean) ?? document.createNode("Armature");
    for (const top of tops) armature.addChild(top);
    document.getRoot().getDefaultScene()?.addChild(armature);
  }
  return skin;
}

/** Binds these control points. Undefined for a skin that has no bones. */
export function bindSkin(
  conversion: Conversion,
  data: FBXSkinData,
  mesh: Part,
  points: readonly number[],
): Binding | undefined {
  const { parts, space } = conversion;
  const read = (values: Float64Array) => inMetres(Matrix.FromArray(values), space);
  const clusters = data.bones.flatMap(({ index, isCluster, modelId, transformLinkMatrix, bindPoseMatrix }) => {
    const part = parts.get(modelId);
    if (!part || !isCluster) return [];
    const world = transformLinkMatrix ? read(transformLinkMatrix).multiply(space.axes) : worldOf(part);
    const meshToBone = bindPoseMatrix ? read(bindPoseMatrix) : worldOf(mesh).multiply(Matrix.Invert(world));
    return [{ index, part, world, meshToBone }];
  });
  const [first] = clusters;
  if (!first) return undefined;
  const meshWorld = first.meshToBone.multiply(first.world);
  const worldToMesh = Matrix.Invert(meshWorld);
  const slots = new Map(clusters.map(({ index }, slot) => [index, slot]));
  const bound = clusters.map(({ part, meshToBone }) => ({
    part,
    node: part.scaled,
    inverseBind: worldToMesh.multiply(meshToBone),
  }));

  const joints = new Uint16Array(INFLUENCES * points.length);
  const weights = new Float32Array(joints.length);
  let ownSlot = clusters.findIndex(({ part }) => part === mesh);
  for (const [vertex, point] of points.entries()) {
    const shares = new Map<number, number>();
    for (const [at, bone] of (data.boneIndices[point] ?? []).entries()) {
      const [slot, weight = 0] = [slots.get(bone), data.boneWeights[point]?.[at]];
      if (slot !== undefined && weight > 0) shares.set(slot, (shares.get(slot) ?? 0) + weight);
    }
    // A vertex with no weights stays with the mesh's own node, which glTF allows only if that is a joint.
    if (shares.size === 0) {
      if (ownSlot < 0) ownSlot = bound.push({ part: mesh, node: mesh.scaled, inverseBind: worldToMesh }) - 1;
      shares.set(ownSlot, 1);
    }
    const heaviest = [...shares].sort(([, a], [, b]) => b - a).slice(0, INFLUENCES);
    const total = heaviest.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [at, [slot, weight]] of heaviest.entries()) {
      joints[INFLUENCES * vertex + at] = slot;
      weights[INFLUENCES * vertex + at] = weight / total;
    }
  }
  return { skin: addSkin(conversion, bound), meshWorld, joints, weights };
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
  const bare: Joint[] = [];
  for (const part of conversion.parts.values()) {
    const { node, scaled } = part;
    if (node.isDisposed()) continue;
    const isBare = !inverseBinds.has(node);
    const undo = (each: Node) => Matrix.Invert(Matrix.FromArray(each.getMatrix()));
    const above = inverseBinds.get(node.getParentNode()!) ?? Matrix.Identity();
    const below = inverseBinds.get(scaled)?.multiply(Matrix.FromArray(scaled.getMatrix()));
    if (isBare) inverseBinds.set(node, below ?? above.multiply(undo(node)));
    const inverseBind = inverseBinds.get(node)!;
    if (!inverseBinds.has(scaled)) inverseBinds.set(scaled, inverseBind.multiply(undo(scaled)));
    if (isBare && isLimb(part.model)) bare.push({ part, node, inverseBind });
  }
  if (bare.length > 0) addSkin(conversion, bare);
}
