import { motionMatching } from "../../nodes/sources/motion-matching.ts";

export * from "./core.ts";
export const nodes = [motionMatching];
// It shares the lock's code. Saying so keeps a bundler from cutting that into more pieces.
export { footLock } from "../../nodes/lists/foot-lock.ts";
