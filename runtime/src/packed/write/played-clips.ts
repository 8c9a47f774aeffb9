// Finds the clips that a graph can play. Packing and fitting both keep these and no others.
import { AnimGraphError, isError } from "../../format/diagnostics.ts";
import type { GraphDocument } from "../../format/document.ts";
import { freeNames } from "../../format/json.ts";
import type { Catalog } from "../../format/node-type.ts";
import { Report } from "../../format/report.ts";
import type { Clip } from "../../graph/clips/clip-library.ts";
import { compileGraph } from "../../graph/compile-graph.ts";
import { variantOf } from "../../graph/compile/clip-recipes.ts";
import type { Compilation } from "../../graph/compile/compilation.ts";
import { externalFiles } from "../../graph/compile/external-files.ts";
import { completeProgram } from "../../graph/complete-program.ts";
import type { ClipOptions, NodeDefinition } from "../../graph/node/definition.ts";
import { rareFeatures } from "../../graph/rare-features.ts";
import { type SurveyUse, surveysInUse } from "../../nodes/sources/matching/survey.ts";
import type { Rig } from "../../rig/rig.ts";
import { withPackedClips } from "./packed-document.ts";

export interface Use {
  readonly options: ClipOptions;
  readonly compilation: Compilation;
  /** False if only nodes that never run have it. It then keeps its length, but no keys. */
  runs: boolean;
}

export interface PlayedClip {
  readonly clip: Clip;
  /** Unique among the clips of all the documents. */
  readonly name: string;
  /** Whether any of its uses runs. */
  readonly runs: boolean;
  /** By variant. */
  readonly uses: ReadonlyMap<number, Use>;
  /** What Motion Matching nodes have measured of it. */
  readonly surveys: readonly SurveyUse[];
}

interface Linked {
  readonly files?: Readonly<Record<string, Rig>>;
  readonly graphs?: Readonly<Record<string, unknown>>;
  readonly catalog: Catalog<NodeDefinition>;
}

function compileAll(document: unknown, rig: Rig, { files = {}, graphs = {}, catalog }: Linked): Compilation[] {
  const compilations: Compilation[] = [];
  const given = { rig, external: externalFiles(files, graphs), catalog };
  const reviewPoses = (compilation: Compilation) => void compilations.push(compilation);
  const { graph, diagnostics } = compileGraph(
    document,
    { ...given, completeProgram, rareFeatures, reviewPoses },
    new Report(),
  );
  graph.dispose();
  if (diagnostics.some(isError)) throw new AnimGraphError(diagnostics);
  return compilations;
}

/** By the document that declares each clip and its id there. The character's own are under the first document. */
function gatherUses(compilations: readonly Compilation[]) {
  const clips = new Map<string, { clip: Clip; uses: Map<number, Use>; surveys: SurveyUse[] }>();
  for (const { records, registry } of compilations) {
    for (const { node, compilation, clips: played } of records) {
      const runs = node.path
        .split("/")
        .every((_, last, names) => registry.probes.has(names.slice(0, last + 1).join("/")));
      for (const { clip, options, player } of played) {
        const key = JSON.stringify(clip.home);
        const { uses, surveys } = clips.get(key) ?? clips.set(key, { clip, uses: new Map(), surveys: [] }).get(key)!;
        const survey = runs && surveysInUse.get(player);
        if (survey) surveys.push(survey);
        const known = uses.get(variantOf(options));
        uses.set(variantOf(options), { options, compilation, runs: runs || known?.runs === true });
      }
    }
  }
  return [...clips].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each);
}

/** Also gives the graph, and by path those that it refers to, for a character whose animations are these clips. */
export function findPlayedClips(document: unknown, rig: Rig, linked: Linked) {
  const compilations = compileAll(document, rig, linked);
  const records = compilations.flatMap((each) => each.records);
  const gathered = gatherUses(compilations);
  const freeName = freeNames(gathered.flatMap(({ clip: { home } }) => (home.file === "" ? home.id : [])));
  const clips = gathered.map(
    ({ clip, uses, surveys }): PlayedClip => ({
      clip,
      name: clip.home.file === "" ? clip.home.id : freeName(clip.home.id),
      runs: [...uses.values()].some(({ runs }) => runs),
      uses,
      surveys,
    }),
  );
  const named = new Set(records.flatMap((record) => record.clips.map(({ clip }) => clip.id)));
  const rewrite = (file: string, each: unknown) => {
    const kept = clips.flatMap((played) =>
      played.clip.home.file === file ? [[played.clip.home.id, played] as const] : [],
    );
    return withPackedClips(each as GraphDocument, new Map(kept), named);
  };
  const documents = new Map(records.map(({ compilation }) => [compilation.file, compilation.document]));
  documents.delete("");
  const graphs = Object.fromEntries([...documents].map(([file, each]) => [file, rewrite(file, each)]));
  return { clips, compilations, document: rewrite("", document), graphs };
}
