// Rewrites what Babylon's interpreter would pass over into the form that it reads.
import { type FBXObjectMap, getChildren } from "@babylonjs/loaders/FBX/interpreter/connections.js";
import { getPropertyEntries } from "@babylonjs/loaders/FBX/interpreter/propertyTemplates.js";
import {
  type FBXDocument,
  type FBXNode,
  findChildByName,
  getNodeArray,
} from "@babylonjs/loaders/FBX/types/fbxTypes.js";

const arrayIn = (node: FBXNode, name: string) => getNodeArray(findChildByName(node, name));

/** A text file holds an image as base64, in one string or several. */
function decodeImage(video: FBXNode): void {
  const content = findChildByName(video, "Content");
  if (content?.properties[0]?.type !== "string") return;
  try {
    const text = content.properties.map(({ value }) => atob(String(value))).join("");
    const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    content.properties = [{ type: "raw", value: bytes }];
  } catch {
    // A damaged image is then looked for beside the file, and reported if it is not there.
  }
}

/** Blender writes a shape's resting weight as a child node, and not as a property. */
function liftRestingWeight(channel: FBXNode): void {
  const weight = findChildByName(channel, "DeformPercent")?.properties[0];
  if (!weight || getPropertyEntries(channel).some(({ name }) => name === "DeformPercent")) return;
  const head = ["DeformPercent", "Number", "", "A"].map((value) => ({ type: "string", value }) as const);
  const entry = { name: "P", properties: [...head, weight], children: [] };
  channel.children.push({ name: "Properties70", properties: [], children: [entry] });
}

/** `FullWeights` is the weight at which a shape is reached. Blender writes each vertex's share there instead. */
function applyFullWeights(channel: FBXNode, shape: FBXNode, isBlender: boolean): void {
  const [weights, offsets] = [arrayIn(channel, "FullWeights"), arrayIn(shape, "Vertices")];
  if (!weights || !offsets) return;
  const isPerVertex = 3 * weights.length === offsets.length && (weights.length > 1 || isBlender);
  const factor = (at: number) => (isPerVertex ? weights[Math.floor(at / 3)]! / 100 : 100 / (weights[0] || 100));
  if (!isPerVertex && weights.length !== 1) return;
  const value = Float64Array.from(offsets, (offset, at) => offset * factor(at));
  findChildByName(shape, "Vertices")!.properties = [{ type: "float64[]", value }];
}

export function amend({ nodes }: FBXDocument, map: FBXObjectMap): void {
  const creator = [...nodes, ...(nodes[0]?.children ?? [])].find(({ name }) => name === "Creator");
  const isBlender = String(creator?.properties[0]?.value).startsWith("Blender");
  const weighted = new Set<FBXNode>();
  for (const [id, node] of map.objects) {
    if (node.name === "Video") decodeImage(node);
    if (node.name !== "Deformer" || node.properties[2]?.value !== "BlendShapeChannel") continue;
    liftRestingWeight(node);
    const [shape, ...inBetweens] = getChildren(map, id, "Geometry");
    if (!shape || inBetweens.length > 0 || weighted.has(shape.node)) continue;
    weighted.add(shape.node);
    applyFullWeights(node, shape.node, isBlender);
  }
}
