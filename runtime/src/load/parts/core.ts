// What `loadGraph` always needs. Each part that it fetches on demand exports this too, because a bundler
// groups modules by the parts that reach them. Otherwise it cuts them into a dozen files, which gzip 4 kB larger.
export { checkReviewed, compileReviewed } from "../../graph/compile-reviewed.ts";
export { common } from "../../nodes/lists/common.ts";
export { linkedFiles } from "../../format/linked-files.ts";
export { parsePlain } from "../../format/text/graph-text.ts";
export { readGltfLean } from "../../gltf/read-model.ts";
export { gather } from "../basics/bytes.ts";
export { LoadError } from "../basics/load-error.ts";
export { nodeModule } from "../basics/node-modules.ts";
