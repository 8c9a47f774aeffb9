// The parts of glTF that most models do not use. A game downloads this only for a model that does. These files import
// no other code, since a bundler would cut what they share with the rest into one more file.
export { decodeDataUri } from "./data-uri.ts";
export { findNeededExtension, resolveNodePointers } from "./extensions.ts";
export { readHumanBones } from "./humanoid.ts";
