import { evaluateLayeredChannel, evaluateLayeredProperty } from "@babylonjs/loaders/FBX/interpreter/animation.js";
import type { FBXModelData } from "@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js";
import type { Accessor, vec3 } from "@gltf-transform/core";
import { addAccessor, addChannel, type Channel } from "../files/write-gltf.ts";
import { type Heir, type Placement, poseOf } from "./inheritance.ts";
import type { MorphedMesh } from "./meshes.ts";
import type { Conversion, Part } from "./parts.ts";
import { sampleTimes, type Take } from "./takes.ts";

/** Values that are closer than this are the same. */
const SAME_VALUE = 1e-6;
const WEIGHT = "d|DeformPercent";

interface Baked extends Channel {
  /** The numbers in one key. */
  readonly size: number;
}

function staysAt(key: ArrayLike<number>, values: Float32Array): boolean {
  return values.every((value, at) => Math.abs(value - Math.fround(key[at % key.length]!)) < SAME_VALUE);
}

function placementAt({ curvesOf, stack: { layers } }: Take, model: FBXModelData, time: number): Placement {
  const curves = curvesOf.get(model.id) ?? [];
  return {
    translation: evaluateLayeredChannel(curves, layers, "T", model.translation, model.rotationOrder, time),
    rotation: evaluateLayeredChannel(curves, layers, "R", model.rotation, model.rotationOrder, time),
    scale: evaluateLayeredChannel(curves, layers, "S", model.scale, model.rotationOrder, time),
  };
}

/** A part that does not move gets one key. */
function bakeParts({ parts, space }: Conversion, take: Take, times: readonly number[]): Baked[] {
  const scales = new Map<Heir, vec3>();
  const scaleOf = (heir: Heir) => scales.get(heir) ?? parts.get(heir.model.id)!.restScale;
  const tracks = take.placed.map((part) => {
    const keys = (size: number) => new Float32Array(size * (take.moving.has(part) ? times.length : 1));
    return { part, translation: keys(3), rotation: keys(4), scale: keys(3) };
  });
  const moving = tracks.filter(({ part }) => take.moving.has(part));
  for (const [frame, time] of times.entries()) {
    for (const { part, translation, rotation, scale } of frame === 0 ? tracks : moving) {
      const pose = poseOf(part, placementAt(take, part.model, time), scaleOf, space);
      scales.set(part, pose.scale);
      translation.set(pose.node.translation, 3 * frame);
      rotation.set(pose.node.rotation, 4 * frame);
      scale.set(part.keepsScaleApart ? pose.scale : pose.node.scale, 3 * frame);
    }
  }
  return tracks.flatMap(({ part, translation, rotation, scale }) => {
    const { node, scaled } = part;
    // A pivot makes a turn move the joint too, so a channel with no curve may still change.
    const channel = (curve: string, rest: readonly number[], baked: Channel) =>
      hasCurve(take, part, curve) || !staysAt(rest, baked.values) ? [{ ...baked, size: rest.length }] : [];
    return [
      ...channel("T", node.getTranslation(), { node, path: "translation", values: translation }),
      ...channel("R", node.getRotation(), { node, path: "rotation", values: rotation }),
      ...channel("S", scaled.getScale(), { node: scaled, path: "scale", values: scale }),
    ];
  });
}

function hasCurve({ curvesOf }: Take, { model }: Part, curve: string): boolean {
  return curvesOf.get(model.id)?.some(({ type }) => type === curve) ?? false;
}

function bakeMorphs({ curvesOf, stack }: Take, { node, channels }: MorphedMesh, times: readonly number[]): Baked {
  const values = new Float32Array(channels.length * times.length);
  for (const [at, { id, deformPercent }] of channels.entries()) {
    // A channel has one number to animate. Blender also writes its curve under the shape's own name.
    const sources = (curvesOf.get(id) ?? [])
      .filter(({ curves }) => curves.length > 0)
      .map(({ layerIndex, curves }) => ({ layerIndex, curves: [{ ...curves[0]!, channel: WEIGHT }] }));
    for (const [frame, time] of times.entries()) {
      const [percent = 0] = evaluateLayeredProperty(sources, stack.layers, [WEIGHT], [deformPercent], time);
      values[frame * channels.length + at] = percent / 100;
    }
  }
  return { node, path: "weights", values, size: channels.length };
}

export function addClip(conversion: Conversion, take: Take): void {
  const { document } = conversion;
  const times = sampleTimes(take);
  const baked = [...bakeParts(conversion, take, times), ...take.meshes.map((mesh) => bakeMorphs(take, mesh, times))];
  if (baked.length === 0) return;
  const animation = document.createAnimation(take.stack.name);
  const inputs = new Map<boolean, Accessor>();
  for (const { size, values, ...target } of baked) {
    const first = values.subarray(0, size);
    // A still channel keeps a key at each end.
    const isStill = times.length > 1 && staysAt(first, values);
    if (!inputs.has(isStill)) {
      const seconds = Float32Array.from(isStill ? [times[0]!, times.at(-1)!] : times, (time) => time - times[0]!);
      inputs.set(isStill, addAccessor(document, "SCALAR", seconds));
    }
    const keys = isStill ? Float32Array.of(...first, ...first) : values;
    addChannel(document, animation, inputs.get(isStill)!, { ...target, values: keys });
  }
}
