// The nodes that work on single joints and in world space. They are apart from the core, which keeps that small.
export { controllers } from "./nodes/controller-catalog.ts";
export { setExternalPose } from "./nodes/sources/external-pose.ts";
