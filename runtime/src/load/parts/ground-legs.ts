import { groundLegs } from "../../nodes/controllers/ground-legs.ts";

export * from "./core.ts";
export const nodes = [groundLegs];
// It comes with the controllers. Saying so keeps a bundler from cutting what they share into more pieces.
export * as controllers from "../../nodes/lists/controllers.ts";
