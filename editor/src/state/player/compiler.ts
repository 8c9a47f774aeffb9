import { nodePaths, toPlayableDocument } from "@animgraph/pipeline/document/convert.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import type { Graph, Rig } from "@animgraph/runtime";
import type { ClipBaker } from "./baking/clip-baker.ts";
import { type Checked, type Compiled, compileDocument, type FindSources } from "./compile-document.ts";
import { followNames } from "./renames.ts";

/** Compiles one project's document after each edit, and owns the graphs that come of it. */
export class Compiler {
  readonly #findSources: FindSources;
  readonly #baker: ClipBaker;
  /** Weakly, since only the recording knows which of the older ones it still needs. */
  #graphs: WeakRef<Graph>[] = [];
  #named: Pick<Compiled, "model" | "names"> | undefined;

  constructor(findSources: FindSources, baker: ClipBaker) {
    [this.#findSources, this.#baker] = [findSources, baker];
  }

  /** Gives no graph if it leaves clips to the baker. */
  compile(model: Model, rig: Rig | undefined): { compiled?: Compiled; checked: Checked } {
    const deferred = this.#baker.defer();
    const [document, paths] = [toPlayableDocument(model), nodePaths(model)];
    // The stamps show in a browser's performance trace, where the editor's benchmark reads them.
    console.timeStamp?.("compiling");
    const { graph, diagnostics } = compileDocument(document, rig, this.#findSources, deferred);
    console.timeStamp?.("compiled");
    // Names follow every edit, for two renames in one step could not be told apart.
    const named = (this.#named = { model, names: followNames(this.#named, model, paths) });
    if (deferred.orders.length === 0) {
      this.#keep(graph);
      return { compiled: { ...named, graph, rig, paths }, checked: { model, diagnostics } };
    }
    graph.dispose();
    this.#baker.order(deferred.orders);
    // Its warnings are about clips that have no keys yet.
    return { checked: { model, diagnostics: diagnostics.filter(({ severity }) => severity === "error") } };
  }

  /** The document without its nodes, for a character that has no earlier graph to play. */
  standIn(model: Model, rig: Rig | undefined): Compiled {
    const document = { ...toPlayableDocument(model), root: { type: "blend-tree" } } as const;
    const { graph } = compileDocument(document, rig, this.#findSources);
    this.#keep(graph);
    return { graph, model, rig, paths: new Map(), names: followNames(this.#named, model, new Map()) };
  }

  dispose(): void {
    for (const graph of this.#graphs) graph.deref()?.dispose();
  }

  #keep(graph: Graph) {
    this.#graphs = [...this.#graphs.filter((each) => each.deref()), new WeakRef(graph)];
  }
}
