// Shows characters in React Three Fiber.
export type { LoadedModel } from "../three/index.ts";
export type { AssetOptions, GraphInput } from "./assets.ts";
export type { CharacterModel } from "./character.ts";
export {
  type AnimGraphCharacter,
  type AnimGraphOptions,
  clearAnimGraph,
  preloadAnimGraph,
  useAnimGraph,
} from "./use-anim-graph.ts";
