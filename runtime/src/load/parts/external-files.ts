export * from "./core.ts";
export { externalFiles } from "../../graph/compile/external-files.ts";
