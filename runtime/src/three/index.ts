import type { Camera, Color, InstancedMesh, Object3D, Quaternion, Vector3 } from "three";
import { Binding } from "../binding/binding.ts";
import { assembleCrowd } from "../binding/crowd/assemble-crowd.ts";
import type { CrowdOptions, EngineCrowd, EngineCrowdMember } from "../binding/crowd/engine-crowd.ts";
import type { EngineBinding } from "../binding/engine-binding.ts";
import type { Graph, Instance } from "../graph/instance/instance.ts";
import type { GraphNames } from "../graph/state/names.ts";
import { ThreeCrowd } from "./crowd.ts";
import { ThreeDriver } from "./driver.ts";
import type { LoadedModel } from "./gltf-nodes.ts";
import { VrmDriver, vrmOf } from "./vrm-driver.ts";

export type { CrowdOptions, EngineCrowd, EngineCrowdMember, LevelOfDetail } from "../binding/crowd/engine-crowd.ts";
export type { EngineBinding, EngineGround, EngineRay, WorldMotion } from "../binding/engine-binding.ts";
export type { LoadedModel };

/** Shows one instance on one three.js model. Its `root` is the loader's `scene`, or the clone that was bound. */
export type ModelBinding = EngineBinding<Object3D, Vector3, Quaternion>;

/**
 * Binds an instance to a model loaded from the same file as its rig. Nodes are found by their index in the file,
 * whatever the loader did to their names. Skins and their bounds follow the pose, and a joint's node costs nothing
 * until it is touched. It throws, and changes nothing, if the model does not fit the rig or is bound already.
 *
 * An avatar that three-vrm has loaded needs no setting up. Call `vrm.update` after `applyPose`: it keeps the pose, runs
 * the springs and the gaze, and gives each expression the value of the curve with its name.
 *
 * @param model What `GLTFLoader` resolved with. Play none of its clips in an `AnimationMixer`.
 * @param clone `SkeletonUtils.clone(model.scene)`, or another of `model.scenes`, to bind in place of `model.scene`.
 * Or a group that holds the model's bones and meshes in another layout, as gltfjsx writes it: they are found by name.
 *
 * @example
 * const binding = bindModel(hero, await new GLTFLoader().loadAsync("hero.glb"));
 * scene.add(binding.root);
 * // In each frame:
 * hero.update(Math.min(seconds, 0.25));
 * binding.applyRootMotion();
 * binding.applyPose();
 */
export function bindModel(instance: Instance, model: LoadedModel, clone?: Object3D): ModelBinding {
  checkModel(model, clone);
  const [root, vrm] = [clone ?? model.scene, vrmOf(model)];
  return new Binding(instance, vrm ? new VrmDriver(model, root, vrm, instance) : new ThreeDriver(model, root));
}

/** As `bindModel`, but the model takes the instance's pose at once. */
export function bindSkins(instance: Instance, model: LoadedModel, clone?: Object3D): ModelBinding {
  const binding = bindModel(instance, model, clone);
  binding.applyPose();
  return binding;
}

/** Many characters of one graph and one three.js model, drawn by instancing from one texture of poses. */
export type Crowd<Names extends GraphNames = GraphNames> = EngineCrowd<Names, Vector3, Color, InstancedMesh, Camera>;

/** One character of a three.js crowd. */
export type CrowdMember<Names extends GraphNames = GraphNames> = EngineCrowdMember<Names, Vector3, Color>;

/**
 * Makes an empty crowd for either renderer; add its `meshes` to your scene. Its members are instances of copies of the
 * model's visible meshes, rigid ones included, with copies of its materials and the model's own morph weights. It throws
 * if the model does not fit the rig, or if one texture cannot hold the capacity.
 *
 * @param model What `GLTFLoader` resolved with. It need not be in the scene.
 *
 * @example
 * const crowd = createCrowd(graph, await new GLTFLoader().loadAsync("hero.glb"), { capacity: 1000 });
 * scene.add(...crowd.meshes);
 * crowd.add().position.set(2, 0, 5);
 * // In each frame:
 * crowd.update(Math.min(seconds, 0.25), camera);
 */
export function createCrowd<Names extends GraphNames>(
  graph: Graph<Names>,
  model: LoadedModel,
  options: CrowdOptions,
): Crowd<Names> {
  return assembleCrowd(ThreeCrowd, "parser", graph, model, options);
}

function checkModel(model: Partial<LoadedModel> | undefined, clone?: object): void {
  if (!model?.parser || !model.scene) {
    throw new TypeError(
      `A binding needs all that GLTFLoader resolved with. Pass (instance, gltf) or (instance, gltf, clone).`,
    );
  }
  if (clone && !("isObject3D" in clone)) {
    throw new TypeError("This clone is not an Object3D. Pass SkeletonUtils.clone(gltf.scene).");
  }
}
