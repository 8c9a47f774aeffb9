import type { GLTF } from "@gltf-transform/core";
import { quote } from "../format/diagnostics.ts";
import { groupBy } from "../rig/group-by.ts";
import { type Animation, channelSizes, type Joint, type Morph, type Track } from "../rig/rig.ts";
import { openAccessors } from "./accessors.ts";
import type { ModelData } from "./buffers.ts";
import { entry, EXPORT_AGAIN, refuseModel } from "./container.ts";
import { LARGEST_VALUE, uniqueNames } from "./skeleton.ts";

const interpolations = new Map<string, Track["interpolation"]>([
  ["STEP", "step"],
  ["LINEAR", "linear"],
  ["CUBICSPLINE", "cubic"],
]);
const paths: readonly string[] = ["translation", "rotation", "scale", "weights"];

/** Other channels, such as those that animate materials, are not ours to play. */
function movesNode({ target: { node, path } }: GLTF.IAnimationChannel): boolean {
  return node !== undefined && paths.includes(path);
}

/** About what a track takes besides its keys. One short channel makes a track for each of a mesh's morph targets. */
const MORPH_TRACK_BYTES = 256;

/** Channels share their times, but each may need its own copy of its values. */
function accessorsOf(animations: readonly GLTF.IAnimation[], morphsOfNode: ReadonlyMap<number, readonly number[]>) {
  const inputs = new Set<number>();
  const outputs: number[] = [];
  let morphTracks = 0;
  for (const { channels, samplers } of animations) {
    for (const { sampler, target } of channels.filter(movesNode)) {
      const { input, output } = entry(samplers, sampler, "sampler");
      inputs.add(input);
      outputs.push(output);
      if (target.path === "weights") morphTracks += morphsOfNode.get(target.node!)?.length ?? 0;
    }
  }
  return { inputs, outputs, morphTracks };
}

const FLOAT_ROUNDING = 2e-7;

/** Scales each quaternion to length 1, which quantized keys only come near. Channels may share keys, so it copies. */
function normalized(rotations: Float32Array): Float32Array {
  let unit = rotations;
  for (let at = 0; at < unit.length; at += 4) {
    const length = Math.sqrt(unit[at]! ** 2 + unit[at + 1]! ** 2 + unit[at + 2]! ** 2 + unit[at + 3]! ** 2);
    if (Math.abs(length - 1) < FLOAT_ROUNDING) continue;
    if (unit === rotations) unit = rotations.slice();
    for (let part = 0; part < 4; part++)
      unit[at + part] = length > 1e-6 ? unit[at + part]! / length : Number(part === 3);
  }
  return unit;
}

function areSane(values: Float32Array): boolean {
  for (let at = 0; at < values.length; at++) if (!(Math.abs(values[at]!) <= LARGEST_VALUE)) return false;
  return true;
}

function isSorted(times: Float32Array): boolean {
  for (let key = 1; key < times.length; key++) if (times[key]! < times[key - 1]!) return false;
  return true;
}

/** One morph's values out of a channel that interleaves those of all the mesh's morphs. */
function column(values: Float32Array, index: number, columns: number): Float32Array {
  return Float32Array.from({ length: values.length / columns }, (_, row) => values[row * columns + index]!);
}

export async function readAnimations(
  model: ModelData,
  joints: readonly Joint[],
  morphs: readonly Morph[],
): Promise<Animation[]> {
  const animations = model.json.animations ?? [];
  const jointOfNode = new Map(joints.map(({ node }, index) => [node, index]));
  const morphsOfNode = groupBy(morphs.keys(), (morph) => morphs[morph]!.node);
  const { inputs, outputs, morphTracks } = accessorsOf(animations, morphsOfNode);
  const read = await openAccessors(model, [...inputs, ...outputs], morphTracks * MORPH_TRACK_BYTES);
  const unchecked = new Set(inputs);

  return uniqueNames(animations.map(({ name }, index) => ({ name, index }))).map((name, index) => {
    const { channels, samplers } = animations[index]!;
    const refuseKeys = ({ node, path }: GLTF.IAnimationChannelTarget, fault: string) => {
      const joint = quote(joints[jointOfNode.get(node!)!]?.name);
      return refuseModel(`In the animation ${quote(name)}, the ${path} of ${joint} has ${fault}. ${EXPORT_AGAIN}`);
    };
    const tracks: Track[] = [];
    let duration = 0;
    for (const { target, sampler } of channels.filter(movesNode)) {
      const { input, output, interpolation: kind = "LINEAR" } = samplers[sampler]!;
      const times = read(input);
      const values = read(output);
      const interpolation = interpolations.get(kind) ?? refuseKeys(target, `the interpolation ${quote(kind)}`);
      const isNew = unchecked.delete(input);
      if ((isNew && !areSane(times)) || !areSane(values)) refuseKeys(target, "keys that are NaN or infinite");
      if (isNew && !isSorted(times)) refuseKeys(target, "keys that are out of order");

      const { node, path } = target;
      const size = path === "weights" ? (morphsOfNode.get(node!)?.length ?? 0) : channelSizes[path];
      if (times.length === 0 || size === 0) continue;
      const expected = times.length * size * (interpolation === "cubic" ? 3 : 1);
      if (values.length !== expected) {
        refuseKeys(target, `${values.length} numbers where its ${times.length} keys need ${expected}`);
      }
      duration = Math.max(duration, times[times.length - 1]!);
      if (path === "weights") {
        for (const [at, morph] of morphsOfNode.get(node!)!.entries()) {
          tracks.push({ channel: "morph", target: morph, interpolation, times, values: column(values, at, size) });
        }
      } else {
        const keys = path === "rotation" && interpolation !== "cubic" ? normalized(values) : values;
        tracks.push({ channel: path, target: jointOfNode.get(node!)!, interpolation, times, values: keys });
      }
    }
    return { name, duration, tracks };
  });
}
