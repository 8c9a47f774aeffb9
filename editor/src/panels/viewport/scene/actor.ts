import type { Instance } from "@animgraph/runtime";
import { inspectPlacement } from "@animgraph/runtime/authoring";
import { bindModel, type ModelBinding } from "@animgraph/runtime/babylon";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { intoFrame, type RootMover } from "../../../state/world/root-mover.ts";
import type { Bounds } from "./bounds.ts";
import { Lens } from "./lens.ts";
import type { Picture } from "./picture.ts";

/** Binding places the instance where the model is in the scene, which is not where it is in its own world. */
function bindInPlace(instance: Instance, container: AssetContainer): ModelBinding {
  const { position, rotation, scale } = inspectPlacement(instance);
  const binding = bindModel(instance, container);
  instance.place(position, rotation, scale);
  return binding;
}

/** The loader makes a mesh of each primitive, and numbers them after their node's name. */
function nameOf(mesh: AbstractMesh): string {
  return mesh.name.replace(/_primitive\d+$/, "");
}

/** A loaded model on the stage, and the instance that moves it. */
export class Actor {
  /** The meshes that have something to draw. */
  readonly meshes: AbstractMesh[];
  instance: Instance;
  binding: ModelBinding;
  readonly #container: AssetContainer;
  readonly #world: TransformNode;

  /** Takes over the container, and disposes it if the model does not fit the instance. */
  constructor(container: AssetContainer, instance: Instance, world: TransformNode) {
    this.#container = container;
    this.instance = instance;
    try {
      this.binding = bindInPlace(instance, container);
    } catch (error) {
      // The scene holds on to every container until it is disposed, even one that was never added.
      container.dispose();
      throw error;
    }
    container.addAllToScene();
    this.#world = world;
    this.meshes = container.meshes.filter((mesh) => mesh.getTotalVertices() > 0);
  }

  get meshNames(): string[] {
    return [...new Set(this.meshes.map(nameOf))].sort();
  }

  /** Shows all meshes but those of these names. */
  hide(names: readonly string[]): void {
    for (const mesh of this.meshes) mesh.isVisible = !names.includes(nameOf(mesh));
  }

  /** Goes on under another instance of the same rig. */
  restart(instance: Instance): void {
    this.binding.dispose();
    this.instance = instance;
    this.binding = bindInPlace(instance, this.#container);
  }

  /** Poses the model, and puts it where root motion has taken it. */
  pose({ stance: { x, y, z, yaw } }: RootMover): void {
    const { root } = this.binding;
    // A binding tells the instance where its root is in the scene, and the scene moves with the view.
    const placement = inspectPlacement(this.instance);
    root.parent = null;
    root.scaling.setAll(placement.scale);
    root.position.fromArray(placement.position);
    root.rotationQuaternion = Quaternion.FromArray(placement.rotation).normalize();
    this.binding.applyPose();
    // What it reads back is rounded, and of no set length. Drawing must not change the run.
    this.instance.place(placement.position, placement.rotation, placement.scale);
    root.parent = this.#world;
    root.scaling.setAll(1);
    root.position.set(x, y, z);
    root.rotationQuaternion = Quaternion.RotationYawPitchRoll(yaw, 0, 0);
  }

  dispose(): void {
    this.binding.dispose();
    this.#container.dispose();
  }
}

/** Describes the scene, as it is posed now, to the overlay. */
export function pictureOf(
  actor: Actor,
  { centre }: Bounds,
  world: TransformNode,
  mover: RootMover,
): Omit<Picture, "bodies"> {
  const { root } = actor.binding;
  const toTerrain = world.computeWorldMatrix(true).clone().invert();
  const locate = (node: TransformNode, point = Vector3.Zero()) => {
    const onTerrain = Vector3.TransformCoordinates(point, node.computeWorldMatrix(true).multiply(toTerrain));
    return intoFrame(mover.origin, onTerrain.asArray());
  };
  return {
    lens: new Lens(world, mover.origin),
    centre: locate(root, centre),
    // A restart replaces the binding before the next picture is drawn.
    joints: () => actor.binding.joints.map((node) => node && locate(node)),
    fromModel: (point) => locate(root, new Vector3(...point)),
    groundAt: (point) => mover.terrain.heightAt(point[2]),
  };
}
