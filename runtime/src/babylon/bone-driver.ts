import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Undo } from "../binding/override.ts";
import type { Rig } from "../rig/rig.ts";
import { drawUnder } from "./draw-under.ts";
import { BabylonDriver } from "./driver.ts";

function relink(bone: Bone, node: TransformNode): Undo {
  const former = bone.getTransformNode();
  bone.linkTransformNode(node);
  return () => bone.linkTransformNode(former);
}

/**
 * Leaves the skinning to Babylon.js's bones. The loader splits a skinned node in two, and where that node is also a
 * joint or above one, its bones and meshes follow the half that never moves. This turns them to the other half.
 */
export class BoneDriver extends BabylonDriver {
  override takeOver(rig: Rig): Undo {
    const undos = [super.takeOver(rig)];
    for (const [mesh, skin] of this.findSkinnedMeshes()) {
      const skeleton = mesh.skeleton!;
      for (const [bone, node] of this.nodesOfBones(rig, skin, skeleton)) {
        if (bone.getTransformNode() !== node) undos.unshift(relink(bone, node));
      }
      const above = skeleton.getChildren()[0]?.getTransformNode()?.parent;
      if (above && !mesh.isDescendantOf(above)) undos.unshift(drawUnder(above, mesh));
    }
    return () => {
      for (const undo of undos) undo();
    };
  }

  /** A skeleton has a bone for each of the skin's joints, by its index, and for the nodes between them. */
  private nodesOfBones({ joints, skins }: Rig, skin: number, skeleton: Skeleton): Map<Bone, TransformNode> {
    const found = new Map<Bone, TransformNode>();
    for (const start of skeleton.bones) {
      let joint = joints[skins[skin]?.joints[start.getIndex()] ?? -1];
      for (let bone: Bone | null = start; bone && joint && !found.has(bone); bone = bone.getParent()) {
        const node = this.nodes.get(joint.node)?.node;
        if (node) found.set(bone, node);
        joint = joints[joint.parent];
      }
    }
    return found;
  }
}
