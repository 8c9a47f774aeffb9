import type { Catalog } from "../format/node-type.ts";
import type { NodeDefinition } from "../graph/definition.ts";
import { blendTwo } from "./blending/blend-two.ts";
import { blendTwoAdditive } from "./blending/blend-two-additive.ts";
import { poseSubtract } from "./blending/pose-subtract.ts";
import { sampleBlendspace1d } from "./blending/sample-blendspace-1d.ts";
import { smoothing } from "./math/smoothing.ts";
import { finalOutput } from "./misc/final-output.ts";
import { bindPose } from "./sources/bind-pose.ts";
import { blendTree } from "./sources/blend-tree.ts";
import { floatConstant } from "./sources/float-constant.ts";
import { motion } from "./sources/motion.ts";
import { parameters } from "./sources/parameters.ts";

const builtIn = [
  bindPose,
  blendTree,
  floatConstant,
  motion,
  parameters,
  blendTwo,
  blendTwoAdditive,
  poseSubtract,
  sampleBlendspace1d,
  smoothing,
  finalOutput,
];

/** The built-in nodes by type id, in the palette's order. */
export const catalog: Catalog<NodeDefinition> = new Map(builtIn.map((node) => [node.type, node]));
