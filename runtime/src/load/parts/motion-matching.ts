import { motionMatching } from "../../nodes/sources/motion-matching.ts";

export * from "./core.ts";
export const nodes = [motionMatching];
