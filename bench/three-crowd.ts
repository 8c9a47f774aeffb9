import type { Animation, Rig } from "@animgraph/runtime";
import {
  AnimationClip,
  AnimationMixer,
  AnimationUtils,
  Bone,
  Group,
  InterpolateDiscrete,
  InterpolateLinear,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from "three";
import { type Contender, FRAME_SECONDS, headStart, LAYER_WEIGHT, type Workload } from "./workload.ts";

const properties = {
  translation: ["position", "t"],
  rotation: ["quaternion", "r"],
  scale: ["scale", "s"],
} as const;

/**
 * three.js gets its best case: a bare skeleton, and no track that holds a joint where it would be anyway. That is
 * its bind value, or for the additive clip any constant.
 */
function toClip(rig: Rig, { name, duration, tracks }: Animation, isAdditive: boolean): AnimationClip {
  const kept = tracks.flatMap(({ channel, target, interpolation, times, values }) => {
    if (channel === "morph") return [];
    if (interpolation === "cubic")
      throw new Error(`"${name}" has cubic keys, which this benchmark does not give three.js.`);
    const [property, part] = properties[channel];
    const bind = rig.joints[target]!.bind[part];
    const rest = isAdditive ? values : bind;
    if (values.every((value, at) => Math.abs(value - rest[at % bind.length]!) < 1e-5)) return [];
    const Track = channel === "rotation" ? QuaternionKeyframeTrack : VectorKeyframeTrack;
    const mode = interpolation === "step" ? InterpolateDiscrete : InterpolateLinear;
    return new Track(`joint${target}.${property}`, times.slice(), values.slice(), mode).optimize();
  });
  const clip = new AnimationClip(name, duration, kept);
  return isAdditive ? AnimationUtils.makeClipAdditive(clip) : clip;
}

function makeSkeleton(rig: Rig): { top: Group; bones: Bone[] } {
  const top = new Group();
  const bones: Bone[] = [];
  for (const { parent, bind } of rig.joints) {
    const bone = new Bone();
    bone.name = `joint${bones.length}`;
    bone.position.fromArray(bind.t);
    bone.quaternion.fromArray(bind.r);
    bone.scale.fromArray(bind.s);
    (bones[parent] ?? top).add(bone);
    bones.push(bone);
  }
  return { top, bones };
}

export function threeCrowd({ rig, walk, run, layer }: Workload, count: number): Contender {
  const clips = [toClip(rig, walk, false), toClip(rig, run, false), toClip(rig, layer, true)];
  const weights = [0.5, 0.5, LAYER_WEIGHT];
  const crowd = Array.from({ length: count }, (_, character) => {
    const skeleton = makeSkeleton(rig);
    const mixer = new AnimationMixer(skeleton.top);
    for (const [index, clip] of clips.entries()) mixer.clipAction(clip).setEffectiveWeight(weights[index]!).play();
    mixer.update(headStart(character));
    return { ...skeleton, mixer };
  });
  return {
    name: "three.js",
    frame() {
      for (let character = 0; character < count; character++) {
        const { mixer, top } = crowd[character]!;
        mixer.update(FRAME_SECONDS);
        top.updateMatrixWorld();
      }
    },
    positions: (character) => crowd[character]!.bones.flatMap((bone) => bone.matrixWorld.elements.slice(12, 15)),
  };
}
