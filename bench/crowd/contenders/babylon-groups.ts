import "@babylonjs/core/Animations/animatable.js";
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { AnimationKeyInterpolation } from "@babylonjs/core/Animations/animationKey.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import type { Rig } from "@animgraph/runtime";
import { type Crowd, FRAME_SECONDS, headStart, type Workload } from "../workload.ts";
import { type JointTrack, type PeerClip, peerClips, type Tracks } from "./peer-clips.ts";

const FRAMES_PER_SECOND = 60;
/** What a scene steps by under `useConstantAnimationDeltaTime`. */
const CONSTANT_STEP_SECONDS = 0.016;
const properties = { translation: "position", rotation: "rotationQuaternion", scale: "scaling" };

/** A scene that draws nothing, so that no contender pays for the GPU. */
export function createScene(): Scene {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const scene = new Scene(new NullEngine());
  scene.useRightHandedSystem = true;
  scene.useConstantAnimationDeltaTime = true;
  return scene;
}

function toAnimation({ channel, interpolation, times, values }: JointTrack, clip: PeerClip): Animation {
  const turns = channel === "rotation";
  const keyAt = (time: number, key: number) => ({
    frame: time * FRAMES_PER_SECOND,
    value: turns ? Quaternion.FromArray(values, 4 * key) : Vector3.FromArray(values, 3 * key),
    interpolation: interpolation === "step" ? AnimationKeyInterpolation.STEP : undefined,
  });
  const keys = Array.from(times, keyAt);
  // Babylon.js loops each track over its own keys, so every one has to span the clip.
  if (times[0]! > 0) keys.unshift(keyAt(0, 0));
  if (times.at(-1)! < clip.duration) keys.push(keyAt(clip.duration, times.length - 1));
  const type = turns ? Animation.ANIMATIONTYPE_QUATERNION : Animation.ANIMATIONTYPE_VECTOR3;
  const animation = new Animation(channel, properties[channel], FRAMES_PER_SECOND, type);
  animation.setKeys(keys);
  return clip.isAdditive ? Animation.MakeAnimationAdditive(animation) : animation;
}

/**
 * Plays W on each character's bones, given for each joint. The groups share their keys and drive the bones directly,
 * which is faster than through the nodes that the glTF loader links them to.
 */
export function playGroups(
  scene: Scene,
  clips: readonly PeerClip[],
  characters: readonly (Bone | TransformNode)[][][],
): void {
  // Starting a group sorts all that play, which takes minutes for a crowd. They all have the same order.
  scene.sortActiveAnimatables = () => {};
  const playing = clips.flatMap((clip) => {
    const animations = clip.tracks.map((track) => ({ joint: track.target, animation: toAnimation(track, clip) }));
    return characters.map((bones, character) => {
      const group = new AnimationGroup(clip.name, scene, clip.weight);
      for (const { joint, animation } of animations) {
        for (const bone of bones[joint]!) group.addTargetedAnimation(animation, bone);
      }
      group.isAdditive = clip.isAdditive;
      group.start(true, FRAME_SECONDS / CONSTANT_STEP_SECONDS);
      return { group, start: headStart(character) % clip.duration };
    });
  });
  // The first step only starts the groups' clocks.
  scene.animate();
  for (const { group, start } of playing) group.goToFrame(start * FRAMES_PER_SECOND);
}

function makeSkeleton(rig: Rig, scene: Scene): Skeleton {
  const skeleton = new Skeleton("bare", "bare", scene);
  const bones: Bone[] = [];
  for (const { name, parent, bind } of rig.joints) {
    const local = Matrix.Compose(Vector3.FromArray(bind.s), Quaternion.FromArray(bind.r), Vector3.FromArray(bind.t));
    bones.push(new Bone(name, skeleton, bones[parent], local));
  }
  return skeleton;
}

/** Animation groups on a bare skeleton, as far as model matrices. */
export function babylonCrowd(workload: Workload, count: number, tracks: Tracks): Crowd {
  const scene = createScene();
  const skeletons = Array.from({ length: count }, () => makeSkeleton(workload.rig, scene));
  const bones = skeletons.map((skeleton) => skeleton.bones.map((bone) => [bone]));
  playGroups(scene, peerClips(workload, tracks), bones);
  const tops = skeletons.flatMap((skeleton) => skeleton.getChildren());
  return {
    frame() {
      scene.animate();
      for (const top of tops) top.computeAbsoluteMatrices();
    },
    matrices: (character) => skeletons[character]!.bones.flatMap((bone) => [...bone.getAbsoluteMatrix().asArray()]),
  };
}
