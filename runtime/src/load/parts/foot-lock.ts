export * from "./core.ts";
export * as nodes from "../../nodes/lists/foot-lock.ts";
