export * from "./core.ts";
export { toStrictJson } from "../../format/text/strict-json.ts";
