import type { Catalog } from "../format/node-type.ts";
import type { NodeDefinition } from "../graph/node/definition.ts";
import { blendN } from "./blending/blend-n.ts";
import { blendSpace1d } from "./blending/blend-space-1d.ts";
import { blendSpace2d } from "./blending/blend-space-2d.ts";
import { blendTwo } from "./blending/blend-two.ts";
import { blendTwoAdditive } from "./blending/blend-two-additive.ts";
import { blendTwoLegacy } from "./blending/blend-two-legacy.ts";
import { morphTarget } from "./blending/morph-target.ts";
import { poseMask } from "./blending/pose-mask.ts";
import { poseMaskLegacy } from "./blending/pose-mask-legacy.ts";
import { poseSubtract } from "./blending/pose-subtract.ts";
import { sampleBlendspace1d } from "./blending/sample-blendspace-1d.ts";
import { boolLogic } from "./logic/bool-logic.ts";
import { boolToEvent } from "./logic/bool-to-event.ts";
import { floatCondition } from "./logic/float-condition.ts";
import { floatSwitch } from "./logic/float-switch.ts";
import { poseSwitch } from "./logic/pose-switch.ts";
import { directionToWeight } from "./math/direction-to-weight.ts";
import { floatMath1 } from "./math/float-math1.ts";
import { floatMath2 } from "./math/float-math2.ts";
import { rangeRemapper } from "./math/range-remapper.ts";
import { smoothing } from "./math/smoothing.ts";
import { vectorParts } from "./math/vector-parts.ts";
import { vector3Math1, vector3Math2 } from "./math/vector3-math.ts";
import { finalOutput } from "./misc/final-output.ts";
import { mirrorPose } from "./misc/mirror-pose.ts";
import { sendEvent } from "./misc/send-event.ts";
import { slot } from "./misc/slot.ts";
import { bindPose } from "./sources/bind-pose.ts";
import { blendTree } from "./sources/blend-tree.ts";
import { floatConstant } from "./sources/float-constant.ts";
import { entry, exitNode, hub } from "./sources/junctions.ts";
import { motion } from "./sources/motion.ts";
import { motionFrame } from "./sources/motion-frame.ts";
import { parameters } from "./sources/parameters.ts";
import { reference } from "./sources/reference.ts";
import { sampleClip } from "./sources/sample-clip.ts";
import { stateMachine } from "./sources/state-machine.ts";

const builtIn = [
  bindPose,
  blendTree,
  entry,
  exitNode,
  floatConstant,
  hub,
  motion,
  motionFrame,
  parameters,
  reference,
  sampleClip,
  stateMachine,
  blendN,
  blendSpace1d,
  blendSpace2d,
  blendTwo,
  blendTwoLegacy,
  blendTwoAdditive,
  morphTarget,
  poseMask,
  poseMaskLegacy,
  poseSubtract,
  sampleBlendspace1d,
  boolLogic,
  boolToEvent,
  floatCondition,
  floatSwitch,
  poseSwitch,
  directionToWeight,
  floatMath1,
  floatMath2,
  rangeRemapper,
  smoothing,
  ...vectorParts,
  vector3Math1,
  vector3Math2,
  finalOutput,
  mirrorPose,
  sendEvent,
  slot,
];

/** The core's nodes by type id. `full-catalog.ts` adds the controllers. */
export const catalog: Catalog<NodeDefinition> = new Map(builtIn.map((node) => [node.type, node]));

/** The core's nodes, followed by others. */
export function catalogWith(nodes: readonly NodeDefinition[] = []): Catalog<NodeDefinition> {
  return new Map([...catalog, ...nodes.map((node) => [node.type, node] as const)]);
}
