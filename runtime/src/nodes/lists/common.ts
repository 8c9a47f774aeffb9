// The nodes that most graphs have, which come with `loadGraph`.
import type { NodeDefinition } from "../../graph/node/definition.ts";
import { blendSpace1d } from "../blending/blend-space-1d.ts";
import { blendSpace2d } from "../blending/blend-space-2d.ts";
import { blendTwo } from "../blending/blend-two.ts";
import { smoothing } from "../math/smoothing.ts";
import { finalOutput } from "../misc/final-output.ts";
import { blendTree } from "../sources/blend-tree.ts";
import { entry, exitNode, hub } from "../sources/junctions.ts";
import { motion } from "../sources/motion.ts";
import { parameters } from "../sources/parameters.ts";
import { stateMachine } from "../sources/state-machine.ts";

export const common: readonly NodeDefinition[] = [
  blendSpace1d,
  blendSpace2d,
  blendTwo,
  smoothing,
  finalOutput,
  blendTree,
  entry,
  exitNode,
  hub,
  motion,
  parameters,
  stateMachine,
];
