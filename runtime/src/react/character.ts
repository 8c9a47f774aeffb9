import type { RefObject } from "react";
import type { Object3D, Quaternion, Skeleton, SkinnedMesh, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { EngineGround } from "../binding/engine-binding.ts";
import type { Instance } from "../graph/instance/instance.ts";
import { isBelow, type LoadedModel } from "../three/gltf-nodes.ts";
import { bindModel, type ModelBinding } from "../three/index.ts";

/** A three.js binding that the hook poses and disposes. It is the same object in every render. */
export type CharacterModel = Omit<ModelBinding, "applyPose" | "dispose">;

export type Root = Object3D | RefObject<Object3D | null>;

/**
 * One component's model. React may throw a render away, and may end a component's effects and start them again. So it
 * binds when it is first needed, and again after a release. A binding that nothing releases is garbage-collected.
 */
export class Character implements CharacterModel {
  readonly instance: Instance;
  readonly gltf: LoadedModel;
  /** The game's own tree, in place of a clone. */
  readonly given: Root | undefined;
  private copy: Object3D | undefined = undefined;
  private binding: ModelBinding | undefined = undefined;
  private skeletons: Skeleton[] = [];

  constructor(instance: Instance, gltf: LoadedModel, given: Root | undefined) {
    this.instance = instance;
    this.gltf = gltf;
    this.given = given;
  }

  get root(): Object3D {
    const { given } = this;
    const root = given ? ("current" in given ? given.current : given) : (this.copy ??= clone(this.gltf.scene));
    if (root) return root;
    throw new Error(
      "The `root` ref is empty. Put it on a group that always renders, and use the model after mounting.",
    );
  }

  get joints(): ModelBinding["joints"] {
    return this.bound().joints;
  }

  joint(name: string): Object3D {
    return this.bound().joint(name);
  }

  applyPose(): void {
    this.bound().applyPose();
  }

  applyRootMotion(): void {
    this.bound().applyRootMotion();
  }

  readRootMotion(): ReturnType<ModelBinding["readRootMotion"]> {
    return this.bound().readRootMotion();
  }

  setWorld(parameter: string, value: Vector3 | Quaternion): void {
    this.bound().setWorld(parameter, value);
  }

  setGround(query: EngineGround<Vector3> | undefined): void {
    // An effect's cleanup calls this after the release, when a ref is empty already.
    if (query) this.bound().setGround(query);
    else this.instance.ground = undefined;
  }

  /** Lets go of a tree of the game's in which a render has replaced the bones. */
  releaseIfReplaced(): void {
    const { binding, given } = this;
    if (!binding || !given) return;
    const bone = binding.joints.find((joint) => joint && "isBone" in joint);
    if (binding.root !== this.root || (bone && !isBelow(binding.root, bone))) this.release();
  }

  /** Frees what the garbage collector does not see: the pose in the kernels' memory, and the bones' textures. */
  release(): void {
    this.binding?.dispose();
    this.binding = undefined;
    for (const skeleton of this.skeletons.splice(0)) skeleton.dispose();
  }

  private bound(): ModelBinding {
    if (this.binding) return this.binding;
    this.binding = bindModel(this.instance, this.gltf, this.root);
    const meshes = this.root.getObjectsByProperty("isSkinnedMesh", true) as Partial<SkinnedMesh>[];
    this.skeletons = meshes.flatMap(({ skeleton }) => skeleton ?? []);
    return this.binding;
  }
}
