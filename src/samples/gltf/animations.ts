import type { Accessor, Document, Node } from "@gltf-transform/core";
import type { Clip } from "../clips/index.ts";
import { KEYS_PER_SECOND } from "../facts.ts";
import { MORPHS, Pose } from "../pose.ts";
import type { JointName } from "../skeleton.ts";
import { addAccessor, addFloats, addShorts } from "./accessors.ts";

const REST = new Pose();
const ACCESSOR_TYPES = { translation: "VEC3", rotation: "VEC4", weights: "SCALAR" } as const;

function same(a: readonly number[], b: readonly number[]): boolean {
  return a.every((value, index) => Math.abs(value - (b[index] ?? Number.NaN)) < 1e-6);
}

/** Gives each quaternion the sign that is nearer to the one before, so that any player takes the short way. */
function withoutFlips(quaternions: readonly number[][]): number[][] {
  let before: number[] = [];
  return quaternions.map((parts) => {
    const dot = parts.reduce((sum, part, index) => sum + part * (before[index] ?? 0), 0);
    before = dot < 0 ? parts.map((part) => -part) : parts;
    return before;
  });
}

/** Bakes a clip. A channel that stays at rest is left out, and one that holds another value gets just two keys. */
export function addAnimation(document: Document, clip: Clip, joints: ReadonlyMap<JointName, Node>, face?: Node): void {
  const animation = document.createAnimation(clip.name);
  const steps = Math.round(clip.duration * (clip.keysPerSecond ?? KEYS_PER_SECOND));
  const poses = Array.from({ length: steps + 1 }, (_, key) => clip.poseAt(key / steps));

  const timesByCount = new Map<number, Accessor>();
  const times = (count: number) => {
    const seconds = Float32Array.from({ length: count }, (_, key) => (clip.duration * key) / (count - 1));
    const accessor = timesByCount.get(count) ?? addAccessor(document, "SCALAR", seconds);
    timesByCount.set(count, accessor);
    return accessor;
  };

  const addChannel = (node: Node, path: keyof typeof ACCESSOR_TYPES, read: (pose: Pose) => number[]) => {
    const values = path === "rotation" ? withoutFlips(poses.map(read)) : poses.map(read);
    if (values.every((value) => same(value, read(REST)))) return;
    const [first = []] = values;
    const keys = values.every((value) => same(value, first)) ? [first, first] : values;
    const addValues = clip.quantized && path === "rotation" ? addShorts : addFloats;
    const sampler = document
      .createAnimationSampler()
      .setInterpolation("LINEAR")
      .setInput(times(keys.length))
      .setOutput(addValues(document, ACCESSOR_TYPES[path], keys.flat()));
    animation
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  };

  for (const [name, node] of joints) {
    addChannel(node, "translation", (pose) => pose.translation(name).toArray());
    addChannel(node, "rotation", (pose) => pose.rotation(name).toArray());
  }
  if (face) addChannel(face, "weights", (pose) => MORPHS.map((name) => pose.face[name]));
}
