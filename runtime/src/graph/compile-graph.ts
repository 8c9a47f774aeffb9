import { checkDocument } from "../format/check/check-document.ts";
import { FORMAT_VERSION, isObject } from "../format/document.ts";
import { limits } from "../format/limits.ts";
import { Allocations } from "../pose/allocations.ts";
import type { Rig } from "../rig/rig.ts";
import { Compilation, type Sources } from "./compile/compilation.ts";
import { compileAlone } from "./compile/compile-alone.ts";
import { compileTree } from "./compile/compile-tree.ts";
import { finishPose } from "./compile/finish-pose.ts";
import type { CompileNodes, completeProgram } from "./complete-program.ts";
import { type Graph, Instance } from "./instance/instance.ts";
import { compileMachine } from "./compile-machine/compile-machine.ts";
import { allocateRequest } from "./playback/pose-link.ts";
import { Program } from "./instance/program.ts";
import { AnimGraphError, type Diagnostic, isError } from "../format/diagnostics.ts";
import type { GraphNames } from "./state/names.ts";
import { Report } from "../format/report.ts";

export interface Compiled {
  graph: Graph;
  diagnostics: readonly Diagnostic[];
}

const emptyDocument = { format: "animgraph", version: FORMAT_VERSION, root: { type: "blend-tree" } };

function mostMarkersIn(documents: readonly unknown[]): number {
  const clips = documents.flatMap((each) => (isObject(each) && isObject(each.clips) ? Object.values(each.clips) : []));
  const listed = clips.reduce<number>(
    (most, clip) => Math.max(most, isObject(clip) && Array.isArray(clip.markers) ? clip.markers.length : 0),
    0,
  );
  return Math.min(listed, limits.listItems);
}

export interface Given extends Pick<Sources, "rig" | "catalog" | "external" | "instrument" | "rareFeatures"> {
  /** Gives only warnings, which `compile` does not show. */
  readonly reviewPoses?: ((compilation: Compilation) => void) | undefined;
  /** Without it, the graph has no curves or clip sets. */
  readonly completeProgram?: typeof completeProgram | undefined;
}

function build(document: unknown, given: Given, allocations: Allocations, report: Report): Graph {
  const { rig, catalog, external } = given;
  if (!Array.isArray((rig as Partial<Rig> | undefined)?.joints)) {
    throw new TypeError("A graph compiles against a rig. Pass the result of `await readGltf(bytes)`.");
  }
  const checked = checkDocument(document, catalog, report);
  external?.checkExpansion(document, external.graphs);
  const sources = {
    ...given,
    allocations,
    mostMarkers: mostMarkersIn([document, ...Object.values(external?.graphs ?? {})]),
    markerNumbers: new Map<string, number>(),
    containers: { tree: compileTree, machine: compileMachine },
  };
  const compileNodes: CompileNodes = (found, set) => {
    const compilation = new Compilation(document, checked, { ...sources, ...set }, found);
    for (const type of catalog.values()) type.prepare?.(compilation as never);
    const root = compileAlone(compilation, checked.root, allocateRequest(compilation.layout));
    compilation.finish();
    given.reviewPoses?.(compilation);
    return [compilation, root];
  };
  const plainProgram = () => {
    const [compilation, pose] = compileNodes(report);
    return new Program(compilation, finishPose(compilation, pose));
  };
  const program = given.completeProgram?.(compileNodes, checked.root, report) ?? plainProgram();
  allocations.endWith(program);
  const graph: Graph = {
    rig,
    parameters: checked.parameters,
    curves: [...program.registry.curves.keys()],
    clipSets: program.clipSets?.names ?? [],
    correction: program.correction,
    program,
    observer: undefined,
    createInstance(options) {
      const latest = graph.observer?.latest ?? graph;
      latest.program.refuseIfDisposed();
      const instance = new Instance(latest, options);
      graph.observer?.adopt(instance);
      return instance;
    },
    dispose: () => graph.program.dispose(),
  };
  return graph;
}

/** Compiles all of a document that can play, and reports the rest. One that cannot be read gives the bind pose. */
export function compileGraph(document: unknown, given: Given, report: Report): Compiled {
  const allocations = new Allocations();
  try {
    return { graph: build(document, given, allocations, report), diagnostics: report.diagnostics };
  } catch (error) {
    allocations.release();
    if (!(error instanceof AnimGraphError) || document === emptyDocument) throw error;
    return { ...compileGraph(emptyDocument, given, new Report()), diagnostics: error.diagnostics };
  }
}

export function unlessFaulty<Names extends GraphNames>({ graph, diagnostics }: Compiled): Graph<Names> {
  if (!diagnostics.some(isError)) return graph as Graph<Names>;
  graph.dispose();
  throw new AnimGraphError(diagnostics);
}
