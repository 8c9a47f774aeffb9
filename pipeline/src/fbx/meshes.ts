import { clamp, limits } from "@animgraph/runtime/authoring";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FBXBlendShapeChannelData } from "@babylonjs/loaders/FBX/interpreter/blendShapes.js";
import type { FBXGeometryData } from "@babylonjs/loaders/FBX/interpreter/geometry.js";
import { computeFBXGeometricMatrix } from "@babylonjs/loaders/FBX/interpreter/transform.js";
import type { Accessor, Material, Node } from "@gltf-transform/core";
import { checkSize } from "../files/check-size.ts";
import { addAccessor } from "../files/write-gltf.ts";
import { toLinear } from "./materials.ts";
import { type Conversion, hasTriangles, type Part } from "./parts.ts";
import { bindSkin } from "./skins.ts";

const [BYTES_PER_VERTEX, BYTES_PER_OFFSET] = [56, 12];

export interface MorphedMesh {
  readonly node: Node;
  readonly channels: readonly FBXBlendShapeChannelData[];
}

/** FBX lists a vertex once for each polygon that it is a corner of. Those that are alike become one. */
function weld({ positions, normals, tangents, uvs, colors, controlPointIndices }: FBXGeometryData) {
  const corners: number[] = [];
  const seen = new Map<number, number[]>();
  const same = (values: Float32Array | Float64Array | null, size: number, a: number, b: number) =>
    !values || values.subarray(size * a, size * a + size).every((value, part) => value === values[size * b + part]);
  const vertexOfCorner = Uint32Array.from({ length: positions.length / 3 }, (_, corner) => {
    const point = controlPointIndices?.[corner] ?? corner;
    const vertices = seen.get(point) ?? [];
    const twin = vertices.find(
      (each) =>
        same(normals, 3, corners[each]!, corner) &&
        same(tangents, 4, corners[each]!, corner) &&
        same(colors, 4, corners[each]!, corner) &&
        same(uvs, 2, corners[each]!, corner),
    );
    if (twin !== undefined) return twin;
    // The bound keeps the tip of a huge fan from costing the square of its triangles.
    seen.set(point, [corners.length, ...vertices.slice(0, 15)]);
    return corners.push(corner) - 1;
  });
  return { corners, vertexOfCorner };
}

function vectors(source: Float64Array, picks: readonly (number | undefined)[], change: (vector: Vector3) => void) {
  const values = new Float32Array(3 * picks.length);
  const vector = new Vector3();
  for (const [at, pick] of picks.entries()) {
    if (pick === undefined) continue;
    change(vector.set(source[3 * pick]!, source[3 * pick + 1]!, source[3 * pick + 2]!));
    vector.toArray(values, 3 * at);
  }
  return values;
}

/** A tangent's fourth number tells on which side the bitangent lies, so a mirror negates it. */
function placeTangents(source: Float64Array, corners: readonly number[], place: Matrix) {
  const values = new Float32Array(4 * corners.length);
  const isMirrored = place.determinant() < 0;
  for (const [at, corner] of corners.entries()) {
    const tangent = Vector3.TransformNormal(Vector3.FromArray(source, 4 * corner), place).normalize();
    (tangent.length() > 0.5 ? tangent : Vector3.Right()).toArray(values, 4 * at);
    values[4 * at + 3] = source[4 * corner + 3]! < 0 === isMirrored ? 1 : -1;
  }
  return values;
}

function trianglesByMaterial({ indices, materialIndices }: FBXGeometryData, vertexOf: Uint32Array, mirrored: boolean) {
  const groups = new Map<number, number[]>();
  for (let at = 0; at < indices.length; at += 3) {
    const material = materialIndices?.[at / 3] ?? 0;
    if (!groups.has(material)) groups.set(material, []);
    for (const corner of mirrored ? [0, 2, 1] : [0, 1, 2]) groups.get(material)!.push(vertexOf[indices[at + corner]!]!);
  }
  return groups;
}

function linearColours(source: Float32Array, corners: readonly number[]) {
  return new Float32Array(4 * corners.length).map((_, at) => {
    const value = source[4 * corners[at >> 2]! + (at % 4)]!;
    return at % 4 === 3 ? clamp(value, 0, 1) : toLinear(value);
  });
}

function channelsOf({ fbx }: Conversion, { id }: FBXGeometryData): FBXBlendShapeChannelData[] {
  return fbx.blendShapes
    .flatMap(({ geometryId, channels }) => (geometryId === id ? channels : []))
    .filter(({ shapes }) => shapes.length > 0);
}

/** Each instance of a mesh is written out, and each morph target lists every vertex, so a small file can ask for much. */
function checkMeshes(conversion: Conversion, parts: readonly Part[]): void {
  let bytes = 0;
  for (const { model } of parts) {
    const geometry = model.geometry!;
    const vertexBytes = BYTES_PER_VERTEX + BYTES_PER_OFFSET * channelsOf(conversion, geometry).length;
    bytes += (geometry.positions.length / 3) * vertexBytes + geometry.indices.byteLength;
    checkSize(`With the mesh “${model.name}”, the model`, bytes, limits.modelBytes);
  }
}

function addMesh(conversion: Conversion, part: Part, materials: ReadonlyMap<number, Material>): MorphedMesh {
  const { fbx, document, space } = conversion;
  const { model } = part;
  const geometry = model.geometry!;
  const { positions, normals, tangents, uvs, colors, controlPointIndices } = geometry;
  const { corners, vertexOfCorner } = weld(geometry);
  const points = corners.map((corner) => controlPointIndices?.[corner] ?? corner);
  const skinData = fbx.skins.find(({ geometryId }) => geometryId === geometry.id);
  const binding = skinData && bindSkin(conversion, skinData, part, points);

  const unit = space.metresPerUnit;
  const place = computeFBXGeometricMatrix(model.geometricTranslation, model.geometricRotation, model.geometricScaling)
    .multiply(Matrix.Scaling(unit, unit, unit))
    .multiply(binding?.meshWorld ?? Matrix.Identity());
  const turn = Matrix.Invert(place).transpose();
  const placePoint = (point: Vector3) => Vector3.TransformCoordinatesToRef(point, place, point);
  const placeOffset = (offset: Vector3) => Vector3.TransformNormalToRef(offset, place, offset);
  const placeNormal = (normal: Vector3) => {
    if (!(Vector3.TransformNormalToRef(normal, turn, normal).normalize().length() > 0.5)) normal.set(0, 1, 0);
  };

  const attributes = new Map<string, Accessor>();
  attributes.set("POSITION", addAccessor(document, "VEC3", vectors(positions, corners, placePoint)));
  if (normals) attributes.set("NORMAL", addAccessor(document, "VEC3", vectors(normals, corners, placeNormal)));
  if (normals && tangents && model.materials.some(({ id }) => materials.get(id)?.getNormalTexture())) {
    attributes.set("TANGENT", addAccessor(document, "VEC4", placeTangents(tangents, corners, place)));
  }
  if (uvs) {
    const flipped = Float32Array.from(corners.flatMap((corner) => [uvs[2 * corner]!, 1 - uvs[2 * corner + 1]!]));
    attributes.set("TEXCOORD_0", addAccessor(document, "VEC2", flipped));
  }
  if (binding) {
    attributes.set("JOINTS_0", addAccessor(document, "VEC4", binding.joints));
    attributes.set("WEIGHTS_0", addAccessor(document, "VEC4", binding.weights));
  }

  const colours = colors && addAccessor(document, "VEC4", linearColours(colors, corners));

  const channels = channelsOf(conversion, geometry);
  const offsets = channels.map(({ shapes }) => {
    // Shapes before the last are in-betweens, which glTF does not have.
    const { indices, vertices } = shapes.at(-1)!;
    const entryOfPoint = new Map(Array.from(indices, (point, entry) => [point, entry]));
    const entries = points.map((point) => entryOfPoint.get(point));
    return addAccessor(document, "VEC3", vectors(vertices, entries, placeOffset));
  });

  const mesh = document.createMesh(model.name).setWeights(channels.map(({ deformPercent }) => deformPercent / 100));
  for (const [slot, triangles] of trianglesByMaterial(geometry, vertexOfCorner, place.determinant() < 0)) {
    const primitive = document
      .createPrimitive()
      .setIndices(addAccessor(document, "SCALAR", Uint32Array.from(triangles)));
    const material = model.materials[slot] ?? model.materials[0];
    const converted = material && materials.get(material.id);
    const needsUvs = converted?.getBaseColorTexture() ?? converted?.getNormalTexture();
    if (converted && (uvs || !needsUvs)) primitive.setMaterial(converted);
    for (const [semantic, accessor] of attributes) primitive.setAttribute(semantic, accessor);
    // glTF would multiply them with the colour map. Beside one they are mostly a shader's masks, and often black.
    if (colours) primitive.setAttribute(converted?.getBaseColorTexture() ? "_COLOR_0" : "COLOR_0", colours);
    for (const [at, accessor] of offsets.entries()) {
      primitive.addTarget(document.createPrimitiveTarget(channels[at]!.name).setAttribute("POSITION", accessor));
    }
    mesh.addPrimitive(primitive);
  }
  if (!binding) return { node: part.scaled.setMesh(mesh), channels };

  // Joints alone place a skinned mesh, so glTF wants its node at the top and unmoved.
  const node = document.createNode(model.name).setMesh(mesh).setSkin(binding.skin);
  document.getRoot().getDefaultScene()?.addChild(node);
  if (model.children.length === 0) {
    if (binding.skin.listJoints().includes(part.node)) part.node.setName(`${model.name}_unweighted`);
    else part.node.dispose();
  }
  return { node, channels };
}

/** Returns the meshes that have morph targets. */
export function addMeshes(conversion: Conversion, materials: ReadonlyMap<number, Material>): MorphedMesh[] {
  const parts = [...conversion.parts.values()].filter(({ model }) => hasTriangles(model));
  checkMeshes(conversion, parts);
  return parts.map((part) => addMesh(conversion, part, materials)).filter(({ channels }) => channels.length > 0);
}
