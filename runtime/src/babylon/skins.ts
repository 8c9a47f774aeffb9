import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { doNothing, override, type Undo } from "../binding/override.ts";
import type { SkinDriver } from "../binding/skin-driver.ts";
import type { Instance } from "../graph/instance/instance.ts";
import { checkAlive } from "./driver.ts";

function isCargo(node: Node): boolean {
  if (!("getTotalVertices" in node)) return node.getClassName() !== "TransformNode";
  const mesh = node as AbstractMesh;
  return !mesh.skeleton && mesh.getTotalVertices() > 0;
}

/** The loader hangs a skinned mesh beside its skeleton's top joint. This draws it as a child of `root`. */
function drawUnder(root: TransformNode, mesh: AbstractMesh): Undo {
  const bounds = mesh.getBoundingInfo();
  const [minimum, maximum] = [bounds.minimum.clone(), bounds.maximum.clone()];
  const formerWorld = mesh.computeWorldMatrix(true).clone();
  const undo = override<object>(mesh, { _getEffectiveParent: () => root });

  // Shadow maps are fitted to the bounds, which must stay where they are in the world.
  const world = mesh.computeWorldMatrix(true);
  const change = formerWorld.multiply(Matrix.Invert(world));
  const corners = bounds.boundingBox.vectors.map((corner) => Vector3.TransformCoordinates(corner, change));
  const [low, high] = [
    corners.reduce((a, b) => Vector3.Minimize(a, b)),
    corners.reduce((a, b) => Vector3.Maximize(a, b)),
  ];
  bounds.reConstruct(low, high, world);
  return () => {
    undo();
    if (!mesh.isDisposed()) bounds.reConstruct(minimum, maximum, mesh.computeWorldMatrix(true));
  };
}

function freeze(skeleton: Skeleton): Undo {
  skeleton.prepare(true);
  const undo = override(skeleton, { prepare: doNothing });
  return () => {
    undo();
    skeleton.bones[0]?.markAsDirty();
  };
}

export class BabylonSkins implements SkinDriver<TransformNode> {
  readonly skins: readonly number[];
  private readonly root: TransformNode;
  private readonly meshes: readonly AbstractMesh[];
  /** One for each skeleton. */
  private readonly outputs: readonly { skeleton: Skeleton; mesh: AbstractMesh; skin: number }[];

  constructor(root: TransformNode, skinned: ReadonlyMap<AbstractMesh, number>) {
    const outputs = [...skinned].map(([mesh, skin]) => ({ skeleton: mesh.skeleton!, mesh, skin }));
    this.root = root;
    this.meshes = [...skinned.keys()];
    this.outputs = [...new Map(outputs.map((output) => [output.skeleton, output])).values()];
    this.skins = this.outputs.map(({ skin }) => skin);
  }

  findCargo(): TransformNode[] {
    return this.root.getDescendants<TransformNode>().filter(isCargo);
  }

  parentOf(node: TransformNode): TransformNode | null {
    return node.parent as TransformNode | null;
  }

  takeOver(): Undo {
    const undos = [
      ...this.outputs.map(({ skeleton }) => freeze(skeleton)),
      ...this.meshes.map((mesh) => drawUnder(this.root, mesh)),
    ];
    return () => {
      for (const undo of undos) undo();
    };
  }

  write(instance: Instance): void {
    checkAlive(this.root);
    for (let index = 0; index < this.outputs.length; index++) {
      const { skeleton, mesh, skin } = this.outputs[index]!;
      const matrices = skeleton.getTransformMatrices(mesh);
      instance.skinMatrices(skin, matrices);
      skeleton.getTransformMatrixTexture(mesh)?.update(matrices);
    }
  }
}
