// The nodes that most graphs have, which come with `loadGraph`.
export { blendSpace1d } from "../blending/blend-space-1d.ts";
export { blendSpace2d } from "../blending/blend-space-2d.ts";
export { blendTwo } from "../blending/blend-two.ts";
export { smoothing } from "../math/smoothing.ts";
export { finalOutput } from "../misc/final-output.ts";
export { blendTree } from "../sources/blend-tree.ts";
export { entry, exitNode, hub } from "../sources/junctions.ts";
export { motion } from "../sources/motion.ts";
export { parameters } from "../sources/parameters.ts";
export { stateMachine } from "../sources/state-machine.ts";
