import type { Rig } from "@animgraph/runtime";
import {
  AnimationClip,
  AnimationMixer,
  AnimationUtils,
  Bone,
  Group,
  InterpolateDiscrete,
  InterpolateLinear,
  type Object3D,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from "three";
import { type Crowd, FRAME_SECONDS, headStart, type Workload } from "../workload.ts";
import { type PeerClip, peerClips, type Tracks } from "./peer-clips.ts";

const properties = { translation: "position", rotation: "quaternion", scale: "scale" };

function toClip({ name, duration, tracks, isAdditive }: PeerClip): AnimationClip {
  const converted = tracks.map(({ channel, target, interpolation, times, values }) => {
    const Track = channel === "rotation" ? QuaternionKeyframeTrack : VectorKeyframeTrack;
    const mode = interpolation === "step" ? InterpolateDiscrete : InterpolateLinear;
    return new Track(`joint${target}.${properties[channel]}`, times.slice(), values.slice(), mode).optimize();
  });
  const clip = new AnimationClip(name, duration, converted);
  return isAdditive ? AnimationUtils.makeClipAdditive(clip) : clip;
}

function makeSkeleton(rig: Rig): { top: Group; bones: Bone[] } {
  const top = new Group();
  const bones: Bone[] = [];
  for (const { parent, bind } of rig.joints) {
    const bone = new Bone();
    bone.position.fromArray(bind.t);
    bone.quaternion.fromArray(bind.r);
    bone.scale.fromArray(bind.s);
    (bones[parent] ?? top).add(bone);
    bones.push(bone);
  }
  return { top, bones };
}

/** Returns the way to start W on a character, whose joints it renames. The mixers share their clips. */
export function mixersFor(workload: Workload, tracks: Tracks) {
  const clips = peerClips(workload, tracks).map((clip) => ({ clip: toClip(clip), weight: clip.weight }));
  return (top: Object3D, joints: readonly Object3D[], character: number): AnimationMixer => {
    for (const [index, joint] of joints.entries()) joint.name = `joint${index}`;
    const mixer = new AnimationMixer(top);
    for (const { clip, weight } of clips) mixer.clipAction(clip).setEffectiveWeight(weight).play();
    return mixer.update(headStart(character));
  };
}

/** An `AnimationMixer` on a bare skeleton, as far as model matrices. */
export function threeCrowd(workload: Workload, count: number, tracks: Tracks): Crowd {
  const startMixer = mixersFor(workload, tracks);
  const crowd = Array.from({ length: count }, (_, character) => {
    const { top, bones } = makeSkeleton(workload.rig);
    return { top, bones, mixer: startMixer(top, bones, character) };
  });
  return {
    frame() {
      for (let character = 0; character < count; character++) {
        const { mixer, top } = crowd[character]!;
        mixer.update(FRAME_SECONDS);
        top.updateMatrixWorld();
      }
    },
    matrices: (character) => crowd[character]!.bones.flatMap((bone) => bone.matrixWorld.elements),
  };
}
