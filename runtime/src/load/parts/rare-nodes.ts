export * from "./core.ts";
export * as rare from "../../nodes/lists/rare.ts";
