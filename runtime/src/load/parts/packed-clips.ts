export * from "./core.ts";
export { readPackedClips } from "../../packed/read-pack.ts";
