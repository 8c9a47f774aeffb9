import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Binding } from "../binding/binding.ts";
import { assembleCrowd } from "../binding/crowd/assemble-crowd.ts";
import type { CrowdOptions, EngineCrowd, EngineCrowdMember } from "../binding/crowd/engine-crowd.ts";
import type { EngineBinding } from "../binding/engine-binding.ts";
import type { Graph, Instance } from "../graph/instance/instance.ts";
import type { GraphNames } from "../graph/state/names.ts";
import { BoneDriver } from "./bone-driver.ts";
import type { ClonedModel } from "./clones.ts";
import { BabylonCrowd } from "./crowd.ts";
import type { LoadedModel } from "./gltf-nodes.ts";

export type { CrowdOptions, EngineCrowd, EngineCrowdMember, LevelOfDetail } from "../binding/crowd/engine-crowd.ts";
export type { EngineBinding, EngineGround, EngineRay, WorldMotion } from "../binding/engine-binding.ts";
export type { ClonedModel, LoadedModel };

/**
 * Shows one instance on one Babylon.js model. Its `root` is the loader's `__root__`, or the clone's copy of it. In a
 * left-handed scene that node holds a mirror and a half turn, so multiply its scaling and rotation and do not replace them.
 */
export type ModelBinding = EngineBinding<TransformNode, Vector3, Quaternion>;

/**
 * Binds an instance to a model loaded from the same file as its rig, and stops the model's own animations. Nodes are
 * found by their index in the file, whatever their names now, and the scene may have either handedness. Skins and
 * their bounds follow the pose, and a joint's node or bone costs nothing until it is touched. It throws, and changes
 * nothing, if the model does not fit the rig or is bound already.
 *
 * @param model What `ImportMeshAsync` or `LoadAssetContainerAsync` resolved with.
 * @param clone What that container's `instantiateModelsToScene` returned, to bind in place of the container's own nodes.
 * A mesh with morph targets must be a clone, as it is by default, and not an instance.
 *
 * @example
 * const binding = bindModel(hero, await ImportMeshAsync("hero.glb", scene));
 * scene.onBeforeRenderObservable.add(() => {
 *   hero.update(Math.min(engine.getDeltaTime() / 1000, 0.25));
 *   binding.applyRootMotion();
 *   binding.applyPose();
 * });
 */
export function bindModel(instance: Instance, model: LoadedModel, clone?: ClonedModel): ModelBinding {
  checkModel(model, clone);
  return new Binding(instance, new BoneDriver(model, clone));
}

/** As `bindModel`, but the model takes the instance's pose at once. */
export function bindSkins(instance: Instance, model: LoadedModel, clone?: ClonedModel): ModelBinding {
  const binding = bindModel(instance, model, clone);
  binding.applyPose();
  return binding;
}

/** Many characters of one graph and one Babylon.js model, drawn by instancing from one texture of poses. */
export type Crowd<Names extends GraphNames = GraphNames> = EngineCrowd<Names, Vector3, Color3, Mesh, Camera>;

/** One character of a Babylon.js crowd. */
export type CrowdMember<Names extends GraphNames = GraphNames> = EngineCrowdMember<Names, Vector3, Color3>;

/**
 * Makes an empty crowd in the model's scene, of either handedness. Its members are thin instances of copies of the
 * model's visible meshes, rigid ones included, with the model's materials and morph weights. It stops the model's own
 * animations. It throws if the model does not fit the rig, or if one texture cannot hold the capacity.
 *
 * @param model What `LoadAssetContainerAsync` resolved with. It need not be in the scene, but must not be disposed.
 *
 * @example
 * const crowd = createCrowd(graph, await LoadAssetContainerAsync("hero.glb", scene), { capacity: 1000 });
 * crowd.add().position.set(2, 0, 5);
 * scene.onBeforeRenderObservable.add(() => {
 *   crowd.update(Math.min(engine.getDeltaTime() / 1000, 0.25), scene.activeCamera);
 * });
 */
export function createCrowd<Names extends GraphNames>(
  graph: Graph<Names>,
  model: LoadedModel,
  options: CrowdOptions,
): Crowd<Names> {
  return assembleCrowd(BabylonCrowd, "transformNodes", graph, model, options);
}

function checkModel(model: Partial<LoadedModel> | undefined, clone?: Partial<ClonedModel>): void {
  if (!model?.meshes || !model.transformNodes || (clone && !clone.rootNodes)) {
    throw new TypeError(
      `A binding needs all that the glTF loader resolved with. ` +
        "Pass (instance, model), or (instance, container, container.instantiateModelsToScene()).",
    );
  }
}
