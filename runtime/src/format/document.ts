import type { ActionSettings, ConditionSettings } from "./fields/condition-fields.ts";
import type { MaskData } from "./fields/fields.ts";
import type { Literal, ParameterInput, ParameterType } from "./ports.ts";
import type { TransitionSettings } from "./fields/transition-fields.ts";

/** The format version that this release reads and writes. */
export const FORMAT_VERSION = 1;

/** The contents of a `*.animgraph.json` file. */
export interface GraphDocument {
  $schema?: string;
  format: "animgraph";
  version: number;
  /** The character's glTF file, relative to the document. */
  character?: string;
  /** Written by `animgraph pack`: the file that holds the clips, in place of the character's own. */
  packedClips?: string;
  /** Metres per unit of the character's file. */
  scale?: number;
  /** The axis that points up in the character's file. */
  up?: Up;
  /** The way the character faces, once it stands upright. */
  facing?: Facing;
  parameters?: Record<string, ParameterData>;
  clips?: Record<string, ClipData>;
  /** By name, a table from a clip's id to the id that replaces it. */
  clipSets?: Record<string, Record<string, string>>;
  skeletons?: Record<string, SkeletonData>;
  masks?: Record<string, MaskData>;
  rootMotion?: RootMotionData;
  /** The attributes of a Foot Lock that comes after the root. A referenced graph's is ignored. */
  footLock?: Record<string, unknown>;
  /** The bodies that the ragdoll nodes simulate. A referenced graph's is ignored. */
  ragdoll?: RagdollData;
  mirror?: MirrorData;
  root: NodeData;
  /** Whatever only the editor needs. The runtime ignores it. */
  layout?: unknown;
}

export interface RagdollData {
  /** The way that the chest or belly faces while the character stands. By default +Z. */
  front?: readonly number[];
  /** By the name of each one's joint. */
  bodies?: Record<string, RagdollBodyData>;
  /** Joints that are below no body, such as IK controls, with the joint of the body that carries each. */
  riders?: Record<string, string>;
}

/** A capsule. Its ends are in metres from the joint, along the joint's own axes. */
export interface RagdollBodyData {
  from?: readonly number[];
  to?: readonly number[];
  radius: number;
  /** In kilograms. */
  mass?: number;
  /** The joint of the body that it is joined to. By default, the nearest above it. */
  parent?: string;
  /** The joints of bodies that it does not collide with, besides those that it is joined to or overlaps at rest. */
  passesThrough?: readonly string[];
  limits?: RagdollLimitsData;
}

/** Each range is the least and the most degrees from the neutral pose. The axes are in the joint's own. */
export interface RagdollLimitsData {
  twistAxis?: readonly number[];
  bendAxis?: readonly number[];
  /** A quaternion that turns the joint from its rest pose to the neutral one. */
  neutral?: readonly number[];
  bend?: readonly number[];
  side?: readonly number[];
  twist?: readonly number[];
}

/** The type of the node that a document's `footLock` stands for. */
export const FOOT_LOCK = "foot-lock";

export type Facing = "+z" | "-z" | "+x" | "-x";

export type Up = "+y" | "+z" | "-z";

/** How clips that were made for another skeleton fit the character. */
export interface SkeletonData {
  /** By the character's joint, the source's, or `""` for none. A joint that is not listed takes its namesake. */
  joints?: Record<string, string>;
  /** `false` copies the local tracks as they are. */
  retarget?: boolean;
  /** Its joints have the character's axes. For a file that rests in a frame of its animation. */
  sameAxes?: boolean;
  /** The character's joint that carries its body. */
  hips?: string;
  /** The character's upper arms and thighs. From these outward, bones point as the source's do. */
  limbs?: string[];
  /** The character's ankles, which are kept on the floor. */
  feet?: string[];
  /** Of the source's file. */
  up?: Up;
  facing?: Facing;
}

export interface ParameterData {
  type: ParameterType;
  default?: Literal;
  /** Bounds the editor's control only: the runtime never clamps. */
  min?: number;
  max?: number;
  /** Seconds that a trigger waits for a transition to consume it. */
  holdTime?: number;
}

export interface ClipData {
  /** The glTF file that holds the animation, relative to the document. The character's file when left out. */
  file?: string;
  /** The animation's name or index. The clip's own id when left out. */
  animation?: string | number;
  /** The entry of `skeletons` that fits the file's skeleton to the character. */
  skeleton?: string;
  /** For a retargeted clip whose hips have no height of their own: a foot touches the floor once, or at all times. */
  grounding?: "as-source" | "lowest" | "always";
  /** The part of the animation that is the clip, in seconds. All other times count from its start. */
  trim?: { start?: number; end?: number };
  /** Spreads the difference between the last pose and the first over the clip. */
  closeLoop?: boolean;
  /** Makes the clip a difference from the bind pose, or from another clip's pose at a time. */
  additive?: "bind" | { clip: string; time?: number };
  events?: ClipEventData[];
  /** Named moments, such as footfalls, that event-track sync lines up between clips. */
  markers?: ClipMarkerData[];
  /** By name, numbers that change over the clip. Keys are in order of time, and joined by lines. */
  curves?: Record<string, CurveKeyData[]>;
  /** Metres a second to add to the root motion, for a clip that was authored in place. */
  velocity?: number[];
  /** Degrees a second to add to the root motion, for a turn that was authored in place. Above 0 it turns left. */
  turnRate?: number;
  /** Counts this clip's rise and fall as root motion. */
  captureHeight?: boolean;
}

export interface CurveKeyData {
  /** Seconds from the clip's start. */
  time: number;
  value: number;
}

export interface ClipMarkerData {
  name: string;
  /** Seconds from the clip's start. */
  time: number;
}

export interface ClipEventData extends ClipMarkerData {
  /** Any JSON, handed to the game with the event. */
  payload?: unknown;
  /** Makes the event a range that lasts until this time. */
  end?: number;
}

export interface RootMotionData {
  joint: string;
  /** Which parts of the joint's movement are root motion. By default all but `y`. */
  x?: boolean;
  y?: boolean;
  z?: boolean;
  yaw?: boolean;
}

/** Left and right pairs, each written once and either way round. */
export interface MirrorData {
  joints?: Record<string, string>;
  /** The names of events and markers. */
  events?: Record<string, string>;
}

/** A wire (`"node.port"`), a literal, several wires into a trigger, or a parameter. */
export type InputData = Literal | readonly string[] | ParameterInput;

export interface NodeData {
  type: string;
  disabled?: boolean;
  attributes?: Record<string, unknown>;
  inputs?: Record<string, InputData>;
  /** The nodes inside a container, by name. */
  nodes?: Record<string, NodeData>;
  /** For a state machine: the state that it starts in. */
  entry?: string;
  transitions?: TransitionData[];
  /** For a state. */
  actions?: ActionData[];
}

/** Only `type` is required of every kind. */
type Sparse<Settings> = Settings extends { type: string } ? Pick<Settings, "type"> & Partial<Settings> : never;

export type ConditionData = Sparse<ConditionSettings>;
export type ActionData = Sparse<ActionSettings>;

/** Without `from` it leaves any state. */
export interface TransitionData extends Partial<Omit<TransitionSettings, "conditions" | "actions">> {
  to: string;
  conditions?: ConditionData[];
  actions?: ActionData[];
}

/** Splits `"node.port"` at its first dot. */
export function splitWire(wire: string): { node: string; port: string } | undefined {
  const dot = wire.indexOf(".");
  return dot < 0 ? undefined : { node: wire.slice(0, dot), port: wire.slice(dot + 1) };
}

/** Why a text cannot name a node, or undefined when it can. */
export function nodeNameProblem(name: string): string | undefined {
  if (name === "") return "A node needs a name. Give it one.";
  if (/[./]/.test(name)) return 'A node\'s name cannot hold "." or "/", which separate ports and paths. Rename it.';
  return undefined;
}

/** Whether a value is a JSON object, and neither a list nor null. */
export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads a user's key, so that `constructor` and `__proto__` are ordinary names. */
export function own<Value>(object: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}
