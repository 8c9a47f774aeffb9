// The nodes of `/controllers`, but for those that have a list of their own. After a change here, run `npm run docs:nodes`.
export { accumTransform } from "../controllers/accum-transform.ts";
export { fabrik } from "../controllers/fabrik.ts";
export { footplantIk } from "../controllers/footplant-ik.ts";
export { getTransform } from "../controllers/get-transform.ts";
export { lookAt } from "../controllers/look-at.ts";
export { setTransform } from "../controllers/set-transform.ts";
export { transform } from "../controllers/transform.ts";
export { twoLinkIk } from "../controllers/two-link-ik.ts";
export { rotationLimit } from "../math/rotation-limit.ts";
export { rotationMath2 } from "../math/rotation-math2.ts";
export { rotationCompose, rotationDecompose } from "../math/rotation-parts.ts";
export { raycast } from "../misc/raycast.ts";
export { simulatedObject } from "../physics/simulated-object.ts";
export { externalPose } from "../sources/external-pose.ts";
