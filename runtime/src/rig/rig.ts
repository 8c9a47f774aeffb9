import type { Curve } from "../pose/curve.ts";

export type Vector3 = readonly [x: number, y: number, z: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** Translation, rotation and scale, local to a parent. */
export interface Transform {
  readonly t: Vector3;
  readonly r: Quaternion;
  readonly s: Vector3;
}

export interface Joint {
  /** Unique in the rig: the glTF node's name, or `name#index` where that is missing or repeated. */
  readonly name: string;
  /** The index of the node in the glTF file. */
  readonly node: number;
  /** The parent's index in `joints`, always lower than this joint's; -1 at the top. */
  readonly parent: number;
  readonly bind: Transform;
}

/** One morph target of one mesh node. Several meshes may have a target of the same name. */
export interface Morph {
  readonly name: string;
  /** The index of the mesh's node in the glTF file. */
  readonly node: number;
  /** The target's index within the mesh. */
  readonly target: number;
  readonly bind: number;
}

export type Channel = "translation" | "rotation" | "scale" | "morph";

/** The keys of one property of one joint or morph. */
export interface Track extends Curve {
  readonly channel: Channel;
  /** An index into the rig's `morphs` for the morph channel, else into its `joints`. */
  readonly target: number;
}

export interface Animation {
  /** Unique in the rig: the glTF animation's name, or `name#index` where that is missing or repeated. */
  readonly name: string;
  /** The time of the last key, in seconds. */
  readonly duration: number;
  readonly tracks: readonly Track[];
}

export interface Skin {
  /** Indices into the rig's `joints`. */
  readonly joints: readonly number[];
  /** 16 numbers for each of `joints`, column-major. */
  readonly inverseBindMatrices: Float32Array;
}

/** The vertices that a joint moves more than any other does, in the joint's own space. */
export interface JointBounds {
  readonly centre: Vector3;
  readonly min: Vector3;
  readonly max: Vector3;
}

/** A piece of a character's surface, as points that are spread evenly over its area. */
export interface SurfacePatch {
  /** The joint that moves it most, as an index into the rig's `joints`. */
  readonly joint: number;
  /** True for a mesh that hangs from the joint, and false for a part of a skin. */
  readonly isRigid: boolean;
  /** Three numbers for each point, in the joint's own space. */
  readonly points: Float32Array;
}

/** A character's skeleton, morph targets and animations, in glTF's space. Made by `readGltf`, and never changed. */
export interface Rig {
  /** Parents come before their children. Poses and matrices are in this order. */
  readonly joints: readonly Joint[];
  readonly morphs: readonly Morph[];
  readonly animations: readonly Animation[];
  /** In the file's order. */
  readonly skins: readonly Skin[];
  /**
   * For each of `joints`, its part of the mesh, or undefined if it has none. Only `readGltfWithBounds` gives
   * these, and not for a skin compressed with Draco.
   */
  readonly bounds?: readonly (JointBounds | undefined)[] | undefined;
  /** The shape of its meshes, which a ragdoll is fitted to. It comes with `bounds`. */
  readonly surface?: readonly SurfacePatch[] | undefined;
  /** @internal Set if its animations are packed clips, which have no tracks. */
  readonly isPacked?: true;
  /** False for a file that holds only a skeleton and clips. */
  readonly hasMesh: boolean;
  /** The joint's name for each human bone (`hips`, `leftUpperArm`) that a VRM file declares, by VRM 1.0's names. */
  readonly humanoid: Readonly<Record<string, string>>;
}

export const channelSizes: Readonly<Record<Channel, number>> = { translation: 3, rotation: 4, scale: 3, morph: 1 };
