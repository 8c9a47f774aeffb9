import { type Diagnostic, refuse } from "../../format/diagnostics.ts";
import { asObject, type JsonObject } from "../../format/json.ts";
import { readGltfWithBounds } from "../../gltf/index.ts";
import { externalFiles } from "../../graph/compile/external-files.ts";
import { completeProgram } from "../../graph/complete-program.ts";
import { rareFeatures } from "../../graph/rare-features.ts";
import { compileReviewed } from "../../graph/compile-reviewed.ts";
import { findMissingRootMotion } from "../../graph/review/missing-root-motion.ts";
import { findKindMismatches } from "../../graph/review/pose-kinds.ts";
import type { Graph } from "../../graph/instance/instance.ts";
import type { GraphNames } from "../../graph/state/names.ts";
import { isBytes } from "../../load/basics/bytes.ts";
import type { LoadedGraph } from "../../load/options.ts";
import type { Rig } from "../../rig/rig.ts";
import { guessSettings } from "../guess/settings.ts";
import { strideRatio } from "../guess/size.ts";
import { carryClips, type PlacedRig } from "./carry-clips.ts";
import { carryJoints } from "./carry-joints.ts";
import { carryRagdoll } from "./carry-ragdoll.ts";
import { checkFit } from "../check/check-fit.ts";
import { refitClipFiles } from "./fit-clip-file.ts";
import { withOwnClips } from "./own-clips.ts";
import { storedScale, storedStance } from "./stored.ts";
import { isUnrigged, NO_SKELETON } from "../body/unrigged.ts";
import { scaleVelocities } from "./velocities.ts";

/** The graph's own character, as a clip file. A path with a scheme is the same from every referenced graph. */
const FORMER = "graph:character";

/** What `fitGraph` gives. */
export interface FittedGraph<Names extends GraphNames = GraphNames> {
  /** It has the parameters, states and events of the graph that was loaded. Dispose it when its player leaves. */
  readonly graph: Graph<Names>;
  /** What fits badly, and the joints and morph targets that the graph uses and the body lacks. */
  readonly warnings: readonly Diagnostic[];
}

const placed = (rig: Rig, settings: JsonObject): PlacedRig => ({
  rig,
  stance: storedStance(settings),
  scale: storedScale(settings),
});

/**
 * Puts a finished graph on another body, such as a player's own avatar. It guesses the body's scale, axes and root,
 * retargets every clip, moves masks and controllers to the matching joints, and fits a new ragdoll if the graph has one.
 * A node whose joint or morph target the body lacks does nothing, and is among the warnings. The body's own animations
 * are not played.
 *
 * @param loaded What `loadGraph` gave, packed or not. It is not changed, so one load serves any number of bodies.
 * @param body The bytes of a .glb or .vrm file, or a rig from `readGltfWithBounds`.
 * @example
 * const hero = await loadGraph("hero.animgraph.json");
 * const { graph, warnings } = await fitGraph(hero, await avatarFile.arrayBuffer());
 */
export async function fitGraph<Names extends GraphNames = GraphNames>(
  loaded: LoadedGraph<Names>,
  body: Uint8Array | ArrayBuffer | Rig,
): Promise<FittedGraph<Names>> {
  const sources = (loaded as Partial<LoadedGraph> | undefined)?.sources;
  if (!sources) throw new TypeError("Pass the whole result of `await loadGraph(…)`, and not only its graph.");
  const rig = isBytes(body) ? await readGltfWithBounds(body) : body;
  if (!Array.isArray((rig as Partial<Rig> | undefined)?.joints))
    throw new TypeError("Pass the body as its file's bytes, or as the result of `await readGltfWithBounds(bytes)`.");
  if (isUnrigged(rig)) refuse("bad-model", NO_SKELETON);

  const { catalog } = sources;
  const [{ character, document, graphs }, guesses] = [withOwnClips(loaded.graph.rig, sources), guessSettings(rig)];
  const [former, next] = [{ ...placed(character, document), path: FORMER }, placed(rig, guesses)];
  const growth = (strideRatio(rig, former.rig) * next.scale) / former.scale;
  const fit = (original: JsonObject, file: string) => {
    // A referenced graph finds these among the clips of the graph that plays it.
    const undeclared = file === "" ? former.rig.animations.map(({ name }) => name) : [];
    const joints = carryJoints(original, former.rig, rig, catalog);
    const clips = carryClips(joints.document, { former, next, undeclared });
    return refitClipFiles(scaleVelocities(clips.document, growth), rig, () => former);
  };

  const fitted = carryRagdoll({ ...fit(document, ""), scale: next.scale, ...next.stance }, rig);
  const referenced = Object.entries(graphs).map(([file, each]) => [file, fit(asObject(each), file)]);
  const clipFiles = { [FORMER]: former.rig };
  const external = externalFiles(clipFiles, { ...Object.fromEntries(referenced), "": fitted });
  const { graph, diagnostics } = compileReviewed(fitted, { rig, external, catalog, completeProgram, rareFeatures }, [
    findKindMismatches,
    findMissingRootMotion,
  ]);
  const problems = [...diagnostics, ...checkFit(fitted, rig, clipFiles)];
  return { graph: graph as Graph<Names>, warnings: problems.map((each) => ({ ...each, severity: "warning" })) };
}
