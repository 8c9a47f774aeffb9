import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Corner, Terrain, Triple } from "../world/terrain.ts";

/** In metres: how far the ground reaches around its middle, and how far the character may go from that. */
const REACH = 40;
const LEEWAY = 15;
const DEPTH = 2;
/** Enough to hold a body on the slope. */
const FRICTION = 0.8;

/** The terrain's treads and slopes around a place. The side of a tread's slab is its riser. */
function facesAround(terrain: Terrain, middle: number): [from: Corner, to: Corner][] {
  const corners = terrain.cornersBetween(middle - REACH, middle + REACH);
  return corners.flatMap((to, index) => {
    const from = corners[index - 1];
    return from && to.z > from.z ? [[from, to]] : [];
  });
}

/** The endless terrain, as solid slabs around the character. */
export class HavokGround {
  readonly #scene: Scene;
  readonly #terrain: Terrain;
  #slabs: PhysicsBody[] = [];
  #middle = { x: Infinity, z: Infinity };

  constructor(scene: Scene, terrain: Terrain) {
    this.#scene = scene;
    this.#terrain = terrain;
  }

  keepUnder([x, , z]: Triple): void {
    if (Math.hypot(x - this.#middle.x, z - this.#middle.z) < LEEWAY) return;
    this.dispose();
    this.#middle = { x, z };
    this.#slabs = facesAround(this.#terrain, z).map(([from, to]) => this.#addSlab(from, to));
  }

  dispose(): void {
    for (const { shape, transformNode } of this.#slabs.splice(0)) {
      transformNode.dispose();
      shape?.dispose();
    }
  }

  #addSlab(from: Corner, to: Corner): PhysicsBody {
    const [run, rise] = [to.z - from.z, to.y - from.y];
    const node = new TransformNode("ground", this.#scene);
    node.position.set(this.#middle.x, from.y + rise / 2, from.z + run / 2);
    node.rotationQuaternion = Quaternion.RotationAxis(Vector3.Right(), -Math.atan2(rise, run));
    const size = new Vector3(2 * REACH, DEPTH, Math.hypot(run, rise));
    const slab = new PhysicsBody(node, PhysicsMotionType.STATIC, false, this.#scene);
    slab.shape = new PhysicsShapeBox(new Vector3(0, -DEPTH / 2, 0), Quaternion.Identity(), size, this.#scene);
    slab.shape.material = { friction: FRICTION, restitution: 0 };
    slab.disableSync = true;
    return slab;
  }
}
