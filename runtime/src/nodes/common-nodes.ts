import type { NodeDefinition } from "../graph/node/definition.ts";
import { blendSpace1d } from "./blending/blend-space-1d.ts";
import { blendSpace2d } from "./blending/blend-space-2d.ts";
import { blendTwo } from "./blending/blend-two.ts";
import { blendTwoAdditive } from "./blending/blend-two-additive.ts";
import { floatMath1 } from "./math/float-math1.ts";
import { floatMath2 } from "./math/float-math2.ts";
import { smoothing } from "./math/smoothing.ts";
import { finalOutput } from "./misc/final-output.ts";
import { bindPose } from "./sources/bind-pose.ts";
import { blendTree } from "./sources/blend-tree.ts";
import { floatConstant } from "./sources/float-constant.ts";
import { entry, exitNode, hub } from "./sources/junctions.ts";
import { motion } from "./sources/motion.ts";
import { parameters } from "./sources/parameters.ts";
import { stateMachine } from "./sources/state-machine.ts";

/** The nodes that most graphs have, which come with `loadGraph`. It fetches the rest of `catalog.ts` on demand. */
export const commonNodes: readonly NodeDefinition[] = [
  bindPose,
  blendTree,
  entry,
  exitNode,
  floatConstant,
  hub,
  motion,
  parameters,
  stateMachine,
  blendSpace1d,
  blendSpace2d,
  blendTwo,
  blendTwoAdditive,
  floatMath1,
  floatMath2,
  smoothing,
  finalOutput,
];
