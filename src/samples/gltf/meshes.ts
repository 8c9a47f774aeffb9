import type { Document, Material, Mesh, Primitive } from "@gltf-transform/core";
import { Color, Vector3 } from "three";
import { headParts } from "../body/head.ts";
import { limbParts } from "../body/limbs.ts";
import type { Finish, Influences, Part } from "../body/part.ts";
import { reshape, smoothNormals, type Surface, type Triangle } from "../body/surface.ts";
import { trunkParts } from "../body/trunk.ts";
import { BLANK_FACE, MORPHS, Pose } from "../pose.ts";
import { JOINTS } from "../skeleton.ts";
import { addAccessor, addFloats, tidy } from "./accessors.ts";

const REST = new Pose();
const FINISHES: Record<Finish, readonly [name: string, colour: string, roughness: number]> = {
  shell: ["Shell", "#ecd3b2", 0.5],
  joint: ["Joints", "#7a5440", 0.42],
  feature: ["Features", "#3a271f", 0.6],
  steel: ["Steel", "#e2ecf8", 0.3],
};

function addMaterial(document: Document, name: string, colour: string, roughness: number): Material {
  const { r, g, b } = new Color(colour);
  return document
    .createMaterial(name)
    .setBaseColorFactor([tidy(r), tidy(g), tidy(b), 1])
    .setMetallicFactor(0)
    .setRoughnessFactor(roughness);
}

/** Joins the parts of one finish into one surface, carried from the neutral pose into the rest pose. */
function join(parts: readonly Part<string>[], finish: Finish): Surface & { influences: Influences<string>[] } {
  const points: Vector3[] = [];
  const triangles: Triangle[] = [];
  const influences: Influences<string>[] = [];
  for (const { surface, skin } of parts.filter((part) => part.finish === finish)) {
    const first = points.length;
    triangles.push(...surface.triangles.map(([a, b, c]): Triangle => [first + a, first + b, first + c]));
    influences.push(...surface.points.map(skin));
    points.push(...reshape(surface, (point) => atRest(point, skin(point))).points);
  }
  return { points, triangles, influences };
}

/** A joint that the mannequin itself lacks rests as it was modelled. */
function atRest(point: Vector3, influences: Influences<string>): Vector3 {
  return influences.reduce((sum, [name, weight]) => {
    const joint = JOINTS.find((each) => each.name === name);
    const moved = joint ? point.clone().sub(joint.position).applyMatrix4(REST.matrix(joint.name)) : point;
    return sum.addScaledVector(moved, weight);
  }, new Vector3());
}

/** Four joints and four byte weights. Rounding the running total makes the weights add up to exactly 255. */
function packInfluences(
  influences: Influences<string>,
  names: readonly string[],
): { joints: number[]; weights: number[] } {
  const [joints, weights] = [
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ];
  let [slot, total] = [0, 0];
  for (const [name, weight] of influences) {
    const byte = Math.round(255 * (total + weight)) - Math.round(255 * total);
    total += weight;
    if (byte === 0) continue;
    joints[slot] = names.indexOf(name);
    weights[slot++] = byte;
  }
  return { joints, weights };
}

function flatten(vectors: readonly Vector3[], less: readonly Vector3[] = []): number[] {
  return vectors.flatMap((vector, index) =>
    vector
      .clone()
      .sub(less[index] ?? new Vector3())
      .toArray(),
  );
}

function addPrimitive(
  document: Document,
  parts: readonly Part<string>[],
  morphs: Map<string, Part[]>,
  finish: Finish,
  jointNames: readonly string[],
): Primitive {
  const surface = join(parts, finish);
  const normals = smoothNormals(surface);
  const packed = surface.influences.map((influences) => packInfluences(influences, jointNames));
  const joints = Uint8Array.from(packed.flatMap((vertex) => vertex.joints));
  const weights = Uint8Array.from(packed.flatMap((vertex) => vertex.weights));
  const primitive = document
    .createPrimitive()
    .setIndices(addAccessor(document, "SCALAR", Uint16Array.from(surface.triangles.flat())))
    .setAttribute("POSITION", addFloats(document, "VEC3", flatten(surface.points)))
    .setAttribute("NORMAL", addFloats(document, "VEC3", flatten(normals)))
    .setAttribute("JOINTS_0", addAccessor(document, "VEC4", joints))
    .setAttribute("WEIGHTS_0", addAccessor(document, "VEC4", weights).setNormalized(true));

  for (const [name, morphedParts] of morphs) {
    const morphed = join(morphedParts, finish);
    // The writer makes `extras.targetNames` from the names of the targets.
    const target = document
      .createPrimitiveTarget(name)
      .setAttribute("POSITION", addFloats(document, "VEC3", flatten(morphed.points, surface.points)))
      .setAttribute("NORMAL", addFloats(document, "VEC3", flatten(smoothNormals(morphed), normals)));
    primitive.addTarget(target);
  }
  return primitive;
}

/** Returns a function that adds meshes which share one set of materials. `jointNames` is in the skin's order. */
function meshMaker(document: Document, jointNames: readonly string[]) {
  const materials = new Map<Finish, Material>();
  const materialOf = (finish: Finish) => {
    const material = materials.get(finish) ?? addMaterial(document, ...FINISHES[finish]);
    materials.set(finish, material);
    return material;
  };
  return (name: string, parts: readonly Part<string>[], morphs = new Map<string, Part[]>()) => {
    const mesh = document.createMesh(name).setWeights(Array.from(morphs, () => 0));
    for (const finish of new Set(parts.map((part) => part.finish))) {
      mesh.addPrimitive(addPrimitive(document, parts, morphs, finish, jointNames).setMaterial(materialOf(finish)));
    }
    return mesh;
  };
}

/** The head is a mesh of its own, so that only its points carry morph targets. */
export function addMeshes(document: Document): { body: Mesh; face: Mesh } {
  const addMesh = meshMaker(
    document,
    JOINTS.map(({ name }) => name),
  );
  const expressions = new Map(MORPHS.map((name) => [name, headParts({ ...BLANK_FACE, [name]: 1 })]));
  return {
    body: addMesh("Body", [...trunkParts(), ...limbParts()]),
    face: addMesh("Face", headParts(BLANK_FACE), expressions),
  };
}

/** The whole mannequin and some further parts as one mesh, without morph targets. */
export function addPlainBody(document: Document, further: Part<string>[], jointNames: readonly string[]): Mesh {
  return meshMaker(document, jointNames)("Body", [
    ...trunkParts(),
    ...limbParts(),
    ...headParts(BLANK_FACE),
    ...further,
  ]);
}
