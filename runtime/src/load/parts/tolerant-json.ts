export * from "./core.ts";
export { parseDocument } from "../../format/text/parse-document.ts";
