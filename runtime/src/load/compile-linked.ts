import type { CompileOptions } from "./compile.ts";
import type { Instrument } from "../graph/compile/compilation.ts";
import { externalFiles } from "../graph/compile/external-files.ts";
import type { Graph } from "../graph/instance/instance.ts";
import type { GraphNames } from "../graph/state/names.ts";
import type { Rig } from "../rig/rig.ts";
import { type Compiled, unlessFaulty } from "../graph/compile-graph.ts";
import { completeProgram } from "../graph/complete-program.ts";
import type { DeferredClips } from "../graph/deferred-clips.ts";
import { rareFeatures } from "../graph/rare-features.ts";
import { compileReviewed } from "../graph/compile-reviewed.ts";
import { findMissingRootMotion } from "../graph/review/missing-root-motion.ts";
import { findKindMismatches } from "../graph/review/pose-kinds.ts";
import { catalogWith } from "../nodes/catalog.ts";

export interface LinkOptions extends CompileOptions {
  /** The rigs of the files that the document's clips name, under the paths that it gives them. */
  readonly files?: Readonly<Record<string, Rig>>;
  /** The parsed documents that Reference nodes name, under their paths from this document. */
  readonly graphs?: Readonly<Record<string, unknown>>;
  /** @internal */
  readonly deferred?: DeferredClips;
}

/** Compiles whatever can be played of a document, and lists what is wrong with the rest. */
export function compileTolerant(
  document: unknown,
  rig: Rig,
  options: LinkOptions = {},
  instrument?: Instrument,
): Compiled {
  // Not in the signature, whose declaration is published without internal members.
  const { files = {}, graphs = {}, nodes, deferred } = options;
  const external = externalFiles(files, graphs);
  const features = { ...rareFeatures, shapeClip: deferred?.shapeClip };
  const given = { rig, external, instrument, catalog: catalogWith(nodes), completeProgram, rareFeatures: features };
  return compileReviewed(document, given, [findKindMismatches, findMissingRootMotion]);
}

/** As `compile`, for a graph with clips from other files or with references, which the game has read itself. */
export function compileLinked<Names extends GraphNames = GraphNames>(
  document: unknown,
  rig: Rig,
  options: LinkOptions = {},
): Graph<Names> {
  return unlessFaulty(compileTolerant(document, rig, options));
}
