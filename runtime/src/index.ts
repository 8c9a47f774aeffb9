// What a game needs. Tools that read, write and inspect graphs also use ./authoring.ts.
export { type CompileOptions, compile } from "./load/compile.ts";
export { defineGraph } from "./load/define-graph.ts";
export type { Parameter } from "./format/checked.ts";
export {
  AnimGraphError,
  type Diagnostic,
  type DiagnosticCode,
  type DocumentPath,
  describeDiagnostic,
} from "./format/diagnostics.ts";
export type {
  ActionData,
  ClipData,
  ClipEventData,
  ClipMarkerData,
  CurveKeyData,
  ConditionData,
  Facing,
  GraphDocument,
  InputData,
  MirrorData,
  NodeData,
  ParameterData,
  RagdollBodyData,
  RagdollData,
  RagdollLimitsData,
  RootMotionData,
  SkeletonData,
  TransitionData,
  Up,
} from "./format/document.ts";
export { field, type MaskData } from "./format/fields/fields.ts";
export type { Literal, ParameterInput, ParameterType, PortType, ValueType } from "./format/ports.ts";
export {
  type Behaviour,
  defineNode,
  type NodeBuilder,
  type NodeDefinition,
  type CurveMix,
  type PlayOptions,
} from "./graph/node/definition.ts";
export type { ClipPlayer } from "./graph/clips/clip-player.ts";
export { advanceClock } from "./graph/playback/clock.ts";
export { NO_ROOT_MOTION } from "./graph/playback/root-motion.ts";
export { JointAccess, type TransformSpace } from "./nodes/controllers/kit/joint-access.ts";
export type { GraphEvent, StateChange } from "./graph/state/events.ts";
export type { Guide } from "./graph/node/guides.ts";
export type { Graph, Instance, RootMotion } from "./graph/instance/instance.ts";
export type { ClipSetOptions, CrossFadeOptions, InstanceOptions } from "./graph/instance/options.ts";
export type { GraphNames, SectionName } from "./graph/state/names.ts";
export type { SavedState } from "./graph/instance/saved-state.ts";
export type { ParameterValue } from "./graph/instance/parameter-values.ts";
export { forwardRequest, type PoseLink, timingOf } from "./graph/playback/pose-link.ts";
export { DT, type SavedKind, type Slot, type State, type Step, TICK } from "./graph/state/state.ts";
export type { GroundQuery, GroundRay } from "./graph/state/world.ts";
export type { Correction } from "./rig/correction.ts";
export type { Animation, Joint, Morph, Rig, Skin, Transform } from "./rig/rig.ts";
