// A module of its own, for the controllers' entry point. It works in the core's memory, so it must have no static data.
export { aimFeet, planFeet, plantFeet, readFeet } from "./footplant";
export { aimFoot, planFoot } from "./ground-legs";
export { followPath } from "./joints";
export { beginUpdate, endUpdate } from "./memory";
