import { limits } from "@animgraph/runtime/authoring";
import {
  evaluateLayeredChannel,
  evaluateLayeredProperty,
  type FBXAnimationStackData,
  type FBXCurveNodeData,
} from "@babylonjs/loaders/FBX/interpreter/animation.js";
import type { FBXModelData } from "@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js";
import type { Accessor, GLTF, Node } from "@gltf-transform/core";
import { checkSize } from "../files/check-size.ts";
import type { MorphedMesh } from "./meshes.ts";
import { addAccessor, type Conversion, IGNORES_PARENT_SCALE, localMatrix, type Placement } from "./parts.ts";
import { toTrs } from "./space.ts";

const CHANNELS = [
  { path: "translation", curve: "T", type: "VEC3" },
  { path: "rotation", curve: "R", type: "VEC4" },
  { path: "scale", curve: "S", type: "VEC3" },
] as const;
/** Times, in seconds, and values that are closer than these are the same. */
const SAME_TIME = 1e-4;
const SAME_VALUE = 1e-6;
const BYTES_PER_JOINT_KEY = 40;

/** The keys' own times, and every frame between them: FBX interpolates Euler angles on curves that glTF lacks. */
function sampleTimes(stack: FBXAnimationStackData, curveNodes: readonly FBXCurveNodeData[], frameRate: number) {
  const keys = new Set<number>();
  for (const { curves } of curveNodes) for (const curve of curves) for (const { time } of curve.keys) keys.add(time);
  const sorted = [...keys].sort((a, b) => a - b);
  const [start, stop] =
    stack.stopTime > stack.startTime ? [stack.startTime, stack.stopTime] : [sorted[0] ?? 0, sorted.at(-1) ?? 0];
  const anchors = [start, ...sorted.filter((time) => time > start && time < stop), stop];
  return {
    most: anchors.length + (stop - start) * frameRate,
    list() {
      const times = [start];
      for (const anchor of anchors) {
        const from = times.at(-1)!;
        if (anchor - from < SAME_TIME) continue;
        const steps = Math.max(1, Math.round((anchor - from) * frameRate));
        for (let step = 1; step <= steps; step++) times.push(from + ((anchor - from) * step) / steps);
      }
      return times;
    },
  };
}

/** Of a rotation's two quaternions, each key gets the one nearer to the key before. */
function keepHemisphere(rotations: readonly number[][]) {
  for (const [key, rotation] of rotations.entries()) {
    const dot = rotation.reduce((sum, part, at) => sum + part * (rotations[key - 1]?.[at] ?? 0), 0);
    if (dot < 0) for (const [at, part] of rotation.entries()) rotation[at] = -part;
  }
}

function isNear(a: readonly number[], b: readonly number[]): boolean {
  return a.every((part, at) => Math.abs(part - b[at]!) < SAME_VALUE);
}

function addClip(conversion: Conversion, stack: FBXAnimationStackData, morphed: readonly MorphedMesh[], spend: Spend) {
  const { document, parts, space, fbx } = conversion;
  const curvesOf = new Map<number, FBXCurveNodeData[]>();
  for (const each of stack.curveNodes)
    curvesOf.set(each.targetModelId, [...(curvesOf.get(each.targetModelId) ?? []), each]);
  const isKeyed = (id: number) => curvesOf.has(id);
  const moved = [...parts.values()].filter(
    ({ model, node, parent }) =>
      !node.isDisposed() &&
      (isKeyed(model.id) || (model.inheritType === IGNORES_PARENT_SCALE && parent && isKeyed(parent.model.id))),
  );
  const meshes = morphed.filter(({ channels }) => channels.some(({ id }) => isKeyed(id)));
  const ids = [...moved.map(({ model }) => model), ...meshes.flatMap(({ channels }) => channels)].map(({ id }) => id);
  if (ids.length === 0) return;

  const curveNodes = ids.flatMap((id) => curvesOf.get(id) ?? []);
  const sampling = sampleTimes(stack, curveNodes, fbx.frameRate > 0 ? fbx.frameRate : 30);
  spend(sampling.most * ids.length * BYTES_PER_JOINT_KEY);
  const times = sampling.list();
  const animation = document.createAnimation(stack.name);
  const inputs = new Map<boolean, Accessor>();
  function addChannel(node: Node, path: GLTF.AnimationChannelTargetPath, type: GLTF.AccessorType, keys: number[][]) {
    const isStill = keys.every((key) => isNear(key, keys[0]!));
    const thin = <Key>(all: Key[]) => (isStill && all.length > 2 ? [all[0]!, all.at(-1)!] : all);
    if (!inputs.has(isStill)) {
      const seconds = Float32Array.from(thin(times), (time) => time - times[0]!);
      inputs.set(isStill, addAccessor(document, "SCALAR", seconds));
    }
    const output = addAccessor(document, type, Float32Array.from(thin(keys).flat()));
    const sampler = document.createAnimationSampler().setInput(inputs.get(isStill)!).setOutput(output);
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel);
  }

  function placementAt(model: FBXModelData, time: number): Placement {
    const [curves, { layers }] = [curvesOf.get(model.id) ?? [], stack];
    return {
      translation: evaluateLayeredChannel(curves, layers, "T", model.translation, model.rotationOrder, time),
      rotation: evaluateLayeredChannel(curves, layers, "R", model.rotation, model.rotationOrder, time),
      scale: evaluateLayeredChannel(curves, layers, "S", model.scale, model.rotationOrder, time),
    };
  }
  for (const { model, parent, node, local } of moved) {
    const poses = times.map((time) => {
      const above =
        parent && (model.inheritType === IGNORES_PARENT_SCALE ? placementAt(parent.model, time) : parent.model);
      return toTrs(localMatrix(model, placementAt(model, time), above, space));
    });
    const rest = toTrs(local);
    for (const { path, curve, type } of CHANNELS) {
      const keys = poses.map((pose): number[] => pose[path]);
      if (path === "rotation") keepHemisphere(keys);
      // A pivot makes a turn move the joint too, so a channel with no curve may still change.
      const hasCurve = curvesOf.get(model.id)?.some((each) => each.type === curve);
      if (hasCurve || !keys.every((key) => isNear(key, rest[path]))) addChannel(node, path, type, keys);
    }
  }
  for (const { node, channels } of meshes) {
    const keys = times.map((time) =>
      channels.map(({ id, deformPercent }) => {
        const sources = (curvesOf.get(id) ?? []).map(({ layerIndex, curves }) => ({ layerIndex, curves }));
        return evaluateLayeredProperty(sources, stack.layers, ["d|DeformPercent"], [deformPercent], time)[0]! / 100;
      }),
    );
    addChannel(node, "weights", "SCALAR", keys);
  }
  if (inputs.size === 0) animation.dispose();
}

type Spend = (bytes: number) => void;

/** A take that moves nothing, such as the empty one in every Mixamo file, is left out. */
export function addClips(conversion: Conversion, morphed: readonly MorphedMesh[]): void {
  let spent = 0;
  const spend: Spend = (bytes) => checkSize("Its animation", (spent += bytes), limits.decodedClipBytes);
  for (const stack of conversion.fbx.animations) addClip(conversion, stack, morphed, spend);
}
