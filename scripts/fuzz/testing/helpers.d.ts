import type { GraphDocument, Instance, NodeData, Rig } from "@animgraph/runtime";
import type { Ragdoll, RagdollOptions } from "@animgraph/runtime/rapier";
import type { Arbitrary } from "fast-check";

type Settings = Required<Pick<GraphDocument, "clips">>;
type Stored = Record<string, unknown>;

export const turningRig: Rig;
export const gaitSettings: Settings;
export function randomTree(seed: number): Record<string, NodeData>;
export const machineRig: Rig;
export const machineSettings: Settings;
export function randomMachine(depth: number, isNested: boolean): Arbitrary<NodeData>;
export function liveBytes(): number;

export function bvhText(take: { frames: number[][]; order?: string; scale?: number; bonePositions?: boolean }): string;
export function fbxText(options?: Stored): Uint8Array<ArrayBuffer>;

export const o3de: {
  id(key: string): string;
  node(className: string, key: string, fields?: Stored): Stored;
  tree(key: string, nodes: Stored[]): Stored;
  final(source: string): Stored;
  motion(key: string, clip: string): Stored;
  machine(key: string, nodes: Stored[], transitions: Stored[]): Stored;
  parameter(kind: string, name: string, fields?: Stored): Stored;
  condition(kind: string, fields: Stored): Stored;
  transition(from: string | undefined, to: string, conditions: Stored[], fields?: Stored): Stored;
  graphXml(states: Stored[], rest?: Stored): string;
  heroXml(): string;
};

type Keys = number[] | ArrayBufferView | Stored;

export class ModelFile {
  json: Stored;
  binary: Buffer;
  constructor(nodes: Stored[], rest?: Stored);
  view(array: ArrayBufferView, rest?: Stored): number;
  accessor(data: Keys, type: string): number;
  clip(name: string, tracks: { node: number; path: string; times: Keys; values: Keys; interpolation?: string }[]): this;
  mesh(targets: number, rest?: Stored): number;
  glb(): Buffer;
  gltf(uri?: string): Buffer;
}

interface PhysicsWorld {
  attach(hero: Instance, options: RagdollOptions): Ragdoll<unknown>;
  step(seconds: number): void;
  count(): number;
  dispose(): void;
}

export function physicsWorlds(): Promise<Record<string, () => PhysicsWorld>>;
