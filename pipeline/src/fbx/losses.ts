import { type FBXObjectMap, getChildren } from "@babylonjs/loaders/FBX/interpreter/connections.js";
import {
  cleanFBXName,
  type FBXNode,
  findChildByName,
  findChildrenByName,
} from "@babylonjs/loaders/FBX/types/fbxTypes.js";

const nameOf = ({ properties }: FBXNode) => `“${cleanFBXName(String(properties[1]?.value))}”`;

function lossesOfDeformer(map: FBXObjectMap, id: number, deformer: FBXNode, mesh: string): string[] {
  const skinning = findChildByName(deformer, "SkinningType")?.properties[0]?.value;
  if (skinning === "DualQuaternion" || skinning === "Blend") {
    return [`The mesh ${mesh} is skinned with dual quaternions, which glTF lacks. It may thin where joints twist.`];
  }
  if (deformer.properties[2]?.value === "VertexCacheDeformer") {
    return [`The mesh ${mesh} is moved by a vertex cache, which glTF lacks. Bake it to joints or blend shapes.`];
  }
  return getChildren(map, id, "Deformer")
    .filter((channel) => getChildren(map, channel.id, "Geometry").length > 1)
    .map(
      ({ node }) => `The blend shape ${nameOf(node)} has in-betweens, which glTF lacks. Only its last shape is kept.`,
    );
}

/** Warnings for what the file's meshes have and their conversions lack. */
export function listLosses(map: FBXObjectMap): string[] {
  return [...map.objects].flatMap(([id, geometry]) => {
    const model = geometry.name === "Geometry" && map.objects.get(map.parentOf.get(id)?.id ?? 0);
    if (!model) return [];
    const colourSets = findChildrenByName(geometry, "LayerElementColor").length;
    return [
      ...(colourSets > 1 ? [`The mesh ${nameOf(model)} has ${colourSets} colour sets. Only the first is kept.`] : []),
      ...getChildren(map, id, "Deformer").flatMap((each) => lossesOfDeformer(map, each.id, each.node, nameOf(model))),
    ];
  });
}
