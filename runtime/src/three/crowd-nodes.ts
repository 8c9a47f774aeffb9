// Fetched only once a WebGPURenderer draws a crowd, since it brings in three/webgpu.
import type { Texture } from "three";
import {
  attribute,
  Fn,
  instanceIndex,
  int,
  ivec2,
  mat4,
  normalLocal,
  positionLocal,
  positionPrevious,
  tangentLocal,
  textureLoad,
  varyingProperty,
  vec4,
} from "three/tsl";
import type { Node } from "three/webgpu";
import { POSE_ROWS_AT, TINTS_AT } from "../binding/crowd/placements.ts";

function matrixOf(columnAt: (column: number) => Node<"vec4">): Node<"mat4"> {
  return mat4(columnAt(0), columnAt(1), columnAt(2), columnAt(3));
}

/**
 * A material's `positionNode` that does what the GLSL of crowd-materials.ts does. Shadow passes use it too.
 *
 * @param after The material's own, which works on the skinned and placed vertex as it does in any other mesh.
 */
export function skinningNode(poses: Texture, places: Texture, rows: number, after: Node | null | undefined): Node {
  return Fn((builder) => {
    const place = (texel: Node<"int">) => textureLoad(places, ivec2(texel.mod(rows), texel.div(rows)));
    const slot = int(instanceIndex);
    const row = int(place(slot.add(POSE_ROWS_AT * rows)).x).toVar();
    varyingProperty("vec3", "vInstanceColor").assign(place(slot.add(TINTS_AT * rows)).rgb);
    const [joints, weights] = [attribute("skinIndex", "vec4"), attribute("skinWeight", "vec4")];
    const skinColumn = (column: number) =>
      (["x", "y", "z", "w"] as const)
        .map((part) => textureLoad(poses, ivec2(int(joints[part]).mul(4).add(column), row)).mul(weights[part]))
        .reduce((sum, each) => sum.add(each));
    const placement = matrixOf((column) => place(slot.mul(4).add(column))).toVar();
    const skin = matrixOf(skinColumn).toVar();
    const turned = (direction: Node<"vec3">) => placement.mul(skin.mul(vec4(direction, 0))).xyz.normalize();
    if (builder.geometry?.hasAttribute("normal")) normalLocal.assign(turned(normalLocal));
    if (builder.geometry?.hasAttribute("tangent")) tangentLocal.assign(turned(tangentLocal));
    positionLocal.assign(placement.mul(vec4(skin.mul(vec4(positionLocal, 1)).xyz, 1)).xyz);
    // No earlier pose is kept, and motion vectors must not start from the bind pose.
    positionPrevious.assign(positionLocal);
    return after ?? positionLocal;
  })();
}
