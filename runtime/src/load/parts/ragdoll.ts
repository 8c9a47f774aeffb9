export * from "./core.ts";
export * as nodes from "../../nodes/lists/ragdoll.ts";
// It comes with the controllers. Saying so keeps a bundler from cutting what they share into more pieces.
export * as controllers from "../../nodes/lists/controllers.ts";
