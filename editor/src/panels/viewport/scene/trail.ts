import { clamp } from "@animgraph/runtime/authoring";
import type { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { RootMover } from "../../../state/world/root-mover.ts";
import { createFlatMaterial } from "./flat-material.ts";
import type { Palette } from "./palette.ts";

const POINTS = 80;
/** The gap between points and half the ribbon's width, in sizes of the character. */
const GAP = 0.03;
const HALF_WIDTH = 0.009;
/** Keeps the ribbon clear of solid ground. */
const CLEARANCE = 0.002;

/** Below the root by as much as the ground is below the root's smooth path. */
function pointOf({ stance: { x, y, z }, groundLevel, terrain }: RootMover, size: number): Vector3 {
  return new Vector3(x, y - groundLevel + terrain.heightAt(z) + size * CLEARANCE, z);
}

/** A ribbon along the path that the character has come, fading with distance. */
export class Trail {
  readonly #mesh: Mesh;
  readonly #material: ShaderMaterial;
  readonly #positions = new Float32Array(POINTS * 6);
  /** Newest first. */
  #points: Vector3[] = [];

  constructor(world: TransformNode) {
    const scene = world.getScene();
    const colors: number[] = [];
    const indices: number[] = [];
    for (let point = 0; point < POINTS; point++) {
      const alpha = 0.9 * (1 - point / (POINTS - 1));
      colors.push(1, 1, 1, alpha, 1, 1, 1, alpha);
      const at = point * 2;
      if (point > 0) indices.push(at - 2, at - 1, at, at - 1, at + 1, at);
    }
    this.#material = createFlatMaterial(scene, { transparent: true });
    this.#mesh = new Mesh("trail", scene, { parent: world });
    this.#mesh
      .setVerticesData("position", this.#positions, true)
      .setVerticesData("color", colors)
      .setIndices(indices, null);
    this.#mesh.material = this.#material;
    this.#mesh.alwaysSelectAsActiveMesh = true;
    this.#mesh.alphaIndex = 1;
    this.hide();
  }

  setPalette({ accent }: Palette): void {
    this.#material.setColor3("tint", Color3.FromArray(accent));
  }

  clear(): void {
    this.#points = [];
  }

  extend(mover: RootMover, size: number): void {
    const position = pointOf(mover, size);
    const [newest] = this.#points;
    if (newest && Math.hypot(position.x - newest.x, position.z - newest.z) < size * GAP) return;
    this.#points = [position, ...this.#points.slice(0, POINTS - 2)];
  }

  hide(): void {
    this.#mesh.setEnabled(false);
  }

  /** Draws the ribbon up to where the character is now. */
  show(mover: RootMover, size: number): void {
    const head = pointOf(mover, size);
    const path = [head, ...this.#points];
    const pointAt = (index: number) => path[clamp(index, 0, path.length - 1)] ?? head;
    for (let index = 0; index < POINTS; index++) {
      const { x, y, z } = pointAt(index).subtract(head);
      const along = pointAt(index - 1).subtract(pointAt(index + 1));
      along.y = 0;
      along.normalize().scaleInPlace(size * HALF_WIDTH);
      this.#positions.set([x - along.z, y, z + along.x, x + along.z, y, z - along.x], index * 6);
    }
    this.#mesh.position.copyFrom(head);
    this.#mesh.updateVerticesData("position", this.#positions).setEnabled(true);
  }
}
