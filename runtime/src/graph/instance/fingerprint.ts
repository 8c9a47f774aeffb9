// Tells graphs apart that behave differently. It hashes what they were made from and nothing worked out from that,
// since JavaScript engines round a sine differently, and a server's snapshot must fit its clients' graphs.
import type { CheckedNode } from "../../format/checked.ts";
import { isObject } from "../../format/document.ts";
import type { Settings } from "../../format/document-fields.ts";
import { packedClips } from "../../rig/clips/bake-clip.ts";
import type { ClipSource } from "../../rig/clips/clip-source.ts";
import type { Animation, Rig } from "../../rig/rig.ts";
import type { Registry } from "../compile/registry.ts";
import { hashOf } from "./hash.ts";

/** The order of an object's keys means nothing. */
function inOrder(_: string, value: unknown): unknown {
  const entries = value instanceof Map ? [...value] : isObject(value) ? Object.entries(value) : undefined;
  return entries?.sort(([a], [b]) => (a < b ? -1 : 1)) ?? value;
}

function hashOfJson(value: unknown, seed?: number): number {
  return hashOf(new TextEncoder().encode(JSON.stringify(value, inOrder)), seed);
}

const known = new WeakMap<Rig | Animation, number>();

function hashOfSkeleton(rig: Rig): number {
  // Rounded, since a transform may have been worked out from a matrix.
  const joints = () =>
    rig.joints.map(({ name, parent, bind: { t, r, s } }) => [name, parent, [...t, ...r, ...s].map(Math.fround)]);
  if (!known.has(rig)) known.set(rig, hashOfJson([joints(), rig.morphs.map(({ name, bind }) => [name, bind])]));
  return known.get(rig)!;
}

function hashOfKeys({ tracks }: Animation): number {
  let hash = hashOfJson(tracks.map(({ channel, target, interpolation }) => [channel, target, interpolation]));
  for (const { buffer, byteOffset, byteLength } of tracks.flatMap(({ times, values }) => [times, values]))
    hash = hashOf(new Uint8Array(buffer, byteOffset, byteLength), hash);
  return hash;
}

function hashOfSource({ rig, animation }: ClipSource): number[] {
  if (!known.has(animation)) known.set(animation, packedClips.get(animation)?.checksum ?? hashOfKeys(animation));
  return [hashOfSkeleton(rig), known.get(animation)!];
}

function describeNode({ path, type, disabled, attributes, wires, literals, actions, machine }: CheckedNode): unknown {
  const sources = [...wires].map(([input, list]) => [input, list.map(({ node, port }) => [node.name, port])]);
  const transitions = machine?.transitions.map(({ settings }) => settings);
  return [path, type.type, disabled, attributes, sources, literals, actions, machine?.entry?.name, transitions];
}

/** Leaves out the names of files, and all that only the editor reads. */
function describeSettings(settings: Settings): unknown {
  const { scale, up, facing, clips, clipSets, skeletons, masks, rootMotion, mirror, ragdoll } = settings;
  const shapes = Object.entries(clips).map(([id, clip]) => [id, { ...clip, file: "" }] as const);
  return [scale, up, facing, new Map(shapes), clipSets, skeletons, masks, rootMotion, mirror, ragdoll];
}

export function fingerprintOf(rig: Rig, { nodes, documents, clipSources }: Registry): number {
  const parts = [
    ...documents.map(({ settings, parameters, footLock }) => [
      describeSettings(settings),
      parameters,
      footLock?.attributes,
    ]),
    ...[...nodes.values()].map(({ node }) => describeNode(node)),
    [...clipSources].map(hashOfSource),
  ];
  return parts.reduce((hash: number, part) => hashOfJson(part, hash), hashOfSkeleton(rig));
}
