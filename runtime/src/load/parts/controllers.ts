export * from "./core.ts";
export * as nodes from "../../nodes/lists/controllers.ts";
