// The part of `/controllers` that `loadGraph` fetches by itself. After a change here, run `npm run docs:nodes`.
export { motionWarp } from "../controllers/motion-warp.ts";
export { orientationWarp } from "../controllers/orientation-warp.ts";
export { strideWarp } from "../controllers/stride-warp.ts";
