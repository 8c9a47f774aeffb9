import type { GLTF } from "@gltf-transform/core";
import { refuse } from "../format/diagnostics.ts";
import { limits } from "../format/limits.ts";
import { byAxis, NO_ROTATION } from "../rig/math.ts";
import type { Joint, Morph, Quaternion, Transform } from "../rig/rig.ts";
import { entry, EXPORT_AGAIN, refuseModel } from "./container.ts";
import { decompose } from "../rig/decompose.ts";

/** Larger values could overflow float32 once they are multiplied together. */
export const LARGEST_VALUE = 1e15;

function isSane(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) <= LARGEST_VALUE;
}

/** A name that is missing, repeated, or the same as one made here becomes `name#index`. */
export function uniqueNames(items: readonly { name: unknown; index: number }[]): string[] {
  const names = items.map(({ name }) => (typeof name === "string" ? name.normalize() : ""));
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const isKept = (name: string) => name !== "" && counts.get(name) === 1;
  const kept = new Map(names.flatMap((name, at) => (isKept(name) ? [[name, at] as const] : [])));
  const waiting = names.flatMap((name, at) => (isKept(name) ? [] : [at]));
  for (const at of waiting) {
    const numbered = `${names[at]}#${items[at]!.index}`;
    names[at] = numbered;
    const rival = kept.get(numbered);
    if (rival !== undefined) waiting.push(rival);
  }
  return names;
}

function unitRotation(rotation: readonly number[]): Quaternion {
  const length = Math.hypot(...rotation);
  const [x = 0, y = 0, z = 0, w = 1] = rotation.map((part) => part / length);
  return length > 1e-6 ? [x, y, z, w] : NO_ROTATION;
}

export function restTransform(node: GLTF.INode, index: number): Transform {
  const { matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  const isValid = (values: unknown, size: number) =>
    Array.isArray(values) && values.length === size && values.every(isSane);
  if (!(isValid(translation, 3) && isValid(rotation, 4) && isValid(scale, 3) && (!matrix || isValid(matrix, 16)))) {
    refuseModel(`The transform of node ${index} is not made of valid numbers. ${EXPORT_AGAIN}`);
  }
  const { t, r, s } = matrix
    ? decompose(matrix)
    : { t: byAxis((axis) => translation[axis]!), r: rotation, s: byAxis((axis) => scale[axis]!) };
  return { t, r: unitRotation(r), s };
}

function parentsOf(nodes: readonly GLTF.INode[]): Map<number, number> {
  const parents = new Map<number, number>();
  for (const [index, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      entry(nodes, child, "node");
      if (parents.has(child))
        refuseModel(`Node ${child} has two parents, so the hierarchy is not a tree. ${EXPORT_AGAIN}`);
      parents.set(child, index);
    }
  }
  return parents;
}

/** Every node that is a skin's joint, animated or among `humanBones`, and their ancestors, depth first. */
export function readJoints(json: GLTF.IGLTF, humanBones: Iterable<number>): Joint[] {
  const nodes = json.nodes ?? [];
  const parents = parentsOf(nodes);
  const animated = new Set<number>();
  for (const { channels } of json.animations ?? []) {
    for (const { target } of channels) if (target.node !== undefined) animated.add(target.node);
  }
  // A packed character has no animations left to tell these by.
  const listed: unknown = (json.asset?.extras as { animatedNodes?: unknown } | undefined)?.animatedNodes;
  for (const node of Array.isArray(listed) ? listed : []) animated.add(node as number);
  const members = new Set<number>();
  for (const start of [...(json.skins ?? []).flatMap((skin) => skin.joints), ...animated, ...humanBones]) {
    entry(nodes, start, "node");
    for (let at: number | undefined = start; at !== undefined && !members.has(at); at = parents.get(at))
      members.add(at);
  }
  if (members.size > limits.joints) {
    const counts = `${members.size.toLocaleString("en")} joints, past the limit of ${limits.joints.toLocaleString("en")}`;
    refuse("limit-exceeded", `The model has ${counts}. Export it with its deforming joints only.`);
  }

  const order = new Map<number, number>();
  const waiting = [...members].filter((index) => !parents.has(index)).sort((a, b) => b - a);
  for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
    order.set(index, order.size);
    waiting.push(...(nodes[index]!.children ?? []).filter((child) => members.has(child)).reverse());
  }
  const unreached = [...members].find((index) => !order.has(index));
  if (unreached !== undefined) refuseModel(`The hierarchy above node ${unreached} has a cycle. ${EXPORT_AGAIN}`);

  const indices = [...order.keys()];
  const names = uniqueNames(indices.map((index) => ({ name: nodes[index]!.name, index })));
  return indices.map((index, joint) => ({
    name: names[joint]!,
    node: index,
    parent: order.get(parents.get(index) ?? -1) ?? -1,
    bind: restTransform(nodes[index]!, index),
  }));
}

/** Every morph target of every mesh node, animated or not. */
export function readMorphs(json: GLTF.IGLTF): Morph[] {
  const morphedOf = json.meshes?.map(({ primitives }) => primitives.find(({ targets }) => targets?.length));
  let count = 0;
  return (json.nodes ?? []).flatMap((node, index) => {
    if (node.mesh === undefined) return [];
    const mesh = entry(json.meshes, node.mesh, "mesh");
    const morphed = morphedOf![node.mesh];
    if ((count += morphed?.targets?.length ?? 0) > limits.morphs) {
      const most = limits.morphs.toLocaleString("en");
      refuse("limit-exceeded", `The model is past the limit of ${most} morph targets. Export the character alone.`);
    }
    // VRM 0.x keeps the names on the primitives.
    const names: unknown = mesh.extras?.targetNames ?? morphed?.extras?.targetNames;
    return (morphed?.targets ?? []).map((_, target) => {
      const name: unknown = Array.isArray(names) ? names[target] : undefined;
      const bind = (node.weights ?? mesh.weights)?.[target] ?? 0;
      if (!isSane(bind)) refuseModel(`A morph weight of node ${index} is not a valid number. ${EXPORT_AGAIN}`);
      return {
        name: (typeof name === "string" && name !== "" ? name : `${mesh.name ?? ""}#${target}`).normalize(),
        node: index,
        target,
        bind,
      };
    });
  });
}
