// The nodes that most graphs have, which come with `loadGraph`.
export { blendSpace1d } from "../blending/blend-space-1d.ts";
export { blendSpace2d } from "../blending/blend-space-2d.ts";
export { blendTwoAdditive } from "../blending/blend-two-additive.ts";
export { blendTwo } from "../blending/blend-two.ts";
export { floatMath1 } from "../math/float-math1.ts";
export { floatMath2 } from "../math/float-math2.ts";
export { smoothing } from "../math/smoothing.ts";
export { finalOutput } from "../misc/final-output.ts";
export { bindPose } from "../sources/bind-pose.ts";
export { blendTree } from "../sources/blend-tree.ts";
export { floatConstant } from "../sources/float-constant.ts";
export { entry, exitNode, hub } from "../sources/junctions.ts";
export { motion } from "../sources/motion.ts";
export { parameters } from "../sources/parameters.ts";
export { stateMachine } from "../sources/state-machine.ts";
