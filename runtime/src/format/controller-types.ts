// Written by `npm run docs:nodes` from nodes/lists/controllers.ts, so that the core knows them without their code.
export const controllerTypes: readonly unknown[] = [
  "accum-transform",
  "fabrik",
  "footplant-ik",
  "get-transform",
  "look-at",
  "raycast",
  "rotation-compose",
  "rotation-decompose",
  "rotation-limit",
  "rotation-math2",
  "set-transform",
  "simulated-object",
  "transform",
  "two-link-ik",
];
