// Written by `npm run docs:nodes` from nodes/lists/, so that the core knows them without their code.
export const controllerTypes: readonly unknown[] = [
  "accum-transform",
  "activate-ragdoll-joints",
  "external-pose",
  "fabrik",
  "footplant-ik",
  "get-transform",
  "ground-legs",
  "look-at",
  "motion-warp",
  "orientation-warp",
  "ragdoll-strength-modifier",
  "raycast",
  "rotation-compose",
  "rotation-decompose",
  "rotation-limit",
  "rotation-math2",
  "set-transform",
  "simulated-object",
  "stride-warp",
  "transform",
  "two-link-ik",
];

export const warpTypes: readonly unknown[] = ["motion-warp", "orientation-warp", "stride-warp"];
