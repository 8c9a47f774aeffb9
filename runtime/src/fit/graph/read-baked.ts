import { rareFeatures } from "../../graph/rare-features.ts";
import { Allocations } from "../../pose/allocations.ts";
import { LANES, SCALAR_INDEX } from "../../pose/layout.ts";
import { bakeClip, type ClipRecipe, packedClips, type ShapedClip, shapeClip } from "../../rig/clips/bake-clip.ts";
import { PoseSpace } from "../../rig/pose-space.ts";
import { type Channel, channelSizes, type Rig, type Track } from "../../rig/rig.ts";
import { constantTrack } from "../../rig/make-tracks.ts";
import { jointChannels } from "../../rig/tracks.ts";

/** Plays a packed clip at each of its keys, and gives the tracks that leave the rest pose. */
function sample(space: PoseSpace, recipe: ClipRecipe, times: Float32Array, allocations: Allocations): ShapedClip {
  const { heap, rig } = space;
  const { block, path, morphs, measure } = bakeClip(space, recipe, allocations, rareFeatures);
  const rest = space.rests[recipe.reference ? "neutral" : "bind"];
  const pose = space.newPose(rest.kind, allocations);
  const emptyTrack = (channel: Channel, target: number): Track => {
    const values = new Float32Array(times.length * channelSizes[channel]);
    return { channel, target, interpolation: "linear", times, values };
  };
  const all = [
    ...rig.joints.flatMap((_, joint) => jointChannels.map((channel) => emptyTrack(channel, joint))),
    ...morphs.map((morph) => emptyTrack("morph", morph)),
  ];
  for (const [key, time] of times.entries()) {
    heap.f64[SCALAR_INDEX] = time;
    heap.kernels.sample(pose, block.address);
    for (const { channel, target, values } of all) {
      const [size, start] = [channelSizes[channel], pose / 4 + space.placeOf(channel, target)];
      for (let part = 0; part < size; part++) values[key * size + part] = heap.f32[start + part * LANES]!;
    }
  }
  const tracks = all.flatMap((track) => {
    const { channel, target, values } = track;
    const first = [...values.subarray(0, channelSizes[channel])];
    if (values.some((value, at) => value !== first[at % first.length])) return track;
    const isAtRest = first.every((value, part) => value === rest.values[space.placeOf(channel, target) + part * LANES]);
    return isAtRest ? [] : constantTrack(channel, target, first);
  });
  return { tracks, path, measure };
}

/** A clip's keys as they play, whether or not it is packed. */
export function readBaked(rig: Rig, recipe: ClipRecipe): ShapedClip {
  const packed = packedClips.get(recipe.source.animation);
  if (!packed) return shapeClip(rig, recipe, rareFeatures);
  const allocations = new Allocations();
  try {
    const space = PoseSpace.of(rig, allocations);
    return sample(space, recipe, packed.keyTimes(space, recipe.variant ?? 0), allocations);
  } finally {
    allocations.release();
  }
}
