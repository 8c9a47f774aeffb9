import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { doNothing, override, type Undo } from "../binding/override.ts";
import type { SkinDriver } from "../binding/skin-driver.ts";
import type { Instance } from "../graph/instance/instance.ts";
import { drawUnder } from "./draw-under.ts";
import { checkAlive } from "./driver.ts";
import { isSkinned } from "./gltf-nodes.ts";

function isCargo(node: Node): boolean {
  if (!("getTotalVertices" in node)) return node.getClassName() !== "TransformNode";
  const mesh = node as AbstractMesh;
  return mesh.getTotalVertices() > 0 && !isSkinned(mesh);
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
