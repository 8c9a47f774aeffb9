// What the converters share in writing a .glb.
import {
  type Accessor,
  type Animation,
  Document,
  type GLTF,
  Logger,
  type Node,
  type TypedArray,
  WebIO,
} from "@gltf-transform/core";
import type { Bytes } from "./model-file.ts";

export interface Converted {
  readonly glb: Bytes;
  /** What had to be left out. */
  readonly warnings: readonly string[];
}

export function createDocument(): Document {
  return new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
}

export function addAccessor(document: Document, type: GLTF.AccessorType, array: TypedArray): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document.createAccessor(undefined, buffer).setType(type).setArray(array);
}

const KEY_TYPES = { translation: "VEC3", rotation: "VEC4", scale: "VEC3", weights: "SCALAR" } as const;

export interface Channel {
  readonly node: Node;
  readonly path: keyof typeof KEY_TYPES;
  readonly values: Float32Array<ArrayBuffer>;
}

/** Of a rotation's two quaternions, each key gets the one nearer to the key before. */
function keepHemisphere(keys: Float32Array): void {
  for (let at = 4; at < keys.length; at += 4) {
    let dot = 0;
    for (let part = at; part < at + 4; part++) dot += keys[part]! * keys[part - 4]!;
    if (dot < 0) for (let part = at; part < at + 4; part++) keys[part] = -keys[part]!;
  }
}

export function addChannel(document: Document, animation: Animation, times: Accessor, channel: Channel): void {
  const { node, path, values } = channel;
  if (path === "rotation") keepHemisphere(values);
  const output = addAccessor(document, KEY_TYPES[path], values);
  const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
  animation.addSampler(sampler);
  animation.addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
}

export function writeGlb(document: Document): Promise<Bytes> {
  return new WebIO().setLogger(document.getLogger()).writeBinary(document);
}
