import { footLock } from "../../nodes/lists/foot-lock.ts";

export * from "./core.ts";
export const nodes = [footLock];
