// For editors and other tools: reading, writing, describing and inspecting graphs.
import type { CompileOptions } from "./load/compile.ts";
import { compileTolerant as compileLinkedTolerantly, type LinkOptions } from "./load/compile-linked.ts";
import { checkFit } from "./fit/check/check-fit.ts";
import type { Diagnostic } from "./format/diagnostics.ts";
import type { GraphDocument } from "./format/document.ts";
import { documentSchema, type JsonSchema } from "./format/text/json-schema.ts";
import { writeCanonical } from "./format/text/write-document.ts";
import type { Graph } from "./graph/instance/instance.ts";
import { catalogWith } from "./nodes/catalog.ts";
import { catalog, withControllers } from "./nodes/full-catalog.ts";
import type { Rig } from "./rig/rig.ts";
import { checkReviewed } from "./graph/compile-reviewed.ts";

export { describePath } from "./format/diagnostics.ts";
export {
  type Change,
  changeNodeValues,
  changeValues,
  optionFor,
  type Replace,
  renaming,
  type Target,
} from "./format/change-values.ts";
export {
  asList,
  asObject,
  freeName,
  freeNames,
  getKey,
  type JsonObject,
  sameJson,
  withInnerKey,
  withKey,
} from "./format/json.ts";
export { FORMAT_VERSION, isObject, nodeNameProblem, splitWire } from "./format/document.ts";
export { documentFields, nodeFields } from "./format/document-fields.ts";
export { FULL_STIFFNESS } from "./nodes/physics/ragdoll/drives.ts";
export { ragdollFields } from "./format/fields/ragdoll-fields.ts";
export {
  type BooleanField,
  type ChoiceField,
  type EitherField,
  type Field,
  type Fields,
  type JsonField,
  type ListField,
  type MapField,
  type MaskField,
  type NumberField,
  type RecordField,
  type ReferenceField,
  type TextField,
  type Values,
  type VariantField,
  type VectorField,
} from "./format/fields/fields.ts";
export { ANY_STATE_NAME, readAnchor } from "./format/text/state-order.ts";
export { type PackedClips, type PackOptions, packClips } from "./packed/write/pack-clips.ts";
/** @internal */
export { DEFAULT_ERROR, errorProblem } from "./packed/write/allowed-error.ts";
/** @internal */
export { type OpenGltf, openGltf } from "./gltf/open-gltf.ts";
/** @internal */
export { type ClipOrder, DeferredClips, keepBaked, type ShapedKeys, shapeOrder } from "./graph/deferred-clips.ts";
/** @internal */
export { hashOf } from "./graph/instance/hash.ts";
/** @internal */
export { nodesIn, resolvePath } from "./format/linked-files.ts";
/** @internal */
export { byPath } from "./format/by-path.ts";
/** @internal */
export { byAxis, conjugate, cross, dot, minus, plus, rotate, times, unit } from "./rig/math.ts";
/** @internal */
export { groupBy } from "./rig/group-by.ts";
/** @internal */
export { centreOf, clamp } from "./rig/measures.ts";
/** @internal */
export { branches } from "./rig/standing/posture.ts";
/** @internal */
export { messageOf } from "./format/diagnostics.ts";
/** @internal */
export type { Vector3 } from "./rig/rig.ts";
/** @internal */
export { type BodyReadings, inspectBodies, inspectRagdoll } from "./nodes/physics/ragdoll/inspect-ragdoll.ts";
export { limits } from "./format/limits.ts";
export { linkedFiles } from "./format/linked-files.ts";
export { interruptionDefaults, type TransitionSettings, transitionFields } from "./format/fields/transition-fields.ts";
export { attributesOf, portsOf } from "./format/check/node-ports.ts";
export {
  type BlendAxis,
  type NodeAction,
  type NodePorts,
  type NodeType,
  type Placement,
  placementProblem,
  type Tab,
  tabs,
} from "./format/node-type.ts";
export { decodeText } from "./format/text/decode-text.ts";
export { hasComments, parseDocument } from "./format/text/parse-document.ts";
export {
  canWire,
  emptyValue,
  type InputPort,
  isParameterInput,
  isValueOf,
  isValueType,
  type OutputPort,
  type Port,
  type PortType,
  valueSizes,
  valueTypeOf,
} from "./format/ports.ts";
export { writeDeclarations } from "./graph/declarations.ts";
export type { BlendSpacePlan, ClipWeight } from "./graph/node/definition.ts";
export type { Guide } from "./graph/node/guides.ts";
export {
  inspectBlendSpace,
  inspectMachine,
  inspectNode,
  inspectPlacement,
  forgetPoses,
  type MachineReadings,
  type NodeReadings,
} from "./graph/instance/inspect.ts";
export { findOnDisk } from "./load/find-on-disk.ts";
export { type Cost, type GraphCost, type NodeCost, Profiler, type ProfilerOptions } from "./profile/profiler.ts";
export { catalog };

/** The custom nodes that a document may use, as `compile` takes them. */
export type CustomNodes = CompileOptions;

/** The problems that show without a character: all but those of clips, joints and morphs. */
export function checkStructure(document: unknown, options: CustomNodes = {}): readonly Diagnostic[] {
  return checkReviewed(document, catalogWith(withControllers(options).nodes));
}

/**
 * Compiles whatever can be played of a document, and lists what is wrong with the rest. A bad wire is left out, a bad
 * value gives way to its default, and a node that cannot run gives the bind pose. The controllers are included, and so
 * are the warnings of `checkFit`.
 */
export function compileTolerant(
  document: unknown,
  rig: Rig,
  options: LinkOptions = {},
): { graph: Graph; diagnostics: readonly Diagnostic[] } {
  const { graph, diagnostics } = compileLinkedTolerantly(document, rig, withControllers(options));
  let all: readonly Diagnostic[] | undefined;
  return {
    graph,
    // Measuring plays clips, which a caller that takes only the graph need not wait for.
    get diagnostics() {
      return (all ??= [...diagnostics, ...checkFit(document, rig, options.files)]);
    },
  };
}

/** The canonical text of a document: defaults left out, keys in a stable order, and mistakes kept as they are. */
export function writeDocument(document: GraphDocument, options: CustomNodes = {}): string {
  return writeCanonical(document, catalogWith(withControllers(options).nodes));
}

/** The JSON Schema of a graph file, for a text editor's completion and checking. */
export function jsonSchema(options: CustomNodes = {}): JsonSchema {
  return documentSchema(catalogWith(withControllers(options).nodes));
}
export { morphKeys, OTHER_MORPHS } from "./graph/poses/joint-names.ts";
