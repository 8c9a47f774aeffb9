import { resolve } from "node:path";
import manifest from "../../package.json" with { type: "json" };

/** They lie apart from the project's own, since an engine's add-ons must find the same version of it. */
export const FOLDER = resolve("node_modules/.cache/oldest-engines");

const firstOf = (range: string) => [...range.replace(">=", "").split("."), 0, 0].slice(0, 3).join(".");

/** The oldest engines that the peer ranges take. */
export const oldest = {
  three: firstOf(manifest.peerDependencies.three),
  "@babylonjs/core": firstOf(manifest.peerDependencies["@babylonjs/core"]),
  "@babylonjs/loaders": `~${firstOf(manifest.peerDependencies["@babylonjs/core"])}`,
};
