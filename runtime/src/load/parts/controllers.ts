export * from "./core.ts";
export { controllers } from "../../nodes/controller-catalog.ts";
