import type { Rig } from "@animgraph/runtime";
import type { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { createFlatMaterial } from "./flat-material.ts";
import type { Palette } from "./palette.ts";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";

/** Drawn after the character, with the depth cleared, so that bones show through it. */
export const OVERLAY_GROUP = 1;
/** Stands out from a character, from the plain skeleton and from both themes. */
const LIT_COLOR = new Color3(1, 0.22, 0.55);
const UP = Vector3.Up();

const position = new Vector3();
const direction = new Vector3();
const scaling = new Vector3();
const rotation = new Quaternion();
const matrix = new Matrix();

/** A bead on every joint, and a tapered bone from its parent to it. Instance `n` of each belongs to joint `n`. */
export class SkeletonOverlay {
  readonly #bones: Mesh;
  readonly #beads: Mesh;
  readonly #materials: readonly [bones: ShaderMaterial, beads: ShaderMaterial];
  #rig: Rig | undefined;

  constructor(scene: Scene) {
    this.#materials = [
      createFlatMaterial(scene, { transparent: false }),
      createFlatMaterial(scene, { transparent: false }),
    ];
    this.#bones = createOctahedron(scene, this.#materials[0], { bottom: 0, waist: 0.16, top: 1 });
    this.#beads = createOctahedron(scene, this.#materials[1], { bottom: -1, waist: 0, top: 1 });
    this.hide();
  }

  setPalette({ accent }: Palette): void {
    this.#tint(Color3.FromArray(accent));
  }

  /** Gives it the colour of a mask's joints. */
  light(): this {
    this.#tint(LIT_COLOR);
    return this;
  }

  #tint(color: Color3) {
    this.#materials[0].setColor3("tint", color);
    this.#materials[1].setColor3("tint", Color3.Lerp(color, Color3.White(), 0.7));
  }

  hide(): void {
    this.#bones.setEnabled(false);
    this.#beads.setEnabled(false);
  }

  /** `size` is the character's, which sets how thick the bones are. `boldness` scales a joint and its bones. */
  show(rig: Rig, nodes: readonly (TransformNode | undefined)[], size: number, boldness = (_joint: number) => 1): void {
    const meshes = [this.#bones, this.#beads];
    if (rig !== this.#rig) {
      for (const mesh of meshes)
        mesh.thinInstanceSetBuffer("matrix", new Float32Array(rig.joints.length * 16), 16, false);
    }
    this.#rig = rig;

    for (const [index, { parent }] of rig.joints.entries()) {
      const node = nodes[index];
      if (!node) continue;
      node.computeWorldMatrix(true).getTranslationToRef(position);
      Matrix.ComposeToRef(scaling.setAll(size * 0.0075 * boldness(index)), rotation.set(0, 0, 0, 1), position, matrix);
      this.#beads.thinInstanceSetMatrixAt(index, matrix, false);

      const from = nodes[parent]?.absolutePosition ?? position;
      const length = position.subtractToRef(from, direction).length();
      // A link from the origin, as from a root joint to the hips, is no part of the body.
      const isTether = from.equalsWithEpsilon(nodes[0]?.absolutePosition ?? from, size * 1e-4) && from.y < size * 0.01;
      const width = (isTether ? size * 0.0015 : Math.min(length * 0.11, size * 0.014)) * boldness(parent);
      Quaternion.FromUnitVectorsToRef(UP, length > 0 ? direction.normalize() : UP, rotation);
      Matrix.ComposeToRef(scaling.set(width, length, width), rotation, from, matrix);
      this.#bones.thinInstanceSetMatrixAt(index, matrix, false);
    }
    for (const mesh of meshes) {
      mesh.thinInstanceBufferUpdated("matrix");
      mesh.setEnabled(rig.joints.length > 0);
    }
  }
}

/** Along Y, with a radius of 1 at its waist. Each face has its own shade, which stands in for lighting. */
function createOctahedron(scene: Scene, material: ShaderMaterial, y: Record<"bottom" | "waist" | "top", number>): Mesh {
  const corner = (index: number) => [Math.cos((index * Math.PI) / 2), y.waist, Math.sin((index * Math.PI) / 2)];
  const faces = [1, 0.78, 0.6, 0.84].flatMap((shade, side) => [
    { points: [...corner(side), ...corner(side + 1), 0, y.top, 0], shade },
    { points: [...corner(side + 1), ...corner(side), 0, y.bottom, 0], shade: shade * 0.78 },
  ]);
  const positions = faces.flatMap(({ points }) => points);
  const colors = faces.flatMap(({ shade }) => [0, 1, 2].flatMap(() => [shade, shade, shade, 1]));

  const mesh = new Mesh("skeleton", scene);
  mesh.setVerticesData("position", positions).setVerticesData("color", colors);
  mesh.setIndices(Array.from({ length: faces.length * 3 }, (_, index) => index));
  mesh.material = material;
  mesh.renderingGroupId = OVERLAY_GROUP;
  mesh.alwaysSelectAsActiveMesh = true;
  mesh.doNotSyncBoundingInfo = true;
  return mesh;
}
