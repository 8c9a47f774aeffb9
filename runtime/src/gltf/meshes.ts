// The meshes that a rig moves.
import type { GLTF } from "@gltf-transform/core";
import { compose } from "../rig/math.ts";
import { NO_TRANSFORM } from "../rig/pose.ts";
import type { Rig, Skin, Transform } from "../rig/rig.ts";
import { restTransform } from "./skeleton.ts";

/** A mesh with no skin that hangs from a joint, as a helmet or a robot's part does. */
export interface RigidMesh {
  readonly joint: number;
  readonly mesh: number;
  /** In the joint's own space. */
  readonly placed: Transform;
}

export function rigidMeshes(json: GLTF.IGLTF, { joints }: Rig): RigidMesh[] {
  const jointNodes = new Set(joints.map(({ node }) => node));
  const waiting = joints.map(({ node }, joint) => ({ node, joint, placed: NO_TRANSFORM }));
  const found: RigidMesh[] = [];
  for (const { node, joint, placed } of waiting) {
    const { mesh, skin, children = [] } = json.nodes![node]!;
    if (mesh !== undefined && skin === undefined) found.push({ joint, mesh, placed });
    for (const child of children.filter((each) => !jointNodes.has(each))) {
      waiting.push({ node: child, joint, placed: compose(placed, restTransform(json.nodes![child]!, child)) });
    }
  }
  return found;
}

/** The skin of each mesh that has one, by the mesh's index. */
export function skinnedMeshes({ nodes = [] }: GLTF.IGLTF, { skins }: Rig): Map<number, Skin> {
  return new Map(
    nodes.flatMap(({ mesh, skin }) =>
      mesh === undefined || skin === undefined ? [] : [[mesh, skins[skin]!] as const],
    ),
  );
}
