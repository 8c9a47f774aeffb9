import type { Document, Material, Mesh, Primitive } from "@gltf-transform/core";
import { Color, Vector3 } from "three";
import { headParts } from "../body/head.ts";
import { limbParts } from "../body/limbs.ts";
import type { Finish, Influences, Part } from "../body/part.ts";
import { reshape, smoothNormals, type Surface, type Triangle } from "../body/surface.ts";
import { trunkParts } from "../body/trunk.ts";
import { BLANK_FACE, MORPHS, Pose } from "../pose.ts";
import { JOINTS, jointNamed } from "../skeleton.ts";
import { addAccessor, addFloats, tidy } from "./accessors.ts";

const REST = new Pose();

function addMaterial(document: Document, name: string, colour: string, roughness: number): Material {
  const { r, g, b } = new Color(colour);
  return document
    .createMaterial(name)
    .setBaseColorFactor([tidy(r), tidy(g), tidy(b), 1])
    .setMetallicFactor(0)
    .setRoughnessFactor(roughness);
}

/** Joins the parts of one finish into one surface, carried from the neutral pose into the rest pose. */
function join(parts: readonly Part[], finish: Finish): Surface & { influences: Influences[] } {
  const points: Vector3[] = [];
  const triangles: Triangle[] = [];
  const influences: Influences[] = [];
  for (const { surface, skin } of parts.filter((part) => part.finish === finish)) {
    const first = points.length;
    triangles.push(...surface.triangles.map(([a, b, c]): Triangle => [first + a, first + b, first + c]));
    influences.push(...surface.points.map(skin));
    points.push(...reshape(surface, (point) => atRest(point, skin(point))).points);
  }
  return { points, triangles, influences };
}

function atRest(point: Vector3, influences: Influences): Vector3 {
  return influences.reduce((sum, [joint, weight]) => {
    const moved = point.clone().sub(jointNamed(joint).position).applyMatrix4(REST.matrix(joint));
    return sum.addScaledVector(moved, weight);
  }, new Vector3());
}

/** Four joints and four byte weights. Rounding the running total makes the weights add up to exactly 255. */
function packInfluences(influences: Influences): { joints: number[]; weights: number[] } {
  const [joints, weights] = [
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ];
  let [slot, total] = [0, 0];
  for (const [name, weight] of influences) {
    const byte = Math.round(255 * (total + weight)) - Math.round(255 * total);
    total += weight;
    if (byte === 0) continue;
    joints[slot] = JOINTS.indexOf(jointNamed(name));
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
  parts: readonly Part[],
  morphs: Map<string, Part[]>,
  finish: Finish,
): Primitive {
  const surface = join(parts, finish);
  const normals = smoothNormals(surface);
  const packed = surface.influences.map(packInfluences);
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

/** The head is a mesh of its own, so that only its points carry morph targets. */
export function addMeshes(document: Document): { body: Mesh; face: Mesh } {
  const materials: Record<Finish, Material> = {
    shell: addMaterial(document, "Shell", "#ecd3b2", 0.5),
    joint: addMaterial(document, "Joints", "#7a5440", 0.42),
    feature: addMaterial(document, "Features", "#3a271f", 0.6),
  };
  const addMesh = (name: string, parts: readonly Part[], morphs = new Map<string, Part[]>()) => {
    const mesh = document.createMesh(name).setWeights(Array.from(morphs, () => 0));
    for (const finish of new Set(parts.map((part) => part.finish))) {
      mesh.addPrimitive(addPrimitive(document, parts, morphs, finish).setMaterial(materials[finish]));
    }
    return mesh;
  };
  const expressions = new Map(MORPHS.map((name) => [name, headParts({ ...BLANK_FACE, [name]: 1 })]));
  return {
    body: addMesh("Body", [...trunkParts(), ...limbParts()]),
    face: addMesh("Face", headParts(BLANK_FACE), expressions),
  };
}
