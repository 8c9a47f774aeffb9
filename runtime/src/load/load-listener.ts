import type { Graph } from "../graph/instance/instance.ts";
import type { Files, Need } from "./files.ts";
import type { LinkOptions } from "./compile-linked.ts";
import type { Place } from "./place.ts";

/** A graph that has just been compiled, and what from. Each reload of one graph has the same `files`. */
export interface Load {
  readonly graph: Graph;
  readonly place: Place;
  readonly character: Need;
  readonly linked: LinkOptions;
  readonly files: Files;
}

/** The live link listens here. Without it, a load keeps none of its files. */
export const loadListeners = /* @__PURE__ */ new Set<(load: Load) => Promise<void>>();
