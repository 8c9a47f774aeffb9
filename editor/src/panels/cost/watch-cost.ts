import { toPlayableDocument } from "@animgraph/pipeline/document/convert.ts";
import { type NodeId, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import type { Instance } from "@animgraph/runtime";
import { type Cost, type GraphCost, type NodeCost, Profiler } from "@animgraph/runtime/authoring";
import type { NodePaths } from "../../state/player/compile-document.ts";
import type { Player } from "../../state/player/player.ts";
import type { Project } from "../../state/project/project.ts";

/** Short enough to fit into a frame beside the page's own work. */
const SLICE_MS = 4;
const PAUSE_MS = 20;
const REPORT_MS = 1000;
/** A profiler costs a compile, so there is none for each step of a drag. */
const SETTLE_MS = 250;

interface LocatedCost extends NodeCost {
  /** For a node of a referenced file, its Reference. */
  readonly node: NodeId;
}

export interface CostReport extends GraphCost {
  readonly nodes: readonly LocatedCost[];
}

/** How much of the newest measurement is shown. */
const FRESH = 0.35;

function mix(before: Cost, now: Cost): Cost {
  const part = (key: keyof Cost) => before[key] + FRESH * (now[key] - before[key]);
  return { logic: part("logic"), pose: part("pose") };
}

/** A running average, since one second of a coarse clock gives jumpy shares. It starts afresh when other nodes play. */
function steadied(before: GraphCost | undefined, now: GraphCost): GraphCost {
  const earlier = new Map(before?.nodes.map((node) => [node.path, node]));
  if (!before || earlier.size !== now.nodes.length || now.nodes.some(({ path }) => !earlier.has(path))) return now;
  const nodes = now.nodes
    .map((node) => ({ ...node, ...mix(earlier.get(node.path)!, node) }))
    .sort((a, b) => b.logic + b.pose - (a.logic + a.pose));
  return { ...now, ...mix(before, now), shared: mix(before.shared, now.shared), nodes };
}

function locate(cost: GraphCost, paths: NodePaths): CostReport {
  const ids = new Map([...paths].map(([id, path]) => [path, id]));
  const nearest = (path: string): NodeId =>
    path === "" ? ROOT_ID : (ids.get(path) ?? nearest(path.slice(0, Math.max(0, path.lastIndexOf("/")))));
  return { ...cost, nodes: cost.nodes.map((each) => ({ ...each, node: nearest(each.path) })) };
}

/** Puts an instance of the present graph where the source on show stands, which may be in a game or in the past. */
function standIn(subject: Instance, { run, source }: Player): void {
  const shown = source.kind === "preview" ? source.covered : source;
  const replayed =
    shown.kind === "live" || shown.frame === undefined
      ? undefined
      : run.replayFrames(shown.recording, shown.frame).recorder;
  const { instance } = replayed ?? run;
  subject.restore(instance.snapshot());
  subject.ground = instance.ground;
  replayed?.instance.dispose();
  replayed?.dispose();
}

function profilerOf(subject: Instance, { player: { compiled }, findSources }: Project): Profiler {
  const document = toPlayableDocument(compiled.model);
  return new Profiler(subject, document, {
    ...findSources(document, compiled.rig),
    clock: () => performance.now(),
  });
}

/** Measures the graph, where the source on show stands, in short slices, and reports about once a second. It returns how to stop. */
export function watchCost(
  project: Project,
  report: (cost: CostReport) => void,
  fail: (error: unknown) => void,
): () => void {
  let subject: Instance | undefined;
  let profiler: Profiler | undefined;
  let shown: GraphCost | undefined;
  let reportAt = 0;

  /** Returns how long to wait for the next slice. */
  function work(): number {
    if (project.isClosed || document.hidden) return SETTLE_MS;
    const { graph, paths } = project.player.compiled;
    if (subject?.graph !== graph) {
      profiler?.dispose();
      subject?.dispose();
      profiler = shown = undefined;
      subject = graph.createInstance();
      return SETTLE_MS;
    }
    if (!profiler) {
      profiler = profilerOf(subject, project);
      reportAt = performance.now() + REPORT_MS / 2;
    }
    const start = performance.now();
    standIn(subject, project.player);
    profiler.measure(SLICE_MS);
    const end = performance.now();
    const cost = end >= reportAt && profiler.takeCost();
    if (cost) {
      shown = steadied(shown, cost);
      report(locate(shown, paths));
      reportAt = end + REPORT_MS;
    }
    // A huge graph overruns its slice, and then rests for longer.
    return Math.min(REPORT_MS, (PAUSE_MS * Math.max(SLICE_MS, end - start)) / SLICE_MS);
  }

  function tick() {
    try {
      timer = setTimeout(tick, work());
    } catch (error) {
      fail(error);
    }
  }

  let timer = setTimeout(tick);
  return () => {
    clearTimeout(timer);
    profiler?.dispose();
    subject?.dispose();
  };
}
