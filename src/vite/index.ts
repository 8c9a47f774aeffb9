import { resolve } from "node:path";
import { DEFAULT_ERROR, errorProblem } from "@animgraph/runtime/authoring";
import type { Plugin, ResolvedConfig } from "vite";
import { DevGraphs } from "./dev-graphs.ts";
import { emitPacked, keepPacked, urlOnServer } from "./emit-packed.ts";
import { findRuntime } from "./find-runtime.ts";
import { graphModule } from "./graph-module.ts";
import { describeFailure, openGraph, type Project } from "./open-graph.ts";

export interface AnimGraphOptions {
  /** How far packing may move the skin from where the clips put it, in millimetres. */
  readonly error?: number;
  /** Modules that export nodes made with `defineNode`, as paths from Vite's root. Every graph is loaded with them. */
  readonly nodes?: readonly string[];
}

// The id does not name the graph's file as such, or Vite would read it as JSON and reload the page at each save.
const [PREFIX, SUFFIX] = ["\0animgraph:", ".js"];

/**
 * Lets a game `import { load } from "./hero.animgraph"`. The graph is packed on build and hot-reloaded in development,
 * and its types are written to `hero.animgraph.d.ts`.
 */
export default function animgraph({ error = DEFAULT_ERROR, nodes = [] }: AnimGraphOptions = {}): Plugin {
  const problem = errorProblem(error);
  if (problem) throw new RangeError(`animgraph: \`error\` cannot be ${error}. ${problem}`);
  if (!Array.isArray(nodes) || nodes.some((each) => typeof each !== "string"))
    throw new TypeError('animgraph: `nodes` takes the paths of modules, as in nodes: ["src/spring.ts"].');
  let project: Project;
  // A server that restarts is closed after its successor has started.
  const servers = new WeakMap<ResolvedConfig, DevGraphs>();

  const imports: Plugin = {
    name: "animgraph",
    enforce: "pre",
    async resolveId(source, importer) {
      if (!source.endsWith(".animgraph")) return undefined;
      const found = await this.resolve(source, importer);
      return found?.id.endsWith(".animgraph.json") ? PREFIX + found.id + SUFFIX : found;
    },
    async load(id) {
      if (!id.startsWith(PREFIX)) return undefined;
      const file = id.slice(PREFIX.length, -SUFFIX.length);
      for (const module of project.nodes) this.addWatchFile(module);
      const dev = servers.get(this.environment.getTopLevelConfig());
      try {
        if (dev) return await dev.moduleOf(file, this.environment.config.consumer);
        const graph = await openGraph(file, project, (path) => this.addWatchFile(path));
        if (graph.warnings) this.warn(graph.warnings);
        return graphModule(project, graph, await emitPacked(this, file, graph, error));
      } catch (failure) {
        return this.error({ message: describeFailure(failure, file), id: file, stack: "" });
      }
    },
    resolveFileUrl: { order: "pre", handler: urlOnServer },
    writeBundle: keepPacked,
  };

  return {
    ...imports,
    config({ root = "" }) {
      const { name, isLinked } = findRuntime(resolve(root));
      project = { runtime: name, nodes: nodes.map((path: string) => resolve(root, path)) };
      return {
        // Vite's scan does not see our modules' imports, and would reload the page on meeting one.
        optimizeDeps: { include: isLinked ? [] : [`${name}/load`] },
        worker: { plugins: () => [imports] },
      };
    },
    configureServer(server) {
      servers.set(server.config, new DevGraphs(server, project));
    },
    closeBundle() {
      servers.get(this.environment.getTopLevelConfig())?.close();
    },
  };
}
