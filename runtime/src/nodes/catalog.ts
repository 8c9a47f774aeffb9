import { type Catalog, catalogOf } from "../format/node-type.ts";
import type { NodeDefinition } from "../graph/node/definition.ts";
import { blendN } from "./blending/blend-n.ts";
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
import { rangeRemapper } from "./math/range-remapper.ts";
import { vectorParts } from "./math/vector-parts.ts";
import { vector3Math1, vector3Math2 } from "./math/vector3-math.ts";
import { mirrorPose } from "./misc/mirror-pose.ts";
import { sendEvent } from "./misc/send-event.ts";
import { slot } from "./misc/slot.ts";
import { motionFrame } from "./sources/motion-frame.ts";
import { reference } from "./sources/reference.ts";
import { sampleClip } from "./sources/sample-clip.ts";
import { commonNodes } from "./common-nodes.ts";

const builtIn = [
  ...commonNodes,
  motionFrame,
  reference,
  sampleClip,
  blendN,
  blendTwoLegacy,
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
  rangeRemapper,
  ...vectorParts,
  vector3Math1,
  vector3Math2,
  mirrorPose,
  sendEvent,
  slot,
];

/** The core's nodes by type id, followed by others. `full-catalog.ts` adds the controllers. */
export function catalogWith(nodes: readonly NodeDefinition[] = []): Catalog<NodeDefinition> {
  return catalogOf([...builtIn, ...nodes]);
}
