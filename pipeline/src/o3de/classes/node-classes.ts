import { maskOf, type Rule, type Rules, readField } from "../xml/read-fields.ts";
import type { StoredObject } from "../xml/stored-object.ts";
import { toOurAxes } from "./axes.ts";
import { blendSpaceRules, motionClips } from "./clip-rules.ts";
import { controllerClasses } from "./controller-classes.ts";
import { matchingClass } from "./matching-class.ts";
import type { NodeClass } from "./node-class.ts";

const blending = { eventFilterMode: "eventMode" };

const inOurAxes =
  (name: string): Rule =>
  (source, tell, field) => {
    const value = readField(source, name, field, tell);
    return Array.isArray(value) ? toOurAxes(value) : undefined;
  };

const numbered = (count: number, rules: (index: number) => Rules): Rules =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => Object.entries(rules(index))).flat());

const firstMorph: Rule = (source, tell) => {
  const [first, ...others] = source.texts("morphTargetNames");
  if (others.length > 0) tell(`It drives one morph target here, so these were left out: ${others.join(", ")}.`);
  return first;
};

const referencedFile: Rule = (source, tell) => {
  const stored = /hint=\{([^}]+)\}/.exec(source.text("animGraphAsset"))?.[1]?.split(/[/\\]/).at(-1);
  tell(stored ? `It plays ${stored}.json. Import ${stored} too.` : "The file does not name its graph. Choose it.");
  const motionSet = source.text("activeMotionSetName");
  if (motionSet !== "") tell(`Its motion set, ${motionSet}, was left out. Assign the clips in that graph.`);
  return stored && `${stored}.json`;
};

/** By the twist axis, whose limits bound X, Y and Z in O3DE: its Z always bounds the twist. */
const LIMIT_SOURCES = [
  [2, 0, 1],
  [0, 2, 1],
  [0, 1, 2],
];

function limitAngles(source: StoredObject, bound: "min" | "max"): number[] | undefined {
  const limits = source.list("rotationLimits");
  const order = LIMIT_SOURCES[source.get("twistAxis") ? source.number("twistAxis") : 2];
  if (limits.length !== 3) return undefined;
  // An angle acts as the sine of its half, so one past 180° bounds what its mirror image does.
  const folded = (angle: number) => (Math.abs(angle) > 180 ? Math.sign(angle) * 360 - angle : angle);
  return order?.map((axis) => folded(limits[axis]!.number(bound)));
}

const swappedAxes = (wired: ReadonlySet<string>) =>
  wired.has("x")
    ? "Its y and z changed places, because Y is up here. X points the other way too: negate x if this is a place or a direction."
    : undefined;

const additiveTarget: NodeClass["advice"] = (_, { extractionMode }) =>
  extractionMode === "target"
    ? "Extraction Mode Target gives Pose 2's root motion alone (T), as O3DE's manual says. O3DE itself adds Pose 1's (S + T). For that, choose Blend, which gives S + T at weight 1."
    : undefined;

const topLevel: Readonly<Record<string, NodeClass>> = {
  AnimGraphBindPoseNode: { type: "bind-pose" },
  AnimGraphEntryNode: { type: "entry" },
  AnimGraphExitNode: { type: "exit-node" },
  AnimGraphHubNode: { type: "hub" },
  AnimGraphMotionNode: { type: "motion", attributes: { clips: motionClips, indexingMode: "indexMode" } },
  AnimGraphReferenceNode: { type: "reference", attributes: { animGraph: referencedFile }, ignored: ["motionSetAsset"] },
  AnimGraphStateMachine: { type: "state-machine" },
  BlendTree: { type: "blend-tree" },
  BlendSpace1DNode: {
    type: "blend-space-1d",
    attributes: blendSpaceRules({ suffix: "", position: "position", evaluator: "evaluator" }),
    ignored: ["syncMasterMotionId"],
    inputs: ["x", "inPlace"],
  },
  BlendSpace2DNode: {
    type: "blend-space-2d",
    attributes: blendSpaceRules(
      { suffix: "X", position: "x", evaluator: "xEvaluator" },
      { suffix: "Y", position: "y", evaluator: "yEvaluator" },
    ),
    ignored: ["syncMasterMotionId"],
    inputs: ["x", "y", "inPlace"],
  },
};

/** By what stands between `BlendTree` and `Node`. */
const inBlendTrees: Readonly<Record<string, NodeClass>> = {
  FloatConstant: { type: "float-constant", attributes: { constantValue: "value" } },
  MotionFrame: { type: "motion-frame", attributes: { normalizedTime: "normalizedTimeValue" } },
  Parameter: { type: "parameters" },

  Blend2: { type: "blend-two", attributes: blending },
  Blend2Additive: { type: "blend-two-additive", attributes: blending, advice: additiveTarget },
  Blend2Legacy: {
    type: "blend-two-legacy",
    attributes: { ...blending, additiveBlend: "additive" },
    advice: (wired, attributes) => (attributes.additiveBlend === true ? additiveTarget(wired, attributes) : undefined),
  },
  BlendN: { type: "blend-n", attributes: blending },
  Mask: {
    type: "pose-mask",
    attributes: numbered(4, (index) => ({
      [`mask${index}`]: (source) => maskOf(source.list("masks")[index]?.list("jointNames") ?? []),
      [`outputEvents${index}`]: (source) => source.list("masks")[index]?.text("outputEvents") !== "false",
    })),
  },
  MaskLegacy: {
    type: "pose-mask-legacy",
    attributes: numbered(4, (index) => ({
      [`mask${index + 1}`]: `mask${index}`,
      [`outputEvents${index + 1}`]: `outputEvents${index}`,
    })),
  },
  MorphTarget: { type: "morph-target", attributes: { morphTarget: firstMorph } },
  PoseSubtract: { type: "pose-subtract", attributes: blending },

  ...controllerClasses,
  MotionMatch: matchingClass,

  BoolLogic: {
    type: "bool-logic",
    attributes: { floatResultWhenTrue: "trueResult", floatResultWhenFalse: "falseResult" },
  },
  FloatCondition: {
    type: "float-condition",
    attributes: { resultWhenTrue: "trueResult", resultWhenFalse: "falseResult" },
  },
  FloatSwitch: {
    type: "float-switch",
    attributes: numbered(5, (index) => ({ [`valueCase${index}`]: `value${index}` })),
  },
  PoseSwitch: { type: "pose-switch" },

  DirectionToWeight: { type: "direction-to-weight" },
  FloatMath1: { type: "float-math1" },
  FloatMath2: { type: "float-math2" },
  RangeRemapper: { type: "range-remapper" },
  RotationCompose: { type: "rotation-compose", attributes: { composeMode: "ComposeMode" } },
  RotationDecompose: { type: "rotation-decompose", attributes: { decomposeMode: "DecomposeMode" } },
  RotationLimit: {
    type: "rotation-limit",
    attributes: {
      minAngles: (source) => limitAngles(source, "min"),
      maxAngles: (source) => limitAngles(source, "max"),
    },
    advice: () =>
      "Its axes were kept as they are. If the rotation is in model or world space, check them: Y is up here.",
  },
  RotationMath2: { type: "rotation-math2", attributes: { defaultValue: inOurAxes("defaultValue") } },
  Smoothing: { type: "smoothing" },
  Vector2Compose: { type: "vector2-compose" },
  Vector2Decompose: { type: "vector2-decompose" },
  Vector3Compose: { type: "vector3-compose", inputs: ["x", "z", "y"], advice: swappedAxes },
  Vector3Decompose: { type: "vector3-decompose", outputs: ["x", "z", "y"], advice: swappedAxes },
  Vector3Math1: { type: "vector3-math1" },
  Vector3Math2: { type: "vector3-math2", attributes: { defaultValue: inOurAxes("defaultValue") } },
  Vector4Compose: { type: "vector4-compose" },
  Vector4Decompose: { type: "vector4-decompose" },

  Final: { type: "final-output" },
  MirrorPose: { type: "mirror-pose" },
  Raycast: { type: "raycast" },
};

/** By O3DE's class name. */
export const nodeClasses: ReadonlyMap<string, NodeClass> = new Map([
  ...Object.entries(topLevel),
  ...Object.entries(inBlendTrees).map(([name, nodeClass]) => [`BlendTree${name}Node`, nodeClass] as const),
]);
