// A part of `/controllers` that `loadGraph` fetches by itself. After a change here, run `npm run docs:nodes`.
export { activateRagdollJoints } from "../physics/activate-ragdoll-joints.ts";
export { ragdollStrengthModifier } from "../physics/ragdoll-strength-modifier.ts";
