export * from "./core.ts";
export { completeProgram } from "../../graph/complete-program.ts";
